"""Finds the students in a class folder."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath

from autograder.errors import UsageError

from .files import Refused, is_litter, read_files


@dataclass(frozen=True)
class Entry:
    student: str
    path: Path | None = None  # None if nothing was handed in
    problem: str = ""  # why it cannot be graded, if that is known already
    submitted_at: datetime | None = None  # if naive, in the course's time zone
    name: str = ""

    @property
    def missing(self) -> bool:
        return self.path is None

    def read(self) -> dict[PurePosixPath, str]:
        """The files to grade. Raises `Refused`, with the cause, if there are none to be had."""
        if self.problem or self.path is None:
            raise Refused(self.problem or "Nothing was handed in.")
        return read_files(self.path)


def read_class(folder: Path) -> list[Entry]:
    """One entry for each student. An entry's name, less any `.zip` or `.py`, is their ID."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder with one entry for each student.")
    paths: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.iterdir()):
        if not is_litter(path.name):
            paths[path.name if path.is_dir() else path.stem].append(path)
    if not paths:
        raise UsageError(f"{folder} holds no submissions.")
    return [_entry(student, found) for student, found in paths.items()]


def _entry(student: str, paths: list[Path]) -> Entry:
    usable = [p for p in paths if p.is_dir() or p.suffix.lower() in (".py", ".zip")]
    if len(usable) > 1:
        return Entry(
            student, usable[0], f"Both {usable[0].name} and {usable[1].name} have this ID."
        )
    if not usable:
        return Entry(student, paths[0], f"{paths[0].name} is not a folder, a zip or a Python file.")
    if usable[0].is_symlink():
        return Entry(student, usable[0], f"{usable[0].name} is a link.")
    return Entry(student, usable[0])
