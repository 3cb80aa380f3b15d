"""Slip days: late days that cost nothing, from one allowance for the whole course.

Each output folder has a sheet of what was spent on its assignment. A run reads the sheets of the
earlier assignments, and writes only its own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from autograder.common.disk import path_from
from autograder.common.errors import UsageError
from autograder.common.sheets import write_sheet
from autograder.intake.download import Intake
from autograder.intake.names import words

from .policy import Policy
from .staff_rows import Row, read_rows

SHEET = "slip-days.csv"

_COLUMNS = ["student", "name", "spent_before", "spent", "left", "settled", "deadline", "ids"]
_BETWEEN_IDS = " | "

Identities = Mapping[str, set[str]]  # each student's IDs that last from one assignment to the next


class Balance(NamedTuple):
    """What a student had spent before this assignment, and why that may be wrong, if it may."""

    spent: int = 0
    doubt: str = ""


NO_SPENDING = Balance()


class Spending(NamedTuple):
    student: str
    name: str
    days: int
    settled: bool  # False while a doubt about lateness holds the mark


class _EarlierRow(NamedTuple):
    ids: set[str]
    spent_before: int
    spent: int
    settled: bool


def days_to_spend(submitted: datetime, deadline: datetime, policy: Policy, balance: Balance) -> int:
    """Return the fewest days that give the smallest penalty. None is spent to no purpose."""
    rule = policy.slip_days
    assert rule

    def penalty(days: int) -> float:
        periods = policy.late.periods(submitted, deadline + timedelta(days=days))
        return policy.late.penalty(periods, 100, 100)

    return min(range(1 + max(0, min(rule.most, rule.total - balance.spent))), key=penalty)


class SlipDays:
    """The balances of a class, from the sheets of the assignments that `policy` names."""

    def __init__(self, out: Path, policy: Policy, intake: Intake) -> None:
        self.path = out / SHEET
        self.policy = policy
        self.balances: dict[str, Balance] = defaultdict(Balance)
        self.notices: list[str] = []
        if not policy.slip_days or not policy.deadline:
            return
        self._identities = _identities(intake)
        folders = {path_from(out, name) for name in policy.slip_days.earlier}
        sheets = [(*_read(folder, out, policy.deadline), folder.name) for folder in sorted(folders)]
        for _, rows, name in sorted(sheets, key=_in_order):
            self._add(rows, name)
        for other in sorted(out.resolve().parent.glob(f"*/{SHEET}")):
            if other.parent not in (*folders, out.resolve()) and _is_before(other, policy.deadline):
                self.notices.append(
                    f"The slip days in {other.parent} are not counted. If they should be, "
                    "add that folder to slip_days.earlier in policy.toml."
                )

    def _add(self, rows: list[_EarlierRow], assignment: str) -> None:
        found = _match(self._identities, rows)
        claims = Counter(number for numbers in found.values() for number in numbers)
        lost = any(row.spent for number, row in enumerate(rows) if number not in claims)
        for student, numbers in found.items():
            balance, theirs = self.balances[student], [rows[number] for number in numbers]
            if len(numbers) == 1 and claims[numbers[0]] == 1:
                self.balances[student] = _after(balance, theirs[0], assignment)
            elif any(row.spent for row in theirs) if theirs else lost:
                doubt = f"Arad cannot tell which slip days in {assignment} are this student's."
                self.balances[student] = Balance(balance.spent, doubt)

    def write(self, spending: Iterable[Spending]) -> None:
        if not (rule := self.policy.slip_days) or not self.policy.deadline:
            self.path.unlink(missing_ok=True)
            return
        rows = [_COLUMNS]
        for student, name, days, settled in spending:
            before = self.balances[student].spent
            counts = map(str, (before, days, max(0, rule.total - before - days)))
            ids = _BETWEEN_IDS.join(sorted(self._identities[student]))
            deadline = self.policy.deadline.isoformat()
            rows.append([student, name, *counts, "yes" if settled else "no", deadline, ids])
        write_sheet(self.path, rows)


def _in_order(sheet: tuple[datetime, list[_EarlierRow], str]) -> tuple[datetime, int]:
    """Sort assignments by deadline. On a tie, the one that counted more earlier days is later."""
    return sheet[0], sum(row.spent_before for row in sheet[1])


def _after(balance: Balance, row: _EarlierRow, assignment: str) -> Balance:
    doubt = balance.doubt
    if not row.settled:
        doubt = f"The slip days spent on {assignment} are not settled yet."
    elif row.spent_before != balance.spent:
        doubt = f"{assignment} was graded with another count of the slip days spent before it."
    return Balance(balance.spent + row.spent, doubt)


def _identities(intake: Intake) -> Identities:
    """Return the IDs by which each student can be recognised in other assignments.

    Moodle's numbers are left out, because they change with each assignment.
    """
    roster_is_moodles = intake.roster and intake.roster.platform == "Moodle"
    found = {}
    for entry, person in intake.enrolled:
        ids = {*entry.ids, *(person.ids[bool(roster_is_moodles) :] if person else ())}
        if intake.platform != "Moodle" and not roster_is_moodles:
            ids.add(entry.student)
        found[entry.student] = {
            each.casefold() for each in ids or [" ".join(words(entry.name))] if each
        }
    return found


def _match(identities: Identities, rows: list[_EarlierRow]) -> dict[str, list[int]]:
    """Find the rows that share the most IDs with each student."""
    index = defaultdict(list)
    for number, row in enumerate(rows):
        for each in row.ids:
            index[each].append(number)
    found = {}
    for student, ids in identities.items():
        shared = Counter(number for each in ids for number in index[each])
        most = max(shared.values(), default=0)
        found[student] = [number for number, count in shared.items() if count == most]
    return found


def _read(folder: Path, out: Path, deadline: datetime) -> tuple[datetime, list[_EarlierRow]]:
    """Return an earlier assignment's deadline and rows."""
    named = f"slip_days.earlier in policy.toml names {folder}"
    if folder == out.resolve():
        raise UsageError(f"{named}, which is this run's own folder. Remove it from the list.")
    if not (folder / SHEET).is_file():
        raise UsageError(f"{named}, which has no {SHEET}. Grade it with [slip_days] first.")
    rows = read_rows(folder / SHEET, _COLUMNS)
    theirs = max(map(_deadline, rows), default=deadline)
    if theirs > deadline:
        raise UsageError(f"{named}, whose deadline is later. Remove it from the list.")
    return theirs, list(_earlier_rows(rows))


def _earlier_rows(rows: list[Row]) -> Iterator[_EarlierRow]:
    for row in rows:
        if not (row["spent"].isdecimal() and row["spent_before"].isdecimal()):
            raise row.error("the days must be whole numbers; grade that assignment again")
        ids = set(row["ids"].removeprefix("'").split(_BETWEEN_IDS)) - {""}
        yield _EarlierRow(ids, int(row["spent_before"]), int(row["spent"]), row["settled"] == "yes")


def _deadline(row: Row) -> datetime:
    try:
        return datetime.fromisoformat(row["deadline"]).astimezone()
    except ValueError as error:
        raise row.error("the deadline was changed; grade that assignment again") from error


def _is_before(sheet: Path, deadline: datetime) -> bool:
    try:
        return any(_deadline(row) < deadline for row in read_rows(sheet, _COLUMNS)[:1])
    except (UsageError, OSError):
        return False
