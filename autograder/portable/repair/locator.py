"""Finds the faulty lines in one submission, and decides what each fault is charged."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..question import GraderError, PreparedQuestion
from ..results import Fault, Frame, QuestionResult
from ..source import defined_names
from ..student_code import StudentCode
from ..tracing.showing import opened_at_fault
from .confined import ConfinedTrials
from .edits import Change, Place, changed
from .edits import changes as changes_between
from .screening import suite_limits
from .slicing import definitions_in, sliced

if TYPE_CHECKING:
    from .search import Repair


def steps_of_reference(
    question: PreparedQuestion, reference: StudentCode, questions: Collection[str]
) -> list[int]:
    """What `PreparedQuestion.right_steps` should be."""
    return ConfinedTrials(question, reference).steps(
        Locator(reference, questions).code_of(question)
    )


class Locator:
    """It remembers each repair, so that a later question is not charged for the same fault.

    `questions` names all the assignment's questions, `given` has the texts of its given files, and
    `slip_percent` is what a slip earns.
    """

    def __init__(
        self,
        student_code: StudentCode,
        questions: Collection[str],
        given: Iterable[str] = (),
        slip_percent: float = 0,
    ) -> None:
        self.student_code = student_code
        self.questions = set(questions)
        self.finished = self.questions.union(*map(defined_names, given))
        self.slip_percent = slip_percent
        self._failed: set[str] = set()
        self._sources = student_code.runnable_texts()
        self._charged: list[tuple[str, list[Frame], Sequence[Change]]] = []

    def code_of(self, question: PreparedQuestion) -> dict[str, str]:
        others = self.questions - {question.name}
        return sliced(self._sources, question.module, question.name, others)

    def callees_first(self, questions: Iterable[PreparedQuestion]) -> list[PreparedQuestion]:
        """The order in which to locate, so that a fault is charged to the function that has it."""
        return sorted(
            questions, key=lambda q: len(definitions_in(self.code_of(q)) & self.questions)
        )

    def locate(
        self,
        question: PreparedQuestion,
        result: QuestionResult,
        solutions: Sequence[str] = (),
        effort: float = 1,
    ) -> QuestionResult:
        """`result` with its fault, if one is found. `solutions` are right files to borrow from."""
        self._failed.add(question.name)
        try:
            fault = self._fault(question, result, solutions, effort)
        except GraderError:
            raise
        except Exception:  # the search reads what workers report, and they can report anything
            fault = None
        return opened_at_fault(question, self.student_code, replace(result, fault=fault), fault)

    def _fault(
        self,
        question: PreparedQuestion,
        result: QuestionResult,
        solutions: Sequence[str],
        effort: float,
    ) -> Fault | None:
        sources = self.code_of(question)
        earlier = [each for each in self._charged if all(_fits(c, sources) for c in each[2])]
        made = _apart([change for *_, changes in earlier for change in changes])
        trials, mended = ConfinedTrials(question, self.student_code), changed(sources, made)
        known = () if earlier else result.failing_cases
        if not (failing := known or trials.failures(mended, suite_limits(question.right_steps))):
            if not earlier or not trials.failures(sources, suite_limits(question.right_steps)):
                return None  # it fails in grading alone, by running out of time for example
            return Fault(earlier[0][1], least_percent=100, charged_in=earlier[0][0])
        from .search import find_repair  # it is slow to import, and a right answer never needs it

        repair = find_repair(
            mended,
            failing,
            trials,
            solutions=solutions,
            finished=self.finished - {question.name},
            trusted=self.questions - self._failed,
            forbidden=question.forbidden,
            effort=effort,
            scores_nothing=any(line.basic and line.status != "passed" for line in result.lines),
        )
        if not repair:
            return None
        repaired = changed(mended, repair.changes or repair.secret_changes)
        fault = self._charge(question.name, repair, made)
        return replace(fault, repair=changes_between(sources, repaired))

    def _charge(self, question: str, repair: "Repair", made: Sequence[Change]) -> Fault:
        """`repair` was found with the changes `made` already in place."""
        places = [self._frame(_before(place, made)) for place in repair.places]
        changes = [
            change._replace(line=_before(Place(change.file, change.line), made).line)
            for change in repair.changes
        ]
        if changes:
            self._charged.append((question, places, changes))
        percent = self.slip_percent if repair.one_small_edit else 0
        return Fault(places, list(_diff(changes)), repair.kinds[0] if changes else "", percent)

    def _frame(self, place: Place) -> Frame:
        filename = self.student_code.sources[place.file].filename
        return self.student_code.frame(filename, place.line, "")


def _fits(change: Change, sources: dict[str, str]) -> bool:
    """Whether the change is to code that `sources` has, and not to a part that was cut out."""
    lines, at = sources.get(change.file, "").split("\n"), change.line - 1
    if change.old:
        return tuple(lines[at : at + len(change.old)]) == change.old and any(change.old)
    return any(lines[max(at - 1, 0) : at + 1])


def _apart(changes: Iterable[Change]) -> list[Change]:
    """In order, and without any change to lines that an earlier one replaces."""
    kept: list[Change] = []
    for change in sorted(changes):
        if not kept or (change.file, change.line) >= (
            kept[-1].file,
            kept[-1].line + len(kept[-1].old),
        ):
            kept.append(change)
    return kept


def _before(place: Place, made: Sequence[Change]) -> Place:
    """Where a line stood before these changes were made."""
    line = place.line
    for change in made:
        if change.file == place.file and change.line < line:
            line = max(change.line, line - len(change.new) + len(change.old))
    return Place(place.file, line)


def _diff(changes: Iterable[Change]) -> Iterator[str]:
    for change in changes:
        yield from (f"- {line}" for line in change.old)
        yield from (f"+ {line}" for line in change.new)
