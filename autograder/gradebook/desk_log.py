"""The sheets that `arad review` writes: `staff/desk-MARKER.csv`, one for each marker.

Rows are only ever added. Of all the rows about one thing, in all the sheets, the latest counts.
So the sheets merge by being put in one folder, and a copy of one changes nothing.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from .ids import StudentIds
from .staff_rows import Row, read_rows

PREFIX = "desk-"
HEADER = [
    *("time", "marker", "action", "student", "item", "points", "comment"),
    *("file", "line", "code", "id", "submission", "replaces"),
]
POINTS, COMMENT, DEDUCTION, APPLY = "points", "comment", "deduction", "apply"
RELEASE, KEEP, ASSIGN = "release", "keep", "assign"
UNDO = "undo "  # before an action, it withdraws the earlier row

# The columns that say which thing a row is about.
_SUBJECTS = {
    POINTS: ("student", "item"),
    COMMENT: ("student", "id"),
    DEDUCTION: ("id",),
    APPLY: ("student", "id"),
    RELEASE: ("student", "id"),
    KEEP: ("student", "id"),
    ASSIGN: ("student",),
}
_GUARD = re.compile(r"^'(?=[-=+@])")  # it keeps a spreadsheet from running the cell

Subject = tuple[str, ...]


def is_desk_sheet(path: Path) -> bool:
    return path.name.lower().startswith(PREFIX) and path.suffix.lower() in (".csv", ".tsv", ".xlsx")


def read_desk_sheet(path: Path, ids: StudentIds) -> list[Row]:
    """Read a sheet, and undo what a spreadsheet does to one, such as dropping an ID's zeros."""
    rows = read_rows(path, HEADER[:4], HEADER[4:])
    for row in rows:
        row.cells.update({c: _GUARD.sub("", t) for c, t in row.cells.items() if t[:1] == "'"})
        if row["student"] and len(matches := ids.matching(row["student"])) == 1:
            row.cells["student"] = matches[0]
    return rows


def subject_of(row: Row) -> Subject:
    action = row["action"].casefold().removeprefix(UNDO)
    if action not in _SUBJECTS:
        raise row.error(f"there is no action {row['action']!r}; try {', '.join(_SUBJECTS)}")
    return action, *(row[column] for column in _SUBJECTS[action])


def time_of(row: Row) -> datetime:
    try:
        time = datetime.fromisoformat(row["time"])
    except ValueError as error:
        raise row.error("the time must be like 2027-02-03T14:05:00Z") from error
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def is_undo(row: Row) -> bool:
    return row["action"].casefold().startswith(UNDO)


class DeskLog:
    """Every row of the markers' sheets, by the thing that it is about."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._history: dict[Subject, list[Row]] = {}  # the earliest first
        for row in sorted(rows, key=lambda row: (time_of(row), row["marker"])):
            self._history.setdefault(subject_of(row), []).append(row)

    @classmethod
    def read(cls, folder: Path, ids: StudentIds) -> "DeskLog":
        sheets = sorted(filter(is_desk_sheet, folder.glob("*")))
        return cls(row for path in sheets for row in read_desk_sheet(path, ids))

    def latest(self, subject: Subject) -> Row | None:
        """Return the last row about a thing, even if that row withdraws it."""
        return self._history[subject][-1] if subject in self._history else None

    def current(self, action: str) -> Iterator[Row]:
        """Yield the rows of one action that count, in the order in which each thing began."""
        for subject, rows in self._history.items():
            if subject[0] == action and not is_undo(rows[-1]):
                yield rows[-1]

    def unreplaced(self, subject: Subject) -> list[Row]:
        """Return the rows about a thing that no later row's marker had seen."""
        rows = self._history.get(subject, [])
        seen = {time for row in rows for time in row["replaces"].split()}
        return [row for row in rows if row["time"] not in seen]

    def is_disputed(self, row: Row) -> bool:
        """Whether another marker gave other points, which this row's marker had not seen."""
        return any(
            other["marker"] != row["marker"] and other.number("points") != row.number("points")
            for other in self.unreplaced(subject_of(row))
            if not is_undo(other)
        )
