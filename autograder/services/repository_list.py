"""The list of students' repositories, and the deadline, as staff type them."""

import re
from dataclasses import dataclass
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.common.sheets import read_sheet
from autograder.common.times import read_time
from autograder.portable.helpers import is_litter

HEADINGS = {
    "student": ("student", "student id", "id", "username", "github username"),
    "repository": ("repository", "repo", "url", "repository url", "student repository url"),
    "commit": ("commit", "sha", "ref", "tag", "commit sha", "commit hash"),
}
_KNOWN = {heading for headings in HEADINGS.values() for heading in headings}
_ID = re.compile(r"\w(?:[\w .@+'-]{0,98}\w)?")
_REMOTE = re.compile(r"[\w+]+://|[^/\\]{2,}:")  # a URL, or user@host:path


@dataclass(frozen=True)
class Wanted:
    student: str
    repository: str
    commit: str = ""


def read_listing(path: Path) -> list[Wanted]:
    header, rows = read_sheet(path, lambda heading: _label(heading) in _KNOWN)
    columns = _columns(path, [_label(heading) for heading in header])
    wanted: dict[str, Wanted] = {}
    for number, row in rows.items():
        cells = {name: row[column] for name, column in columns.items()}
        student, repository = cells["student"], cells["repository"]
        if not _can_name_a_file(student):
            raise UsageError(f"{path}, row {number}: {student!r} cannot be a student's ID.")
        if student.casefold() in wanted:
            raise UsageError(f"{path}, row {number}: {student} is listed twice.")
        if re.match(r"https?://[^/]*:[^/]*@", repository, re.IGNORECASE):
            raise UsageError(
                f"{path}, row {number}: the address holds a password. Leave that to git's "
                "credential helper, so that it is copied into no report."
            )
        if repository and not _REMOTE.match(repository):
            repository = str((path.parent / repository).resolve())
        wanted[student.casefold()] = Wanted(student, repository, cells.get("commit", ""))
    if not wanted:
        raise UsageError(f"{path} lists no student.")
    return list(wanted.values())


def _can_name_a_file(student: str) -> bool:
    return bool(_ID.fullmatch(student)) and len(student.encode()) <= 240 and not is_litter(student)


def _columns(path: Path, labels: list[str]) -> dict[str, int]:
    columns = {}
    for name, headings in HEADINGS.items():
        if found := next((heading for heading in headings if heading in labels), None):
            if labels.count(found) > 1:
                raise UsageError(f"{path} has two columns named {found}.")
            columns[name] = labels.index(found)
        elif near := get_close_matches(name, labels, 1, 0.8):
            raise UsageError(f"{path}: rename the column {near[0]!r} to {name}.")
        elif name != "commit":
            raise UsageError(f"{path} needs a header row with the columns student and repository.")
    return columns


def _label(heading: str) -> str:
    return " ".join(heading.casefold().replace("_", " ").split())


def read_deadline(text: str) -> datetime:
    """Read a deadline. One that is given to the minute includes the whole of that minute."""
    try:
        moment = read_time(text.strip(), None)
    except ValueError as error:
        cause = str(error).partition("; ")[0]
        raise UsageError(f"--deadline {cause}. Write it like 2027-02-03 23:59 -05:00.") from error
    return moment if re.search(r"\d:\d\d:\d\d", text) else moment.replace(second=59)
