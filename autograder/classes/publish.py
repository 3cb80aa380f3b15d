"""Turns the ledger and the staff's files into every file that `arad grade` writes."""

import json
import pickle
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from autograder.disk import digest
from autograder.feedback.pages import render, stream
from autograder.feedback.records import (
    Summary,
    csv_bytes,
    grade_rows,
    result_record,
)
from autograder.feedback.report import ClassReport
from autograder.grading.batch import Batch
from autograder.grading.digests import REST
from autograder.sheets import as_spreadsheet_text
from autograder.submissions.entries import Entry
from autograder.suite.load import Track, untracked
from autograder.term.changes import Change, Provenance, basis_of, change
from autograder.term.holds import Evidence, review
from autograder.term.marks import Mark, final_mark
from autograder.term.platform_record import PlatformRecord
from autograder.term.staff import BLANK_FILES, MARKS_HEADER, Dossier, Staff

from .folder import OutputFolder


@dataclass(frozen=True)
class Published:
    marks: list[Summary]  # final, in order of ID
    changes: list[Change]  # since the last run
    warnings: list[str]


class Publisher:
    """Nothing is counted as published until every file is written, so a killed run is redone."""

    def __init__(
        self,
        folder: OutputFolder,
        batch: Batch,
        staff: Staff,
        records: Mapping[str, PlatformRecord],
        seed: str,
    ) -> None:
        self.folder = folder
        self.ledger = folder.ledger
        self.batch = batch
        self.staff = staff
        self.records = records
        self.teams: dict[str, list[Dossier]] = defaultdict(list)
        self.now = datetime.now().astimezone()
        self.assignment = assignment = batch.grader.suite.assignment
        self.seed = seed
        self.tests = {name: tests for name, tests in batch.tests.items() if name != REST}
        self.suite = digest(self.tests.values())
        most = assignment.points + sum(line.points for line in staff.policy.rubric)
        self.report = ClassReport(assignment.title, round(most, 6))

    def publish(self, entries: Sequence[Entry], track: Track = untracked) -> Published:
        entries = sorted(entries, key=lambda entry: entry.student)
        current, earlier = [entry.student for entry in entries], self.ledger.students()
        self.folder.clear_students(set(current))
        self._start_staff_files(entries)
        for entry in entries:
            if entry.team and entry.student in self.staff.dossiers:
                self.teams[entry.team].append(self.staff.dossiers[entry.student])
        with self.ledger.database:
            moved = [self._publish_student(entry) for entry in track(entries, "Writing feedback")]
            moved += map(self._withdraw, sorted(set(earlier) - set(current)))
            changes = list(filter(None, moved)) if earlier else []
            self.ledger.add_changes(self.now.isoformat(" ", "seconds"), changes)
            marks = [row.summary for row in self.report.rows]
            warnings = self._write_class_files(marks)
        return Published(marks, changes, warnings)

    def _publish_student(self, entry: Entry) -> Change | None:
        student = entry.student
        dossier = self.staff.dossiers.get(student) or Dossier()
        record, policy = self.records[student], self.staff.policy
        mark = final_mark(entry, self.batch.result(student), dossier, policy, record)
        submission = self.batch.submissions.get(student)
        provenance = Provenance(submission, self.suite, self.seed, self.tests)
        earlier = self.ledger.published(student)
        basis = basis_of(mark, provenance, earlier)
        evidence = Evidence(entry, dossier, record, policy, self.teams[entry.team])
        mark, basis = review(mark, evidence, basis, earlier, self.now)
        self._write_student(mark, provenance)
        if basis != earlier:
            self.ledger.publish(student, basis)
        self.report.add(mark, entry, basis.review.since)
        return change(student, earlier, basis)

    def _write_student(self, mark: Mark, provenance: Provenance) -> None:
        place = self.folder.path / "students" / mark.result.student
        inputs = pickle.dumps((mark, provenance))  # the quickest way to spell them out; never read
        if not self.folder.is_current(place, inputs):
            record = json.dumps(result_record(mark, provenance), indent=1) + "\n"
            page = render("feedback.html", result=mark.result, mark=mark)
            self.folder.write(place / "result.json", record.encode())
            self.folder.write(place / "feedback.html", page)
            self.folder.set_current(place, inputs)

    def team_page(self, members: Sequence[Entry]) -> bytes:
        """Render the feedback that a team shares. It has nothing that is one member's own."""
        result = self.batch.result(members[0].student)
        note = "These are the tests' marks. Late penalties and staff marks are in your own grade."
        shared = replace(result, student=members[0].team, notes=[note, *result.notes])
        return render("feedback.html", result=shared)

    def _withdraw(self, student: str) -> Change | None:
        earlier = self.ledger.published(student)
        self.ledger.publish(student, None)
        return change(student, earlier, None)

    def _start_staff_files(self, entries: Sequence[Entry]) -> None:
        for name, text in BLANK_FILES.items():
            self.folder.start(self.folder.staff / name, text.encode())
        for line in self.staff.policy.rubric:
            rows = ([entry.student, line.name, "", "", entry.name] for entry in entries)
            sheet = csv_bytes([[*MARKS_HEADER, "name"], *map(_as_text, rows)])
            self.folder.start(self.folder.staff / f"marks-{line.name}.csv", sheet)

    def _write_class_files(self, marks: list[Summary]) -> list[str]:
        questions = [*self.tests, *(line.name for line in self.staff.policy.rubric)]
        self.folder.write_sheet("grades.csv", csv_bytes(grade_rows(marks, questions)))
        self.folder.write_sheet("changes.csv", csv_bytes(_change_rows(self.ledger.changes())))
        warnings = [*self.staff.warnings, *self.folder.warnings, *self.report.suspect_lines]
        changes = list(self.ledger.changes(latest=True))
        page = stream("class.html", report=self.report, changes=changes, warnings=warnings)
        self.folder.stream(self.folder.path / "index.html", page)
        return warnings


def _change_rows(changes: Iterable[tuple[str, Change]]) -> Iterator[Sequence[str]]:
    yield ["run", *Change._fields]
    for time, moved in changes:
        yield [time, *_as_text(moved)]


def _as_text(cells: Iterable[str]) -> list[str]:
    return list(map(as_spreadsheet_text, cells))
