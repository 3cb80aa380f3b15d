"""The students' own code, laid out for MOSS and JPlag."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from autograder.grading.batch import Batch
from autograder.grading.matching import Matcher
from autograder.submissions.entries import Entry
from autograder.submissions.files import Files

from .folder import OutputFolder

_LONGEST_STEM = 60  # characters, of up to four bytes: a file's name holds 255


def write_similarity(folder: OutputFolder, batch: Batch, entries: Iterable[Entry]) -> None:
    """`starter/FILE` and `submissions/ID/FILE`: only files that were worked on, once per team."""
    matcher, root = batch.grader.matcher, folder.path / "similarity"
    _write(root / "starter", matcher.stubs)
    graded = _graded(batch, entries)
    for place in (root / "submissions").glob("*"):
        if place.name not in graded:
            shutil.rmtree(place, ignore_errors=True)
    with folder.ledger.database:
        for student, submission in graded.items():
            place, inputs = root / "submissions" / student, submission + batch.kit
            if not folder.is_current(place, inputs):
                _write(place, _own_code(matcher, folder.ledger.files(submission)))
                if place.exists():
                    folder.set_current(place, inputs)


def _graded(batch: Batch, entries: Iterable[Entry]) -> dict[str, str]:
    """The digest of each submission that was read, under one of its authors' IDs."""
    first: dict[tuple[bool, str], str] = {}
    for entry in entries:
        if entry.student in batch.submissions:
            first.setdefault((bool(entry.team), entry.team or entry.student), entry.student)
    return {student: batch.submissions[student] for student in first.values()}


def _own_code(matcher: Matcher, files: Files) -> dict[str, str]:
    try:
        sources = matcher.match(files).sources
    except Exception:  # grading met the same, and it is listed with the marks
        return {}
    own: dict[str, str] = {}
    for module, file in sources.items():
        name = module.removeprefix(f"{matcher.package}.")[-_LONGEST_STEM:] + ".py"
        if file.text.strip() != matcher.stubs.get(name, "").strip():
            own.setdefault(file.text, name)  # one file may answer for several
    return {name: text for text, name in own.items()}


def _write(place: Path, files: dict[str, str]) -> None:
    shutil.rmtree(place, ignore_errors=True)
    for name, text in files.items():
        place.mkdir(parents=True, exist_ok=True)
        (place / name).write_text(text, "utf-8", errors="replace")
