"""Turns the result store and the staff's files into every file that `arad grade` writes."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from autograder.common.disk import digest
from autograder.common.sheets import as_spreadsheet_text, csv_bytes
from autograder.course.versions import with_owner_checked
from autograder.grading.batch import Batch
from autograder.grading.digests import REST, first_version_digest
from autograder.intake.entries import Entry
from autograder.intake.platforms.record import PlatformRecord
from autograder.portable.results import Result
from autograder.suite.load import Track, untracked

from .changes import Change, GradeRecord, Provenance, change
from .code import readable_code
from .doubts import slip_days_are_settled
from .early import early_grade, early_view, waiting_students
from .folder import OutputFolder
from .grades import Grade, Lateness, platform_deadlines
from .holds import Evidence, review
from .pages.records import grade_rows
from .pages.rendering import render, stream
from .pages.report import ClassReport
from .slip_days import SlipDays, Spending
from .staff import BLANK_FILES, MARKS_HEADER, RELEASE, Staff
from .staff_entries import Decision, StaffEntries
from .student_folders import StudentFolder, StudentFolders


@dataclass(frozen=True)
class GradedClass:
    marks: list[Grade]  # in order of ID, without their feedback
    changes: list[Change]  # since the last run
    warnings: list[str]
    notices: list[str]  # on the students' pages, the download and the upload
    questions_run: int  # over all submissions; the rest had results that still held


class Publisher:
    """Nothing is counted as published until every file is written, so a killed run is redone."""

    def __init__(
        self,
        folder: OutputFolder,
        batch: Batch,
        staff: Staff,
        records: Mapping[str, PlatformRecord],
        slip_days: SlipDays,
        seed: str,
        run_public: Callable[[list[Entry]], Batch],
        jobs: int,
    ) -> None:
        self.folder = folder
        self.result_store = folder.result_store
        self.student_folders = StudentFolders(folder, jobs)
        self.batch = batch
        self.staff = staff
        self.records = records
        self.slip_days = slip_days
        self.spending: list[Spending] = []
        self.teams: dict[str, list[StaffEntries]] = defaultdict(list)
        self.team_ids: dict[str, list[str]] = defaultdict(list)
        self.run_public = run_public
        self.early: dict[str, Batch] = {}  # the public run, for each who waits for a deadline
        self.now = datetime.now().astimezone()
        self.assignment = assignment = batch.grader.suite.assignment
        self.seed = seed
        self.tests = {name: tests for name, tests in batch.tests.items() if name != REST}
        self.suite = digest(self.tests.values())
        most = assignment.points + sum(line.points for line in staff.policy.rubric)
        self.report = ClassReport(assignment.title, round(most, 6))

    def publish(self, entries: Sequence[Entry], track: Track = untracked) -> GradedClass:
        entries = sorted(entries, key=lambda entry: entry.student)
        current, earlier = [entry.student for entry in entries], self.result_store.students()
        notices = self._hold_back_hidden_cases(entries)
        self.folder.clear_students(set(current))
        self._start_staff_files(entries)
        for entry in entries:
            if entry.team:
                self.team_ids[entry.team] += self._ids(entry)
            if entry.team and entry.student in self.staff.entries_for:
                self.teams[entry.team].append(self.staff.entries_for[entry.student])
        with self.result_store.database:
            moved = [self._publish_student(entry) for entry in track(entries, "Writing feedback")]
            self.student_folders.flush()
            moved += map(self._withdraw, sorted(set(earlier) - set(current)))
            changes = list(filter(None, moved)) if earlier else []
            self.result_store.add_changes(self.now.isoformat(" ", "seconds"), changes)
            marks = [row.grade for row in self.report.rows]
            warnings = self._write_class_files(marks)
        return GradedClass(marks, changes, warnings, notices, self.batch.questions_run)

    def _hold_back_hidden_cases(self, entries: Sequence[Entry]) -> list[str]:
        blank = self.batch.grader.blank("missing")
        deadlines = {
            entry.student: self._grade(entry, blank).lateness.deadline for entry in entries
        }
        policy, extensions = self.staff.policy, list(self.staff.extensions)
        for record in self.records.values():
            extensions += filter(None, platform_deadlines(record, policy).values())
        waiting, notice = waiting_students(deadlines, extensions, policy)
        if waiting:
            public = self.run_public([entry for entry in entries if entry.student in waiting])
            self.early = dict.fromkeys(waiting, public)
        return [notice] if notice else []

    def _ids(self, entry: Entry) -> list[str]:
        return [entry.student, *entry.ids, *self.staff.students[entry.student]]

    def _evidence(self, entry: Entry) -> Evidence:
        staff_entries = self.staff.entries_for.get(entry.student) or StaffEntries()
        record, policy = self.records[entry.student], self.staff.policy
        team, balance = self.teams[entry.team], self.slip_days.balances[entry.student]
        return Evidence(entry, staff_entries, record, policy, team, balance)

    def _grade(self, entry: Entry, result: Result) -> Grade:
        return self._evidence(entry).grade(result)

    def _publish_student(self, entry: Entry) -> Change | None:
        student = entry.student
        authors = self.team_ids.get(entry.team) or self._ids(entry)
        grade = self._grade(entry, with_owner_checked(self.batch.result(student), authors))
        submission = self.batch.submissions.get(student)
        provenance = Provenance(submission, self.suite, self.seed, self.tests)
        earlier = self._upgraded(self.result_store.published(student), submission)
        last = earlier or self._upgraded(self.result_store.withdrawn(student), submission)
        grade, grade_record = review(grade, self._evidence(entry), provenance, last, self.now)
        self._write_student(grade, provenance)
        if grade_record != earlier:
            self.result_store.publish(student, grade_record)
        self.report.add(grade, entry)
        days, settled = grade.lateness.slip_days, slip_days_are_settled(grade)
        self.spending.append(Spending(student, entry.name, days, settled))
        return change(student, earlier, grade_record)

    def _upgraded(self, record: GradeRecord | None, submission: str | None) -> GradeRecord | None:
        """Give a record from Arad 0.1.0 today's digest, if the student's files have not changed."""
        if not record or record.review.state or not submission:
            return record
        renamed: dict[str | None, str] = {}
        renamed[first_version_digest(self.result_store.files(submission))] = submission
        staff = {item: (n, renamed.get(seen, seen)) for item, (n, seen) in record.staff.items()}
        files = renamed.get(record.submission, record.submission)
        return replace(record, submission=files, staff=staff)

    def _write_student(self, grade: Grade, provenance: Provenance) -> None:
        automatic = grade.automatic
        if public := self.early.get(grade.student):
            grade = early_grade(grade, public.result(grade.student), public.questions)
        place = self.folder.path / "students" / grade.student
        inputs = pickle.dumps((grade, provenance))  # the quickest way to spell them out; never read
        if self.batch.fresh or not self.folder.is_current(place, inputs):
            code = self._code(grade.student)
            self.result_store.keep_for_desk(automatic, code)
            self.student_folders.add(StudentFolder(place, inputs, grade, provenance, code))

    def _code(self, student: str) -> dict[str, str]:
        submission = self.batch.submissions.get(student)
        files = self.result_store.files(submission) if submission else {}
        return readable_code(self.batch.grader.matcher, files)

    def team_page(self, members: Sequence[Entry]) -> bytes:
        """Render the feedback that a team shares. It has nothing that is one member's own."""
        result = self.batch.result(members[0].student)
        if waiting := next((each.student for each in members if each.student in self.early), None):
            public = self.early[waiting]
            result = early_view(result, public.result(waiting), public.questions)
        note = "These are the tests' marks. Late penalties and staff marks are in your own grade."
        shared = replace(result, student=members[0].team, notes=[note, *result.notes])
        grade = Grade(shared, shared, "", self._shared_remarks(members), Lateness())
        code = self._code(members[0].student)
        return render("feedback.html", result=shared, grade=grade, code=code)

    def _shared_remarks(self, members: Sequence[Entry]) -> list[Decision]:
        """Return the desk's comments and deductions that every member of a team has."""
        rows = [self._evidence(member).staff_entries.decisions for member in members]
        shared = set.intersection(*({row.id for row in each} for each in rows))
        return [row for row in rows[0] if row.id and row.id in shared and row.item != RELEASE]

    def _withdraw(self, student: str) -> Change | None:
        earlier = self.result_store.published(student)
        self.result_store.withdraw(student)
        return change(student, earlier, None)

    def _start_staff_files(self, entries: Sequence[Entry]) -> None:
        for name, text in BLANK_FILES.items():
            self.folder.start(self.folder.staff / name, text.encode())
        for line in self.staff.policy.rubric:
            rows = ([entry.student, line.name, "", "", entry.name] for entry in entries)
            sheet = csv_bytes([[*MARKS_HEADER, "name"], *map(_as_text, rows)])
            self.folder.start(self.folder.staff / f"marks-{line.name}.csv", sheet)

    def _write_class_files(self, marks: list[Grade]) -> list[str]:
        questions = [*self.tests, *(line.name for line in self.staff.policy.rubric)]
        self.folder.write_sheet("grades.csv", csv_bytes(grade_rows(marks, questions)))
        self.folder.write_sheet("changes.csv", csv_bytes(_change_rows(self.result_store.changes())))
        self.slip_days.write(self.spending)
        warnings = [*self.staff.warnings, *self.folder.warnings, *self.report.suspect_lines]
        warnings += self.slip_days.notices
        changes = list(self.result_store.changes(latest=True))
        page = stream("class.html", report=self.report, changes=changes, warnings=warnings)
        self.folder.stream(self.folder.path / "index.html", page)
        return warnings


def _change_rows(changes: Iterable[tuple[str, Change]]) -> Iterator[Sequence[str]]:
    yield ["run", *Change._fields]
    for time, moved in changes:
        yield [time, *_as_text(moved)]


def _as_text(cells: Iterable[str]) -> list[str]:
    return list(map(as_spreadsheet_text, cells))
