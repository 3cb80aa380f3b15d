"""Everything needed to grade an assignment, loaded once."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from autograder.authoring import Question
from autograder.common.errors import UsageError
from autograder.common.processes import forked_map
from autograder.course.assignment import SETTINGS, Assignment, Rubric
from autograder.course.package import worker_sources
from autograder.portable.equality import require_key
from autograder.portable.loader import CompiledModule
from autograder.portable.question import Test
from autograder.portable.source import compile_given

from .author_errors import pointing_into
from .case_store import CaseStore
from .collect import Collected, collect_tests
from .staff_question import StaffQuestion

# Wraps long work, with a description of it, in a progress bar.
Track = Callable[[Sequence[Any], str], Iterable[Any]]


def untracked(items: Sequence[Any], _description: str) -> Iterable[Any]:
    return items


@dataclass(frozen=True)
class Suite:
    assignment: Assignment
    questions: list[StaffQuestion]

    @property
    def studies(self) -> Path | None:
        """Return the folder that keeps how the known mistakes behave on these cases."""
        return next((question.studies for question in self.questions), None)

    @cached_property
    def given(self) -> dict[str, CompiledModule]:
        """Return the unchanged given modules, compiled for this process's own Python."""
        return compile_given(worker_sources(self.assignment))

    def __reduce__(self) -> tuple[Any, ...]:
        """Tests cannot be pickled, so another process collects them again, and is sent the rest."""
        questions = {
            each.name: (
                each.as_data(),
                each.studies,
                each.lines,
                [_identity(test) for test in each.tests],
            )
            for each in self.questions
        }
        return _unpickled, (self.assignment, questions)


def _identity(test: Test) -> tuple[str, str, tuple[str, ...]]:
    return test.name, test.line, test.groups


def _unpickled(assignment: Assignment, sent: dict[str, Any]) -> Suite:
    collected = {question.name: question for question in staff_questions(assignment)}
    questions = []
    for name, (data, studies, lines, identities) in sent.items():
        question = collected[name].restored(data, studies)
        # A hidden test may have the name of a public one, and the public suite has only the latter.
        whole = len(identities) == len(question.tests)
        tests = question.tests if whole else question.public_tests
        tests = [test for test in tests if _identity(test) in identities]
        questions.append(question.with_changes(lines=lines, tests=tests))
    return Suite(assignment, questions)


def load_suite(assignment: Assignment, store: CaseStore, track: Track = untracked) -> Suite:
    """Load the hidden suite with its stored cases, and sample the cases first if there are none."""
    questions = staff_questions(assignment)
    path = store.cases_file(assignment)
    if not (stored := store.read(path)):
        store.write(path, _drawn(assignment, questions, store, track))
        stored = store.read(path)
    studies = path.with_suffix("")
    return Suite(assignment, [each.restored(stored[each.name], studies) for each in questions])


def _drawn(
    assignment: Assignment, questions: list[StaffQuestion], store: CaseStore, track: Track
) -> dict[str, Any]:
    def draw(question: StaffQuestion) -> dict[str, Any]:
        with pointing_into(assignment.folder):
            return question.prepared(partial(store.seed, assignment.name)).as_data()

    names = track([question.name for question in questions], "Drawing the hidden cases (once)")
    return dict(zip(names, forked_map(draw, questions), strict=True))


def load_public_suite(assignment: Assignment, track: Track = untracked) -> Suite:
    """Load the public tests with the public cases. This needs no secret."""
    questions = track(staff_questions(assignment), "Drawing the public cases")
    with pointing_into(assignment.folder):
        return Suite(assignment, [question.prepared(None) for question in questions])


def staff_questions(assignment: Assignment) -> list[StaffQuestion]:
    found = collect_tests(assignment)
    for test in found:
        if test.line not in assignment.line_names:
            raise UsageError(f"{test.name} checks {test.line!r}, which is no line in {SETTINGS}.")
    with pointing_into(assignment.folder):
        own = declared_questions(assignment, assignment.folder)
        parent = assignment.parent
        theirs = declared_questions(assignment, parent.folder) if parent else {}
        questions = []
        for rubric in assignment.rubrics:
            question = own.get(rubric.name) or Question(rubric.name)
            if inherited := assignment.inherited(rubric.name):
                question = _extended(theirs[rubric.name], question)
            tests = [test for test in found if _is_for(test, rubric, inherited)]
            tests += _checks_by_key(rubric, question, tests)
            questions.append(StaffQuestion(assignment, rubric, question, tests))
        return questions


def declared_questions(assignment: Assignment, folder: Path) -> dict[str, Question]:
    """Return the questions that the assignment's folder, or its parent's, lists."""
    path = folder / "hidden" / "questions.py"
    declared = assignment.import_file(path).QUESTIONS if path.exists() else []
    return {question.name: question for question in declared}


def _extended(inherited: Question, own: Question) -> Question:
    blank = Question(own.name)
    given = {part: value for part, value in vars(own).items() if value != getattr(blank, part)}
    given["cases"] = [*inherited.cases, *own.cases]
    given["mistakes"] = [*inherited.mistakes, *own.mistakes]
    return replace(inherited, **given)


def _is_for(test: Collected, rubric: Rubric, inherited: Rubric | None) -> bool:
    """A parent's tests keep to the inherited lines. An extension's join them only through `of`."""
    if test.line not in _judged_lines(rubric) or rubric.name not in (test.of or [rubric.name]):
        return False
    is_parents_line = inherited is not None and test.line in _judged_lines(inherited)
    return is_parents_line if test.inherited else bool(test.of) or not is_parents_line


def _judged_lines(rubric: Rubric) -> list[str]:
    """A line that is switched off is still judged, or its failures would fall on another."""
    return [*(line.name for line in rubric.lines), *rubric.switched_off]


def _checks_by_key(rubric: Rubric, question: Question, tests: list[Collected]) -> list[Collected]:
    """Give each line that has no check one: on the group with its name, answers equal the keys.

    A question's only line needs no such group, and takes all of the cases.
    """
    lines, groups = _judged_lines(rubric), {cases.group for cases in question.cases}
    unchecked = [line for line in lines if all(test.line != line for test in tests)]
    check = partial(require_key, tolerance=question.tolerance)
    name = f"equals_the_key[{question.tolerance}]"
    return [
        Collected(name, True, line, (), () if len(lines) == 1 else (line,), check)
        for line in unchecked
        if len(lines) == 1 or line in groups
    ]
