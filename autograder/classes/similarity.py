"""The students' own code, laid out for MOSS and JPlag."""

import shutil
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from autograder.grading.matching import Matcher
from autograder.submissions.entries import Entry
from autograder.submissions.files import Refused


def write_similarity(matcher: Matcher, entries: Iterable[Entry], folder: Path) -> None:
    """`starter/FILE` and `submissions/ID/FILE`: only files that were worked on, once per team."""
    for name in ("starter", "submissions"):
        shutil.rmtree(folder / name, ignore_errors=True)
    _write(folder / "starter", matcher.stubs)
    teams = set()
    for entry in entries:
        if entry.team not in teams:
            teams |= {entry.team} - {""}
            _write(folder / "submissions" / entry.student, _own_code(matcher, entry))


def _own_code(matcher: Matcher, entry: Entry) -> dict[str, str]:
    own: dict[str, str] = {}
    try:
        sources = matcher.match(entry.read()).sources
    except (Refused, OSError):
        return {}  # it is listed with the marks
    for module, file in sources.items():
        name = PurePosixPath(module.rpartition(".")[2][:200] + ".py").name
        if file.text.strip() != matcher.stubs.get(name, "").strip():
            own.setdefault(file.text, name)  # one file may answer for several
    return {name: text for text, name in own.items()}


def _write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8", errors="replace")
