"""A scanned exam as the desk shows it: each box across the class, and the pages with no student."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from autograder.common.errors import UsageError
from autograder.exams.blank_sheet import all_boxes, question_of
from autograder.exams.marking import Box, mark_question, paper_reader
from autograder.exams.scanning.bundles import BLANK, Bundle
from autograder.exams.scanning.placing import Scans
from autograder.exams.scanning.rows import scanned_row
from autograder.exams.scanning.store import SET_ASIDE
from autograder.exams.scripts import Script
from autograder.exams.stored import read_record
from problem_bank.paper.booklet import labelled_fields
from problem_bank.paper.layout import ID
from problem_bank.parts import AnyField, Essay, Number
from problem_bank.problem import Problem

AS_THE_KEY = "="


class Answer(NamedTuple):
    """One student's box."""

    bundle: Bundle
    problem: Problem
    cell: AnyField
    box: Box  # with its mark, as it stands


class Progress(NamedTuple):
    label: str
    students: int
    done: int


class ExamDesk:
    def __init__(self, exam: Path, marker: str) -> None:
        self.record, self.marker = read_record(exam), marker
        self.scans, self._read = Scans(exam, self.record), paper_reader(exam, self.record)
        self.store, self.labels = self.scans.store, all_boxes(self.record)
        if not self.store.pages():
            raise UsageError(f"{exam} has no scans yet. Run `arad scan {exam} FILES` first.")
        self.refresh()

    def refresh(self) -> None:
        """Take in new scans, and other markers' work."""
        self.placed = self.scans.place()

    def students_with(self, label: str) -> list[str]:
        """Return those whose paper has this box, with each version's students together."""
        scripts = self.placed.scripts
        having = (student for student in scripts if label in scripts[student].printed.boxes)
        return sorted(having, key=lambda student: self.scans.paper(scripts[student]).code)

    def waiting(self, label: str) -> list[str]:
        return [s for s in self.students_with(label) if self.placed.scripts[s].answer(label).doubt]

    def progress(self) -> Iterator[Progress]:
        for label in self.labels:
            students = len(self.students_with(label))
            yield Progress(label, students, students - len(self.waiting(label)))

    def answer(self, student: str, label: str, typed: str | None = None) -> Answer:
        """Mark a box as `arad mark` will, or as it would if `typed` were entered."""
        bundle, number = self.placed.scripts[student], question_of(label)
        issued, row = self.scans.paper(bundle), scanned_row(self.scans, student, "", bundle)
        if typed is not None:
            row.answers[label] = typed
        question = self._read(issued).questions[number - 1]
        boxes = mark_question(Script(student, paper=issued, rows=[row]), number, question)
        cell = labelled_fields(number, question.problem)[label]
        return Answer(bundle, question.problem, cell, next(b for b in boxes if b.label == label))

    def enter(self, student: str, label: str, text: str) -> None:
        """Save what a marker read in a box. What cannot be marked is refused, and is not saved."""
        bundle, _, cell, _ = self.answer(student, label)
        text = _key_as_typed(cell) if text == AS_THE_KEY else text
        if (
            text not in ("", BLANK)
            and (tried := self.answer(student, label, text).box.mark).score is None
        ):
            raise UsageError(tried.feedback)
        self.store.enter(self.marker, bundle.entry_pages(label), label, text)

    def assign(self, pages: list[str], student: str) -> None:
        """Give pages to a student, set them aside or, with no student, take either back."""
        known = {name.casefold() for name in self.placed.names}
        is_confirmed = student in ("", SET_ASIDE) or student.endswith("!")
        if known and not is_confirmed and student.casefold() not in known:
            raise UsageError(f"{student} is not on the roster. If the ID is right, add ! to it.")
        self.store.enter(self.marker, pages, ID, student.removesuffix("!").strip())


def _key_as_typed(cell: AnyField) -> str:
    if isinstance(cell, Essay):
        return "full"
    return str(cell.key) if isinstance(cell, Number) else cell.show(cell.key)
