"""Fetches students' repositories into a class folder. Nothing in them is checked out or run."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.common.errors import UsageError
from autograder.common.sheets import write_sheet

from .git import NotFetched, git, succeeds
from .github import GitHub
from .pushes import github_name, last_push
from .repository_list import Wanted

AT_ONCE = 8
HEADER = ["student", "repository", "commit", "made at", "later changes", "problem", "pushed at"]


@dataclass(frozen=True)
class Deadline:
    moment: datetime
    trusts_commit_dates: bool = False  # which a student can set, instead of the times of pushes


@dataclass(frozen=True)
class Fetched:
    wanted: Wanted
    commit: str = ""
    made_at: str = ""  # by the student's clock
    later_commits: str = ""  # how many, on the default branch
    problem: str = ""
    pushed_at: str = ""  # by the server's clock, if that chose the commit

    def row(self) -> list[str]:
        # A student who had nothing then must not be given their latest work in a regrade.
        commit = self.commit or self.wanted.commit or "(none)"
        found = [commit, self.made_at, self.later_commits, self.problem, self.pushed_at]
        return [self.wanted.student, self.wanted.repository, *found]


def record_path(out: Path) -> Path:
    return out.resolve().with_name(f"{out.resolve().name}-commits.csv")


def fetch_class(
    listing: Sequence[Wanted],
    out: Path,
    deadline: Deadline | None,
    track: Callable[[Iterable[Any], str, int], Iterable[Any]] = lambda items, *_: items,
) -> list[Fetched]:
    """Writes `ID.zip` for each student, and a record that serves as the list for a regrade."""
    if not shutil.which("git"):
        raise UsageError("Fetching needs git, which is not on the PATH.")
    if (out.exists() and any(out.iterdir())) or record_path(out).exists():
        raise UsageError(
            f"{out} or {record_path(out).name} holds an earlier fetch, which may be the only "
            "record of what was there at the time. Choose another --out."
        )
    out.mkdir(parents=True, exist_ok=True)
    pool, github = ThreadPoolExecutor(AT_ONCE), GitHub()
    try:
        results = pool.map(lambda wanted: _fetch(wanted, out.resolve(), deadline, github), listing)
        fetched: list[Fetched] = list(track(results, "Fetching", len(listing)))
    finally:
        github.stop()
        pool.shutdown(cancel_futures=True)
    write_sheet(record_path(out), [HEADER, *(each.row() for each in fetched)])
    return fetched


def _fetch(wanted: Wanted, out: Path, deadline: Deadline | None, github: GitHub) -> Fetched:
    archive = out / f"{wanted.student}.zip"
    try:
        if not wanted.repository:
            raise NotFetched("No repository is listed.")
        with tempfile.TemporaryDirectory(prefix="arad-") as scratch:
            clone = Path(scratch)
            git(clone, "clone", "--quiet", "--bare", "--no-local", "--", wanted.repository, ".")
            commit, pushed_at = _choose(clone, wanted, deadline, github)
            # The student's own .gitattributes would drop or rewrite files.
            (clone / "info").mkdir(exist_ok=True)
            (clone / "info" / "attributes").write_text("* -export-ignore -export-subst -filter\n")
            git(clone, "archive", "--format=zip", f"--output={archive}", commit)
            made_at = git(clone, "log", "-1", "--no-show-signature", "--format=%cI", commit)
            later = git(clone, "rev-list", "--count", "--ignore-missing", "HEAD", f"^{commit}")
            return Fetched(wanted, commit, made_at, later, pushed_at=pushed_at)
    except NotFetched as error:
        archive.unlink(missing_ok=True)
        # `arad grade` then lists the student as not graded, where it would have left them out.
        (out / f"{wanted.student}.not-fetched").write_text(f"{error}\n", "utf-8")
        return Fetched(wanted, problem=str(error))


def _choose(
    clone: Path, wanted: Wanted, deadline: Deadline | None, github: GitHub
) -> tuple[str, str]:
    """Return the commit to grade and, if the server was asked, when it was pushed."""
    if wanted.commit:
        return _named(clone, wanted.commit), ""
    if not succeeds(clone, "rev-parse", "--verify", "--quiet", "HEAD"):
        raise NotFetched("The repository's default branch has no commit.")
    if not deadline:
        return _named(clone, "HEAD"), ""
    if deadline.trusts_commit_dates:
        return _last_dated(clone, deadline.moment), ""
    if not (name := github_name(wanted.repository)):
        raise NotFetched(
            "Only GitHub records when work was pushed, and a student can set a commit's date. "
            "List the commit to grade, or fetch at the deadline without --deadline, or pass "
            "--trust-commit-dates."
        )
    push = last_push(github, clone, name, deadline.moment)
    return _named(clone, push.after), push.timestamp.isoformat()


def _named(clone: Path, name: str) -> str:
    ask = ["rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"]
    try:
        if re.fullmatch("[0-9a-fA-F]{40}", name) and not succeeds(clone, *ask):
            git(clone, "fetch", "--quiet", "origin", name)  # it may be on no branch any more
        return git(clone, *ask)
    except NotFetched as error:
        raise NotFetched(f"The repository has no commit {name}.") from error


def _last_dated(clone: Path, moment: datetime) -> str:
    """Return the last commit by `moment`. An early commit that was merged late does not count."""
    limit = f"--min-age={int(moment.timestamp())}"
    if not (commit := git(clone, "rev-list", "-1", "--first-parent", limit, "HEAD", "--")):
        raise NotFetched("No commit was made by the deadline.")
    return commit
