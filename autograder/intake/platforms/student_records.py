"""Reads what a gradebook says about each student: extensions, excusals, locks and grades."""

import re
from collections import Counter

from .columns import Column, read_number
from .record import PlatformRecord
from .roster import Person, Roster, squashed

_DEADLINES = ("duedate", "deadline", "extendeddeadline", "extension", "extensionuntil")
_NO_DEADLINE = ("", "no", "none", "na")
# Blackboard writes these where an attempt has no grade yet.
_NO_GRADE = re.compile(r"|(needsgrading|inprogress|needsreconciliation|readytopost)\d*")
_EXCUSED = re.compile(r"ex|excused?|exempt(ed)?")
_YEAR = re.compile(r"\b20\d\d\b")


def read_records(roster: Roster, column: Column) -> dict[Person, PlatformRecord]:
    """Return each person's record for the assignment whose marks go into `column`."""
    status = roster.column("status") if roster.platform == "Moodle" else None
    deadline, changeable = roster.column(*_DEADLINES), roster.column("gradecanbechanged")
    modified, waiting = roster.last_modified_column, _word_for_waiting(roster, column)
    remedy = maximum_remedy(roster, column)
    lateness = roster.column("latenesshms")  # in the grades that Gradescope exports
    records = {}
    for person in roster.people:
        grade = _cell(person, column.place)
        if _NO_GRADE.fullmatch(squashed(grade)) or grade == waiting:
            grade = ""
        extensions = _moodle_extensions(person, status) if roster.platform == "Moodle" else []
        if squashed(_cell(person, deadline)) not in _NO_DEADLINE:
            extensions.append(_cell(person, deadline))
        records[person] = PlatformRecord(
            roster.platform or "The roster",
            late=bool(_cell(person, lateness).strip("0:")) if _cell(person, lateness) else None,
            late_source="Canvas" if lateness is None else "Gradescope",
            has_due_date=lateness is not None,
            extensions=tuple(extensions),
            draft=squashed(_cell(person, status)).startswith("draft"),
            locked=squashed(_cell(person, changeable)) == "no",
            grade=grade,
            points=read_number(grade),
            maximum=column.maximum,
            maximum_remedy=remedy,
            last_modified=_cell(person, modified),
        )
    return records


def maximum_remedy(roster: Roster, column: Column) -> str:
    """Say how to give a platform's column its maximum, or return "" if nothing is lacking."""
    if column.maximum or not roster.platform or column.place is None:
        return ""
    where = {
        "Canvas": "in the row Points Possible",
        "Moodle": "in the column Maximum grade",
        "Blackboard": "in the heading, as in [Total Pts: 20 Score]",
        "Brightspace": "in the heading, as in Points Grade <Numeric MaxPoints:20>",
    }[roster.platform]
    return f"Set the column to points, and export it again with its maximum {where}."


def _cell(person: Person, place: int | None) -> str:
    return "" if place is None else person.cells[place]


def _moodle_extensions(person: Person, status: int | None) -> list[str]:
    """Find the dates in a status such as `Submitted - Extension granted until: DATE`.

    In another language the column is not known, but only the status has such parts.
    """
    cells = person.cells if status is None else [person.cells[status]]
    parts = [part for cell in cells for part in cell.split(" - ")[status is None :]]
    return [part.split(": ", 1)[-1].strip() for part in parts if _YEAR.search(part)]


def _word_for_waiting(roster: Roster, column: Column) -> str:
    """Find "Needs Grading" in another language: it is the text that most of the class has."""
    if roster.platform != "Blackboard":
        return ""
    cells = (_cell(person, column.place) for person in roster.people)
    filled = Counter(cell for cell in cells if cell)
    for text, count in filled.most_common(1):
        usual = count > max(1, filled.total() / 2)
        if usual and read_number(text) is None and not _EXCUSED.fullmatch(squashed(text)):
            return text
    return ""
