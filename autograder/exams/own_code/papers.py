"""Turns a graded class into an exam folder, with a one-page paper for each student."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from io import BytesIO
from pathlib import Path
from typing import Any

from pypdf import PdfReader

from autograder.common.disk import digest
from autograder.common.errors import UsageError
from autograder.common.sheets import as_spreadsheet_text, csv_bytes
from autograder.course.package import student_sources
from autograder.gradebook.folder import result_store_path
from autograder.gradebook.history import History
from autograder.gradebook.snapshot import load_snapshot
from autograder.grading.grader import Grader
from autograder.intake.files import Files, Refused
from autograder.intake.platforms.roster import Person, Roster
from autograder.portable.student_code import StudentCode, package_sources
from autograder.suite.load import Track
from problem_bank.generate import DEFAULT
from problem_bank.kind import Kind
from problem_bank.paper import Question, typeset
from problem_bank.pools import exam_problem
from problem_bank.problem import Problem
from problem_bank.registry import Bank

from ..papers import CHECK, TICKET, Paper, Seat
from ..plan import Heading, Plan, Slot
from ..printing import Press
from ..stored import read_paper, read_record
from .posing import KIND, MEASURES
from .setting import Setter, Unsuitable

HARDNESS = "hardness.csv"
_FALLBACK_LEVELS = (DEFAULT, DEFAULT, DEFAULT, "easy", "easy", "easy")  # until one fits on a page
_ALIKE_TITLES = 0.7
_STUDENTS_MEASURED = 15


@dataclass(frozen=True)
class GradedWork:
    """What `arad grade` left in its folder."""

    assignment: str  # as `find_assignment` takes it
    title: str
    roster: Roster
    files: Callable[[str], Files | None]  # by student


def read_graded(out: Path) -> GradedWork:
    path = result_store_path(out)
    if not path.is_file():
        raise UsageError(f"{out} is not a folder that `arad grade` wrote.")
    store = History(path, read_only=True)
    if not (snapshot := load_snapshot(store)):
        store.database.close()
        raise UsageError(f"Run `arad grade` into {out} again, so that it records the class.")
    students = enumerate(each for each in snapshot.students if not each.unclaimed)
    people = [Person(row, [], each.id, each.roster_ids, each.name) for row, each in students]
    if not people:
        raise UsageError(f"{out} has no students.")

    def files(student: str) -> Files | None:
        record = store.published(student)
        return store.files(record.submission) if record and record.submission else None

    return GradedWork(store.fact("source"), snapshot.title, Roster(str(out), "", [], people), files)


def quiz_plan(heading: Heading, name: str, points: float, *choices: object) -> Plan:
    """Make the quiz's plan.

    Existing papers are kept while the options in `choices` are the same.
    """
    slot = Slot(KIND, "", points, 0, digest([repr(choices)])[:16])
    return Plan(heading, (slot,), f"{name} {KIND}", None, 1, None)


@dataclass(frozen=True)
class QuizPress(Press):
    """A press whose problems have been set already."""

    problems: Mapping[str, Problem] = field(default_factory=dict)  # by ticket

    def for_batch(self, batch: Sequence[Seat]) -> "QuizPress":
        own = {seat.ticket: self.problems[seat.ticket] for seat in batch}
        return replace(self, earlier=None, problems=own)

    def kept(self, seat: Seat) -> dict[int, Problem]:
        return {1: self.problems[seat.ticket]}


def choose_setter(grader: Grader, name: str | None, seed: str) -> Setter:
    """Use the question `name` or else, of those that suit a quiz, the one that is worth most."""
    questions = {question.name: question for question in grader.suite.questions}
    if name and name not in questions:
        raise UsageError(f"There is no question {name!r}. Choose from {', '.join(questions)}.")
    assignment = grader.suite.assignment
    solved = package_sources(assignment.name, student_sources(assignment, solved=True))
    reference, reasons = grader.student_code(solved), []
    for each in [name] if name else sorted(questions, key=lambda n: -questions[n].points):
        try:
            return Setter(questions[each], reference, seed)
        except Unsuitable as error:
            reasons.append(f"{each} does not suit a quiz: {error}.")
    raise UsageError("\n".join(reasons) or f"{assignment.name} has no programming question.")


def likest_kind(bank: Bank, topic: str, question: str, title: str) -> Kind[Any] | None:
    """Return the kind of this topic, or with a close name, that is most like the question."""

    def likeness(kind: Kind[Any]) -> float:
        pairs = (kind.title, title), (kind.name, question.replace("_", "-"))
        return max(SequenceMatcher(None, a.lower(), b.lower()).ratio() for a, b in pairs)

    kinds = [kind for kind in bank if kind.topic == topic or likeness(kind) >= _ALIKE_TITLES]
    return max(kinds, key=likeness, default=None)


@dataclass
class Quiz:
    """Sets the problems of a class, and remembers why any student got one from the bank."""

    press: Press
    grader: Grader
    setter: Setter
    fallback: Kind[Any] | None
    reasons: dict[str, str] = field(default_factory=dict)  # by student

    def choose_aim(self, seats: Sequence[Seat], work: GradedWork, steps: int | None) -> None:
        """Set how many steps a run should take: `steps`, or else what a sample of students need.

        Tickets are random, so sorting by them gives a random sample.
        """
        if steps:
            self.setter.aim = steps
            return
        sample = []
        for seat in sorted(seats, key=lambda seat: seat.ticket)[:_STUDENTS_MEASURED]:
            with suppress(Unsuitable, Refused):
                sample.append(self._code(seat, work))
        self.setter.aim_at(sample)

    def _code(self, seat: Seat, work: GradedWork) -> StudentCode:
        if (files := work.files(seat.student)) is None:
            raise Unsuitable("nothing was handed in")
        return self.grader.student_code(self.grader.matcher.match(files).sources)

    def set_problems(self, seats: Sequence[Seat], work: GradedWork, track: Track) -> QuizPress:
        """Make a problem for each student who does not have a paper yet."""
        problems = {
            seat.ticket: self.press.kept(seat).get(1) or self._problem(seat, work)
            for seat in track(seats, "Running the code")
        }
        return QuizPress(self.press.plan, self.press.store, self.press.kinds, problems=problems)

    def _problem(self, seat: Seat, work: GradedWork) -> Problem:
        seed = self.press.store.seed("own code", seat.ticket)
        try:
            code = self._code(seat, work)
            return self.setter.problem(code, seed, lambda problem: self._fits(seat, problem))
        except (Unsuitable, Refused) as error:
            self.reasons[seat.student] = str(error)
        if not self.fallback:
            raise UsageError(
                f"{seat.student} needs a bank problem ({self.reasons[seat.student]}). "
                "Name its kind with --fallback; `arad bank list` has the names."
            )
        for number, level in enumerate(_FALLBACK_LEVELS):
            problem = exam_problem(self.fallback, f"{seed[:20]}.{number}", level)
            if self._fits(seat, problem):
                break
        return problem

    def _fits(self, seat: Seat, problem: Problem) -> bool:
        plan = self.press.plan
        question = Question(problem, plan.slots[0].points, 0)
        booklet = Paper(seat, "X" * (TICKET + 1 + CHECK), (question,)).booklet(plan.heading)
        with closing(PdfReader(BytesIO(typeset(booklet, "questions")))) as pdf:
            return len(pdf.pages) == 1


def write_hardness(out: Path, reasons: Mapping[str, str]) -> list[str]:
    """Write each paper's measures, and return the students whose problem is from the bank."""
    record, from_bank = read_record(out), []

    def rows() -> Iterator[list[str]]:
        yield ["student", "paper", "kind", *MEASURES, "why it is from the bank"]
        for issued in record.papers:
            student, problem = issued.seat.student, read_paper(out, issued).questions[0].problem
            counts, why = [str(problem.measures.get(name, "")) for name in MEASURES], ""
            if problem.kind != KIND:
                from_bank.append(student)
                counts, why = [""] * len(MEASURES), reasons.get(student, "as printed before")
            yield [as_spreadsheet_text(student), issued.code, problem.kind, *counts, why]

    (out / HARDNESS).write_bytes(csv_bytes(rows()))
    return from_bank
