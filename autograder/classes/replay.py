"""Runs a published mark again, from the files that were graded."""

from dataclasses import dataclass
from difflib import get_close_matches

from autograder.errors import UsageError
from autograder.grading.digests import suite_digests
from autograder.grading.grader import Grader
from autograder.portable.results import Result
from autograder.portable.text import points
from autograder.submissions.files import Files
from autograder.term.changes import Basis

from .folder import OutputFolder
from .run import seed_name


@dataclass(frozen=True)
class Disputed:
    student: str
    assignment: str  # as `find_assignment` takes it
    basis: Basis
    files: Files
    recorded: Result


@dataclass(frozen=True)
class Replay:
    result: Result
    changed_tests: list[str]  # the questions whose tests are no longer those that gave the mark
    differences: list[str]


def look_up(folder: OutputFolder, student: str) -> Disputed:
    ledger = folder.ledger
    if not (basis := ledger.published(student)):
        near = get_close_matches(student, ledger.students(), 3)
        hint = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
        raise UsageError(f"{folder.path} has no mark for {student!r}.{hint}")
    if not basis.submission or not (work := ledger.work(basis.submission)):
        raise UsageError(f"No files of {student!r} were graded, so there is nothing to replay.")
    files = ledger.files(basis.submission)
    return Disputed(student, ledger.fact("source"), basis, files, work.result)


def replay(grader: Grader, disputed: Disputed) -> Replay:
    if grader.suite.assignment.name != disputed.recorded.assignment:
        raise UsageError(f"This mark is for {disputed.recorded.assignment}.")
    if seed_name(grader.suite.assignment) != disputed.basis.seed:
        raise UsageError(
            "This mark's cases were drawn from another secret. Run this in the course folder, or "
            "with the ARAD_HOME, that the class was graded with."
        )
    result = grader.grade_patiently(disputed.student, disputed.files)
    tests = suite_digests(grader.suite)
    then = {n: q for n, q in disputed.basis.questions.items() if q.automatic is not None}
    changed = [name for name, question in then.items() if tests.get(name) != question.tests]
    before = {name: question.automatic for name, question in then.items()}
    now = {question.name: question.score for question in result.questions}
    differences = [
        f"{name}: recorded {points(before.get(name)) or 'nothing'}, "
        f"now {points(now.get(name)) or 'nothing'}"
        for name in before | now
        if before.get(name) != now.get(name)
    ]
    return Replay(result, changed, differences)
