"""A graded class with its staff's sheets as they are now. The marks come from `gradebook`."""

import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.gradebook.changes import GradeRecord, Provenance
from autograder.gradebook.desk_log import DeskLog
from autograder.gradebook.folder import STAFF, result_store_path
from autograder.gradebook.grades import Grade
from autograder.gradebook.holds import Evidence, review
from autograder.gradebook.ids import StudentIds
from autograder.gradebook.policy import POLICY, read_policy
from autograder.gradebook.staff import Staff
from autograder.gradebook.staff_entries import StaffEntries
from autograder.portable.results import Result

from .graded_run import GradedRun
from .names import Names
from .sheets import Cells, MarkerSheets, Version, version_of


class Desk:
    """Call `refresh` before each use, to take in what other markers and `arad grade` have done."""

    def __init__(self, out: Path, marker: str) -> None:
        self.out = out
        self.names = Names()
        self._marker = marker
        self._load_run()
        self.refresh()

    def _load_run(self) -> None:
        self.run = GradedRun(self.out)
        lock = result_store_path(self.out).with_name("desk.lock")
        ids = StudentIds(self.run.roster_ids)
        self.sheets = MarkerSheets(self.out / STAFF, self._marker, ids, lock)
        self.names.set_class(self.run.snapshot.students)
        self._versions: dict[Path, Version] = {}
        self._grades: dict[str, tuple[Evidence, Grade]] = {}

    def refresh(self) -> None:
        if version_of(self.run.path) != self.run.version:
            self._load_run()
        if (versions := self._staff_versions()) != self._versions or not versions:
            self.policy = read_policy(self.sheets.folder / POLICY)
            log = self.sheets.log()
            self._take(log, self._read_staff(log), versions)

    @property
    def is_ahead_of_run(self) -> bool:
        """Whether a sheet has been saved since `arad grade` last ran."""
        return any(each.modified > self.run.version.modified for each in self._versions.values())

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
            self._take(log, staff, self._versions | own)

    def entries(self, student: str) -> StaffEntries:
        return self.staff.entries_for.get(student) or StaffEntries()

    def grade(self, student: str) -> Grade:
        """Return the grade that `arad grade` would give with the sheets as they are now."""
        if student not in self._checked:
            work, evidence = self.run.works[student], self._evidence(student)
            if student not in self._grades or self._grades[student][0] != evidence:
                self._grades[student] = evidence, _graded(work.outline, work.published, evidence)
            self._checked.add(student)
        return self._grades[student][1]

    def explained_grade(self, student: str) -> Grade:
        """Return the same grade, with the tests' explanations in its results."""
        published = self.run.works[student].published
        return _graded(self.run.result(student), published, self._evidence(student))

    def _evidence(self, student: str) -> Evidence:
        known = self.run.works[student].student
        team = [self.entries(member) for member in self.run.team(student)] if known.team else []
        entries = self.entries(student)
        return Evidence(known.entry, entries, known.record, self.policy, team, known.balance)


def _graded(automatic: Result, last: GradeRecord, evidence: Evidence) -> Grade:
    provenance, now = Provenance(last.submission, "", last.seed, {}), datetime.now().astimezone()
    return review(evidence.grade(automatic), evidence, provenance, last, now)[0]
