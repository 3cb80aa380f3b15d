"""Runs a published mark again, from the files that were graded."""

from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.grading.digests import suite_digests
from autograder.grading.grader import Grader
from autograder.intake.files import Files
from autograder.portable.results import QuestionResult, Result
from autograder.portable.text import points

from .changes import GradeRecord, QuestionRecord
from .folder import OutputFolder, open_output, require_graded
from .ids import StudentIds
from .run import seed_name
from .snapshot import load_snapshot


@dataclass(frozen=True)
class Disputed:
    student: str
    assignment: str  # as `find_assignment` takes it
    grade_record: GradeRecord
    files: Files
    recorded: Result


@dataclass(frozen=True)
class Replay:
    result: Result
    changed_tests: list[str]  # the questions whose tests are no longer those that gave the mark
    differences: list[str]


def look_up(out: Path, student: str) -> Disputed:
    require_graded(out)
    with open_output(out) as folder:
        return _disputed(folder, student)


def _disputed(folder: OutputFolder, student: str) -> Disputed:
    result_store = folder.result_store
    snapshot = load_snapshot(result_store)
    known = dict.fromkeys(result_store.students(), ()) | (snapshot.roster_ids if snapshot else {})
    if len(matches := StudentIds(known).matching(student)) > 1:
        raise UsageError(f"{student!r} could be {matches[0]!r} or {matches[1]!r}.")
    student = matches[0] if matches else student
    if not (grade_record := result_store.published(student)):
        near = get_close_matches(student, result_store.students(), 3)
        hint = f" Did you mean {' or '.join(map(repr, near))}?" if near else ""
        raise UsageError(f"{folder.path} has no mark for {student!r}.{hint}")
    if not grade_record.submission or not (work := result_store.work(grade_record.submission)):
        raise UsageError(f"No files of {student!r} were graded, so there is nothing to replay.")
    files = result_store.files(grade_record.submission)
    return Disputed(student, result_store.fact("source"), grade_record, files, work)


def replay(grader: Grader, disputed: Disputed) -> Replay:
    if grader.suite.assignment.name != disputed.recorded.assignment:
        raise UsageError(f"This mark is for {disputed.recorded.assignment}.")
    if seed_name(grader.suite.assignment) != disputed.grade_record.seed:
        raise UsageError(
            "This mark's cases were drawn from another secret. Run this in the course folder, or "
            "with the ARAD_HOME, that the class was graded with."
        )
    result = grader.grade(disputed.student, disputed.files)
    tests = suite_digests(grader.suite)
    then = {n: q for n, q in disputed.grade_record.questions.items() if q.automatic is not None}
    changed = [name for name, question in then.items() if tests.get(name) != question.tests]
    if (status := disputed.recorded.status) != result.status or status == "error":
        return Replay(result, changed, [f"Recorded as {status}, and now {result.status}."])
    now = {question.name: question for question in result.questions}
    found = (_difference(n, then.get(n), now.get(n), n in changed) for n in then | now)
    return Replay(result, changed, list(filter(None, found)))


def _difference(
    name: str, then: QuestionRecord | None, now: QuestionResult | None, tests_changed: bool
) -> str:
    if not then or not now:
        return f"{name}: {'added' if now else 'dropped'} since."
    if then.automatic == now.score:
        return ""
    if tests_changed:
        why = "with other tests"
    elif then.worth != [line.max_score for line in now.lines]:
        why = "with other points"
    else:
        why = "on the same tests: the code does not always behave alike"
    return f"{name}: recorded {points(then.automatic)}, now {points(now.score)}, {why}."
