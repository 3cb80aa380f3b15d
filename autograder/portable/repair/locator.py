"""Finds the faulty lines in one submission, and decides what each fault is charged."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ..question import GraderError, PreparedQuestion
from ..results import Doubt, Fault, Frame, QuestionResult
from ..source import defined_names
from ..student_code import OutOfTime, StudentCode
from ..tracing.showing import opened_at_fault
from .confined import ConfinedTrials
from .edits import Change, Place, Sources, changed
from .edits import changes as changes_between
from .screening import suite_limits
from .slicing import names_used_in, sliced
from .syntax import readable

if TYPE_CHECKING:
    from .search import Repair

Solutions = Callable[[PreparedQuestion], Sequence[str]]  # gives right files to borrow from

_UNFINISHED = Doubt(
    "The search for the faulty line ran out of time, so a slip may not have earned its share.",
    "Mark the question yourself.",
)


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
        self._faults: dict[str, Fault | None] = {}  # of each question that has failed so far
        self._sources = student_code.runnable_texts()
        self._charged: list[tuple[str, list[Frame], Sequence[Change]]] = []
        self._unmended: list[Sources] = []  # the code of questions that no general edit mends
        self._leads: list[Repair] = []  # to that code, but found through a question that calls it

    def code_of(self, question: PreparedQuestion) -> dict[str, str]:
        others = self.questions - {question.name}
        return sliced(self._sources, question.module, question.name, others)

    def callees(self, question: PreparedQuestion) -> list[str]:
        """The other questions whose functions it uses. Their faults should be located first."""
        return sorted(names_used_in(self.code_of(question)) & self.questions - {question.name})

    def locate_all(
        self, failed: Mapping[PreparedQuestion, QuestionResult], solutions: Solutions
    ) -> list[QuestionResult]:
        """Locate each question's fault, and charge it to the function that has it.

        A caller's cases may show an edit that the function's own did not. Then it all starts again,
        and that edit is tried first.
        """

        def in_turn() -> list[QuestionResult]:
            self._faults, self._charged, self._unmended = {}, [], []
            ordered = sorted(failed, key=lambda question: len(self.callees(question)))
            return [self.locate(each, failed[each], solutions(each)) for each in ordered]

        results = in_turn()
        return in_turn() if self._leads else results

    def locate(
        self,
        question: PreparedQuestion,
        result: QuestionResult,
        solutions: Sequence[str] = (),
        effort: float = 1,
    ) -> QuestionResult:
        """`result` with its fault, if one is found. `solutions` are right files to borrow from."""
        if question.name not in self._faults:
            self._faults[question.name] = None
            try:
                self._faults[question.name] = self._fault(question, result, solutions, effort)
            except OutOfTime:
                return replace(result, doubts=[*result.doubts, _UNFINISHED])
            except GraderError:
                raise
            except Exception:  # the search reads what workers report, and they can report anything
                pass
        fault = self._faults[question.name]
        return opened_at_fault(question, self.student_code, replace(result, fault=fault), fault)

    def _fault(
        self,
        question: PreparedQuestion,
        result: QuestionResult,
        solutions: Sequence[str],
        effort: float,
    ) -> Fault | None:
        sources = self.code_of(question)
        earlier = [each for each in self._charged if _all_fit(each[2], sources)]
        made = _apart([change for *_, changes in earlier for change in changes])
        trials, mended = ConfinedTrials(question, self.student_code), changed(sources, made)
        known = () if earlier else result.failing_cases
        if not (failing := known or _failures(trials, mended)):
            if not earlier or not _failures(trials, sources):
                return None  # it fails in grading alone, by running out of time for example
            return Fault(earlier[0][1], least_percent=100, charged_in=earlier[0][0])
        from .search import find_repair  # it is slow to import, and a right answer never needs it

        repair = find_repair(
            mended,
            failing,
            trials,
            solutions=solutions,
            finished=self.finished - {question.name},
            trusted=self.questions - self._faults.keys(),
            forbidden=question.forbidden,
            leads=[lead for lead in self._leads if _all_fit(lead.changes, mended)],
            effort=effort,
            scores_nothing=any(line.basic and line.status != "passed" for line in result.lines),
        )
        if not repair or repair.borrowed:
            self._unmended.append(mended)
        elif any(_all_fit(repair.changes, code) for code in self._unmended):
            self._leads.append(repair)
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


def _failures(trials: ConfinedTrials, sources: Sources) -> set[int]:
    limits, texts = suite_limits(trials.right_steps), readable(sources)
    return set(limits) if texts is None else trials.failures(texts, limits)


def _all_fit(changes: Iterable[Change], sources: Sources) -> bool:
    return all(_fits(change, sources) for change in changes)


def _fits(change: Change, sources: Sources) -> bool:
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
