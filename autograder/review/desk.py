"""A graded class with its staff's sheets as they are now. The marks come from `gradebook`."""

import contextlib
import re
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from autograder.common.disk import digest
from autograder.common.errors import UsageError
from autograder.gradebook.changes import GradeRecord, Provenance, record_of
from autograder.gradebook.desk_log import DeskLog
from autograder.gradebook.folder import STAFF, result_store_path
from autograder.gradebook.grades import Grade, final_grade
from autograder.gradebook.history import History
from autograder.gradebook.holds import Evidence, review
from autograder.gradebook.pages.report import ClassReport, Group
from autograder.gradebook.policy import POLICY, Policy, read_policy
from autograder.gradebook.recovery import Safeguard
from autograder.gradebook.snapshot import Student, load_snapshot
from autograder.gradebook.staff import Staff
from autograder.gradebook.staff_entries import StaffEntries
from autograder.portable.results import Result

from .names import Names
from .sheets import Cells, MarkerSheets, Version, version_of


@dataclass(frozen=True)
class Work:
    """What the last run of `arad grade` knew of one student."""

    student: Student
    automatic: Result
    published: GradeRecord

    @property
    def submission(self) -> str:
        return self.published.submission or ""


class GradedRun:
    """The last finished run. It is read from the store's copy, so the next run is free to start."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.path = Safeguard(result_store_path(out)).copy
        if not result_store_path(out).parent.is_dir():
            raise UsageError(f"{out} is not a folder that `arad grade` wrote.")
        with self._store() as store:
            self.version = version_of(self.path)
            if not (snapshot := load_snapshot(store)):
                raise self._unusable()
            self.snapshot, self.roster_ids = snapshot, snapshot.roster_ids
            self.works = {each.id: self._work(store, each) for each in snapshot.students}
        self.files = digest(work.submission for work in self.works.values())[:12]
        self._teams = defaultdict(list)
        for student in snapshot.students:
            self._teams[student.team].append(student.id)

    @contextlib.contextmanager
    def _store(self) -> Iterator[History]:
        if not self.path.is_file():
            raise self._unusable()
        try:
            store = History(self.path, read_only=True)
            with contextlib.closing(store.database):
                yield store
        except (sqlite3.Error, zlib.error) as error:
            raise self._unusable() from error

    def _unusable(self) -> UsageError:
        return UsageError(f"Run `arad grade` with --out {self.out} once more, to prepare the desk.")

    def _work(self, store: History, student: Student) -> Work:
        automatic, published = store.result(student.id), store.published(student.id)
        if not automatic or not published:
            raise self._unusable()
        return Work(student, automatic, published)

    def code(self, student: str) -> dict[str, str]:
        with self._store() as store:
            return store.code(student)

    def team(self, student: str) -> list[str]:
        """Return everyone who shares the student's work, the student included."""
        team = self.works[student].student.team
        return self._teams[team] if team else [student]

    def alike(self, policy: Policy) -> list[Group]:
        """Group the students by how the tests fail them, the largest group first."""
        report = ClassReport(self.snapshot.title, 0)
        for work in self.works.values():
            entry = work.student.entry
            report.add(final_grade(entry, work.automatic, StaffEntries(), policy), entry)
        return report.fault_groups


class Desk:
    """Call `refresh` before each use, to take in what other markers and `arad grade` have done."""

    def __init__(self, out: Path, marker: str) -> None:
        self.out = out
        self.names = Names()
        lock = result_store_path(out).with_name("desk.lock")
        self.sheets = MarkerSheets(out / STAFF, marker, lock)
        self._load_run()
        self.refresh()

    def _load_run(self) -> None:
        self.run = GradedRun(self.out)
        self.names.set_class(self.run.snapshot.students)
        self._versions: dict[Path, Version] | None = None
        self._grades: dict[str, tuple[Evidence, Grade]] = {}
        vars(self).pop("alike", None)

    def refresh(self) -> None:
        if version_of(self.run.path) != self.run.version:
            self._load_run()
        if (versions := self._staff_versions()) != self._versions:
            self.policy = read_policy(self.sheets.folder / POLICY)
            log = self.sheets.log()
            self._take(log, self._read_staff(log), versions)

    def _staff_versions(self) -> dict[Path, Version]:
        return {path: version_of(path) for path in self.sheets.folder.glob("[!.~]*.*")}

    def _read_staff(self, log: DeskLog) -> Staff:
        run = self.run
        return Staff(self.sheets.folder, self.policy, run.snapshot.items, run.roster_ids, log)

    def _take(self, log: DeskLog, staff: Staff, versions: dict[Path, Version]) -> None:
        self.log, self.staff, self._versions = log, staff, versions
        self._checked: set[str] = set()  # the students whose grades are known to be up to date

    def save(self, changes: Iterable[Cells]) -> None:
        """Write the changes, unless `arad grade` would then refuse the sheets."""
        with self.sheets.locked():
            self.refresh()
            if not (rows := self.sheets.new_rows(self.log, changes)):
                return
            log = self.sheets.log(rows)
            try:
                staff = self._read_staff(log)
            except UsageError as error:
                problem = re.sub(rf"^{re.escape(str(self.sheets.own))}, row \d+: ", "", str(error))
                raise UsageError(f"Not saved: {problem}") from error
            self.sheets.save(rows)
            own = {self.sheets.own: version_of(self.sheets.own)}
            self._take(log, staff, (self._versions or {}) | own)

    def entries(self, student: str) -> StaffEntries:
        return self.staff.entries_for.get(student) or StaffEntries()

    def grade(self, student: str) -> Grade:
        """Return the grade that `arad grade` would give with the sheets as they are now."""
        if student not in self._checked:
            evidence = self._evidence(student)
            if student not in self._grades or self._grades[student][0] != evidence:
                self._grades[student] = evidence, _graded(self.run.works[student], evidence)
            self._checked.add(student)
        return self._grades[student][1]

    def _evidence(self, student: str) -> Evidence:
        known = self.run.works[student].student
        team = [self.entries(member) for member in self.run.team(student)] if known.team else []
        return Evidence(known.entry, self.entries(student), known.record, self.policy, team)

    @cached_property
    def alike(self) -> list[Group]:
        return self.run.alike(self.policy)


def _graded(work: Work, evidence: Evidence) -> Grade:
    last = work.published
    grade = final_grade(
        evidence.entry, work.automatic, evidence.staff_entries, evidence.policy, evidence.record
    )
    record = record_of(grade, Provenance(last.submission, "", last.seed, {}), last)
    return review(grade, evidence, record, last, datetime.now().astimezone())[0]
