"""The `staff` folder. Arad starts these files when they are absent, and never rewrites one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from difflib import get_close_matches
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.common.times import read_time
from autograder.portable.text import points

from . import desk_log
from .desk_log import DeskLog, is_desk_sheet
from .ids import StudentIds
from .policy import POLICY, TEMPLATE, Policy
from .staff_entries import Decision, MistypedRow, SourceLine, StaffEntries
from .staff_rows import Row, read_rows

TOTAL, ADJUSTMENT, RELEASE = "overall", "adjustment", "release"
MARKS_HEADER = ["student", "item", "points", "comment"]
MAX_EXTENSION_DAYS = 366
BLANK_FILES = {
    POLICY: TEMPLATE,
    "marks.csv": ",".join(MARKS_HEADER) + "\n",
    "extensions.csv": "student,until,days,reason\n",
    "submitted.csv": "student,submitted\n",
}

_READ_SUFFIXES = (".csv", ".tsv", ".xlsx")
_SHEET_SUFFIXES = (*_READ_SUFFIXES, ".txt", ".toml", ".xls", ".ods", ".numbers")
# More unknown IDs than this are another class's and not slips, and each is slow to look up.
_MOST_MISTYPED = 50


class Staff:
    """The folder's sheets, read and checked.

    `items` holds the most that each question and line is worth, and `students` each student's ID
    with those that the roster has for them. `log` saves reading the desk's sheets again.
    """

    def __init__(
        self,
        folder: Path,
        policy: Policy,
        items: Mapping[str, float],
        students: Mapping[str, Sequence[str]],
        log: DeskLog | None = None,
    ) -> None:
        self.folder = folder
        self.policy = policy
        self.entries_for: dict[str, StaffEntries] = defaultdict(StaffEntries)
        self.warnings: list[str] = []
        self.extensions: list[datetime] = []  # even of students who are not in the class yet
        self.students = students
        self._ids = StudentIds(students)
        self.maxima = self._with_own_items(items)
        for path in sorted(folder.glob("[!.~]*.*")):
            if not is_desk_sheet(path):
                self._read(path)
        self._add_log(log or DeskLog.read(folder, self._ids))

    def _with_own_items(self, items: Mapping[str, float]) -> dict[str, float]:
        maxima = dict(items)
        for line in self.policy.rubric:
            if line.name in (*items, TOTAL, ADJUSTMENT, RELEASE):
                raise UsageError(f"{self.folder / POLICY}: rubric.{line.name} needs another name.")
            maxima[line.name] = line.points
        total = round(sum(most for item, most in maxima.items() if "." not in item), 6)
        return {TOTAL: total, ADJUSTMENT: total} | maxima

    def _read(self, path: Path) -> None:
        name = path.stem.lower() if path.suffix.lower() in _READ_SUFFIXES else ""
        if name.startswith("marks"):
            for row in read_rows(path, MARKS_HEADER[:3], MARKS_HEADER[3:]):
                self._add_decision(row)
        elif name == "extensions":
            for row, staff_entries in self._dated(read_rows(path, ["student"], ["until", "days"])):
                staff_entries.deadline = _only(row, staff_entries.deadline, self._extended(row))
                self.extensions.append(staff_entries.deadline)
        elif name == "submitted":
            for row, staff_entries in self._dated(read_rows(path, ["student", "submitted"])):
                if row["submitted"]:
                    moment = self._time(row, "submitted")
                    staff_entries.submitted_at = _only(row, staff_entries.submitted_at, moment)
        elif path.name != POLICY and path.suffix.lower() in _SHEET_SUFFIXES:
            self.warnings.append(f"{path} is not read. These are: {', '.join(BLANK_FILES)}.")

    def _add_log(self, log: DeskLog) -> None:
        for row in log.current(desk_log.POINTS):
            self._add_decision(row, row["submission"])
            if log.is_disputed(row):
                self._entries_of(row, None).disputed.append(row["item"])
        for row in log.current(desk_log.RELEASE):
            release = Decision(RELEASE, None, row["comment"], row.place, row["id"])
            self._entries_of(row, None).decisions.append(release)
        for row in log.current(desk_log.COMMENT):
            comment = Decision(TOTAL, None, row["comment"], row.place, row["id"])
            self._entries_of(row, None).decisions.append(_as_seen(comment, row))
        deductions = {row["id"]: self._deduction(row) for row in log.current(desk_log.DEDUCTION)}
        for row in log.current(desk_log.APPLY):
            if deduction := deductions.get(row["id"]):
                self._entries_of(row, None).decisions.append(_as_seen(deduction, row))
            elif not log.latest((desk_log.DEDUCTION, row["id"])):
                raise row.error("its deduction is in no sheet; bring in the other markers' sheets")

    def _deduction(self, row: Row) -> Decision:
        amount = row.number("points") or 0
        item = self._item(row, amount)
        if item == TOTAL:
            raise row.error(f"a deduction from the whole mark has the item `{ADJUSTMENT}`")
        if "." in item:
            raise row.error("a deduction comes off a whole question, and not one of its lines")
        if abs(amount) > self.maxima[item]:
            raise row.error(f"{item} is worth only {points(self.maxima[item])} points")
        return Decision(item, None, row["comment"], row.place, row["id"], amount)

    def _dated(self, rows: list[Row]) -> Iterator[tuple[Row, StaffEntries]]:
        for row in rows:
            if not self.policy.deadline:
                raise row.error("this needs a `deadline` in policy.toml")
            yield row, self._entries_of(row, "")

    def _entries_of(self, row: Row, item: str | None) -> StaffEntries:
        """A row for nobody in the class is reported, and waits: they may hand in later.

        `item` is what the row would change, as in `MistypedRow`, or None if it changes no mark.
        """
        if not (typed := row["student"]):
            raise row.error("the student is missing")
        matches, on_roster = self._ids.matching(typed), self._ids.on_roster(typed)
        if len(matches) > 1:
            raise row.error(f"{typed!r} could be {matches[0]!r} or {matches[1]!r}")
        if not matches:
            self.warnings.append(f"{row.place}: {typed!r} is not in the class, so it is not used.")
            by_hand = item is not None and not is_desk_sheet(row.path)
            if by_hand and len(self.warnings) <= _MOST_MISTYPED:
                self._note_mistyped(typed, MistypedRow(row.short_place, item or ""))
            return StaffEntries()
        if on_roster and matches[0] not in on_roster:
            self.warnings.append(
                f"{row.place}: {typed!r} is taken as an ID in grades.csv, though the roster gives "
                f"that number to the student who is {on_roster[0]!r} there."
            )
        return self.entries_for[matches[0]]

    def _note_mistyped(self, typed: str, row: MistypedRow) -> None:
        for student in self._ids.one_slip_from(typed):
            if row not in (rows := self.entries_for[student].mistyped):
                rows.append(row)

    def _add_release(self, row: Row) -> None:
        if row["points"]:
            raise row.error(f"{RELEASE} takes no points; to set the mark, use the item `{TOTAL}`")
        decisions = self._entries_of(row, None).decisions
        if not any((other.item, other.comment) == (RELEASE, row["comment"]) for other in decisions):
            decisions.append(Decision(RELEASE, None, row["comment"], row.place))

    def _add_decision(self, row: Row, submission: str = "") -> None:
        if row["item"].casefold() == RELEASE:
            self._add_release(row)
            return
        given = row.number("points")
        if given is None and not row["comment"]:
            if get_close_matches(row["item"].casefold(), [RELEASE], 1, 0.8):
                self._item(row, given)  # a misspelt release is an error, and not an empty row
            return
        item = self._item(row, given)
        most = self.maxima[item]
        least = -most if item == ADJUSTMENT else 0
        if given is not None and not least <= given <= most + 0.005:
            raise row.error(
                f"{item} takes from {points(least) or 0} to {points(most)} points, not {given:g}; "
                f"for a bonus or a deduction, use the item `{ADJUSTMENT}`"
            )
        decisions = self._entries_of(row, None if given is None else item).decisions
        for other in decisions:
            if (other.item, other.points, other.comment) == (item, given, row["comment"]):
                return  # as in a copy of the sheet: it counts once
            rival = other.item == item != ADJUSTMENT and None not in (other.points, given)
            if rival and other.points != given:
                raise row.error(f"{other.place} gives {item} other points; keep one")
        decisions.append(Decision(item, given, row["comment"], row.place, submission=submission))

    def _item(self, row: Row, given: float | None) -> str:
        typed = row["item"]
        if not typed and given is None:
            return TOTAL  # a comment on the whole
        if typed in self.maxima:
            return typed
        known = {item.casefold(): item for item in self.maxima}
        if typed.casefold() in known:
            return known[typed.casefold()]
        known[RELEASE] = RELEASE
        near = [known[item] for item in get_close_matches(typed.casefold(), known, 3)]
        choices = near or [item for item in self.maxima if "." not in item]
        raise row.error(f"there is no item {typed!r}; try {', '.join(choices)}")

    def _extended(self, row: Row) -> datetime:
        days = row.number("days")
        if bool(row["until"]) == (days is not None):
            raise row.error("fill in one of the columns `until` and `days`")
        assert self.policy.deadline
        if days is None:
            until = self._time(row, "until")
            if until < self.policy.deadline:
                raise row.error(f"{row['until']!r} is before the deadline")
            return until
        if not 0 <= days <= MAX_EXTENSION_DAYS:
            raise row.error(f"days must be from 0 to {MAX_EXTENSION_DAYS}")
        return self.policy.deadline + timedelta(days=days)

    def _time(self, row: Row, column: str) -> datetime:
        try:
            return self.policy.local(
                read_time(row[column], self.policy.zone, self.policy.day_first)
            )
        except ValueError as error:
            raise row.error(str(error)) from error


def _as_seen(decision: Decision, row: Row) -> Decision:
    """Add the files and the line that the marker had in view."""
    line = SourceLine(row["file"], int(row.number("line") or 0), row["code"])
    return replace(decision, beside=line if line.file else None, submission=row["submission"])


def _only(row: Row, earlier: datetime | None, moment: datetime) -> datetime:
    if earlier and earlier != moment:
        raise row.error(f"{row['student']!r} has another time further up; keep one")
    return moment
