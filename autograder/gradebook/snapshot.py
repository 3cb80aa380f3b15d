"""The class as the last run saw it. With the staff's sheets, that is enough to give every mark.

`arad review` and `arad replay` read it, so they need neither the download nor the roster.
"""

from dataclasses import dataclass
from datetime import datetime

from autograder.grading.result_store import ResultStore, typed
from autograder.intake.download import Intake
from autograder.intake.entries import Entry
from autograder.intake.platforms.record import PlatformRecord
from autograder.portable.results import Doubt

from .slip_days import Balance, SlipDays

_FACT = "class"


@dataclass(frozen=True)
class Student:
    """What the download and the roster say of one student."""

    id: str
    name: str
    roster_ids: tuple[str, ...]
    section: str
    team: str
    submitted_at: datetime | None
    unclaimed: bool
    notes: tuple[str, ...]
    doubts: tuple[Doubt, ...]
    record: PlatformRecord
    balance: Balance  # of slip days

    @property
    def entry(self) -> Entry:
        """The student's entry, without the files."""
        return Entry(self.id, **{field: getattr(self, field) for field in _FROM_ENTRY})


_FROM_ENTRY = ("name", "team", "submitted_at", "unclaimed", "notes", "doubts")


@dataclass(frozen=True)
class ClassSnapshot:
    title: str
    items: dict[str, float]  # what each question, and each of its lines, is worth
    students: list[Student]

    @property
    def roster_ids(self) -> dict[str, tuple[str, ...]]:
        return {student.id: student.roster_ids for student in self.students}


def save_snapshot(
    store: ResultStore, title: str, items: dict[str, float], intake: Intake, slip_days: SlipDays
) -> None:
    records, ids = intake.records, intake.students
    students = [
        Student(
            id=entry.student,
            roster_ids=ids[entry.student],
            section=section,
            record=records[entry.student],
            balance=slip_days.balances[entry.student],
            **{field: getattr(entry, field) for field in _FROM_ENTRY},
        )
        for entry, section in zip(intake.entries, intake.sections, strict=True)
    ]
    store.set_fact(_FACT, ClassSnapshot(title, items, students))


def load_snapshot(store: ResultStore) -> ClassSnapshot | None:
    return typed(ClassSnapshot, store.fact(_FACT))
