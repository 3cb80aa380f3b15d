"""Fetches students' repositories into a class folder. Nothing in them is checked out or run."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.errors import UsageError
from autograder.sheets import write_sheet

from .listing import Wanted

AT_ONCE = 8
GIT_SECONDS = 300
_ENVIRONMENT = {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file"}


class NotFetched(Exception):
    """The message says why."""


@dataclass(frozen=True)
class Fetched:
    wanted: Wanted
    commit: str = ""
    committed: str = ""
    later_commits: str = ""  # how many, on the default branch
    problem: str = ""


def record_path(out: Path) -> Path:
    return out.resolve().with_name(f"{out.resolve().name}-commits.csv")


def fetch_class(
    listing: Sequence[Wanted],
    out: Path,
    deadline: datetime | None,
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
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        results = pool.map(lambda wanted: _fetch(wanted, out.resolve(), deadline), listing)
        fetched: list[Fetched] = list(track(results, "Fetching", len(listing)))
    finally:
        pool.shutdown(cancel_futures=True)
    header = ["student", "repository", "commit", "made at", "later changes", "problem"]
    write_sheet(record_path(out), [header, *map(_row, fetched)])
    return fetched


def _row(each: Fetched) -> list[str]:
    student, repository = each.wanted.student, each.wanted.repository
    # A student who had nothing then must not be given their latest work in a regrade.
    commit = each.commit or each.wanted.commit or "(none)"
    return [student, repository, commit, each.committed, each.later_commits, each.problem]


def _fetch(wanted: Wanted, out: Path, deadline: datetime | None) -> Fetched:
    archive = out / f"{wanted.student}.zip"
    try:
        if not wanted.repository:
            raise NotFetched("No repository is listed.")
        with tempfile.TemporaryDirectory(prefix="arad-") as scratch:
            clone = Path(scratch)
            _git(clone, "clone", "--quiet", "--bare", "--no-local", "--", wanted.repository, ".")
            commit = _named(clone, wanted.commit) if wanted.commit else _latest(clone, deadline)
            # The student's own .gitattributes would drop or rewrite files.
            (clone / "info").mkdir(exist_ok=True)
            (clone / "info" / "attributes").write_text("* -export-ignore -export-subst -filter\n")
            _git(clone, "archive", "--format=zip", f"--output={archive}", commit)
            committed = _git(clone, "log", "-1", "--no-show-signature", "--format=%cI", commit)
            later = _git(clone, "rev-list", "--count", "--ignore-missing", "HEAD", f"^{commit}")
            return Fetched(wanted, commit, committed, later)
    except NotFetched as error:
        archive.unlink(missing_ok=True)
        # `arad grade` then lists the student as not graded, where it would have left them out.
        (out / f"{wanted.student}.not-fetched").write_text(f"{error}\n", "utf-8")
        return Fetched(wanted, problem=str(error))


def _named(clone: Path, name: str) -> str:
    ask = ["rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"]
    try:
        if re.fullmatch("[0-9a-fA-F]{40}", name) and not _succeeds(clone, *ask):
            _git(clone, "fetch", "--quiet", "origin", name)  # it may be on no branch any more
        return _git(clone, *ask)
    except NotFetched as error:
        raise NotFetched(f"The repository has no commit {name}.") from error


def _latest(clone: Path, deadline: datetime | None) -> str:
    """On the default branch's own line, so that an early commit merged late does not count."""
    if not _succeeds(clone, "rev-parse", "--verify", "--quiet", "HEAD"):
        raise NotFetched("The repository's default branch has no commit.")
    limit = [f"--min-age={int(deadline.timestamp())}"] if deadline else []
    if not (commit := _git(clone, "rev-list", "-1", "--first-parent", *limit, "HEAD", "--")):
        raise NotFetched("No commit was made by the deadline.")
    return commit


def _succeeds(clone: Path, *arguments: str) -> bool:
    try:
        _git(clone, *arguments)
    except NotFetched:
        return False
    return True


def _git(clone: Path, *arguments: str) -> str:
    where = [] if arguments[0] == "clone" else ["--git-dir=."]
    try:
        done = subprocess.run(
            ["git", "--no-replace-objects", *where, *arguments],
            cwd=clone,
            env=os.environ | _ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=GIT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise NotFetched(f"git {arguments[0]} took more than {GIT_SECONDS} s.") from error
    if done.returncode:
        said = [line for line in done.stderr.splitlines() if line.strip()]
        cause = next((line for line in said if line.startswith("fatal:")), " ".join(said))
        raise NotFetched(f"git {arguments[0]}: {cause.removeprefix('fatal: ')[:300]}")
    return done.stdout.strip()
