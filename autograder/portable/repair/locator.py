"""Finds the faulty lines in one submission, and decides what each fault is charged."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..dependencies import reachable
from ..marking import mark
from ..question import GraderError, PreparedQuestion
from ..results import Doubt, Fault, Frame, QuestionResult
from ..source import defined_names
from ..student_code import OutOfTime, StudentCode
from ..tracing.showing import opened_at_fault
from .confined import ConfinedTrials
from .edits import Change, Place, Sources, all_fit, apart, changed, diff, place_before
from .edits import changes as changes_between
from .screening import suite_limits
from .slicing import IMPORTS, defined_at, definitions_used, sliced
from .syntax import readable

if TYPE_CHECKING:
    from .search import Repair

_UNFINISHED = Doubt(
    "The search for the faulty line ran out of time, so a slip may not have earned its share.",
    "Mark the question yourself.",
)


class _Charge(NamedTuple):
    question: str
    places: list[Frame]
    changes: Sequence[Change]


class Locator:
    """It remembers each repair, so that a later question is not charged for the same fault.

    `modules` says where each of the assignment's questions is answered, `given` has the texts of
    its given files, and `slip_percent` is what a slip earns. For a question's name, `solutions`
    gives right files to borrow from, and `effort` scales the search.
    """

    def __init__(
        self,
        student_code: StudentCode,
        modules: Mapping[str, str],
        prepared: Callable[[str], PreparedQuestion],
        given: Iterable[str],
        slip_percent: float,
        *,
        solutions: Callable[[str], Sequence[str]] = lambda name: (),
        effort: Callable[[str], float] = lambda name: 1,
    ) -> None:
        self.student_code, self.modules, self.prepared = student_code, modules, prepared
        self.finished = set(modules).union(*map(defined_names, given))
        self.slip_percent, self.solutions, self.effort = slip_percent, solutions, effort
        self.faults: dict[str, Fault | None] = {}  # of each question that has been searched
        self._sources = student_code.runnable_texts()
        self._used = {name: self._definitions(name, self._sources) for name in modules}
        self._results: Mapping[str, QuestionResult] = {}
        self._out_of_time: set[str] = set()
        self._charged: list[_Charge] = []
        self._unmended: list[str] = []  # the questions that no general edit mends
        self._leads: list[Repair] = []  # found through one question, but to another's fault

    def related(self, name: str) -> list[str]:
        """The questions that may share a fault with this one, and itself. Search them together."""

        def sharing(one: str) -> list[str]:
            own = self._used[one].keys() - {IMPORTS}
            return [each for each, used in self._used.items() if not own.isdisjoint(used)]

        return sorted(reachable([name], sharing), key=list(self.modules).index)

    def search(self, results: Mapping[str, QuestionResult]) -> None:
        """Find each failing question's fault, and charge it to the function that has it.

        A caller's cases may show an edit that belongs to another question. Then it all starts
        again, and that question tries that edit first.
        """
        self._results, self._leads = results, []
        self._search_in_turn()
        if self._leads:
            self._search_in_turn()

    def located(self, question: PreparedQuestion, result: QuestionResult) -> QuestionResult:
        """`result`, with the fault that `search` found."""
        if question.name in self._out_of_time:
            return replace(result, doubts=[*result.doubts, _UNFINISHED])
        fault = self.faults[question.name]
        return opened_at_fault(question, self.student_code, replace(result, fault=fault), fault)

    def _search_in_turn(self) -> None:
        self._charged = [each for each in self._charged if each.question not in self._results]
        self._unmended = []
        led = {name for lead in self._leads for each in lead.changes for name in self._owners(each)}

        def callees_first(name: str) -> tuple[int, bool]:
            return len(self._used[name].keys() & self.modules.keys() - {name}), name not in led

        failed = (name for name, result in self._results.items() if result.may_have_fault)
        for name in sorted(failed, key=callees_first):
            self.faults[name] = None
            try:
                question = self.prepared(name)
                self.faults[name] = self._with_earlier_excused(question, self._fault(question))
            except OutOfTime:
                self._out_of_time.add(name)
            except GraderError:
                raise
            except Exception:  # the search reads what workers report, and they can report anything
                pass

    def _earlier(self, name: str) -> list[_Charge]:
        """The faults in this question's code for which other questions have been charged."""
        sources = self._slice(name, self._sources)
        fitting = (c for c in self._charged if c.question != name and all_fit(c.changes, sources))
        return [each for each in fitting if self._reaches(each.changes, name)]

    def _with_earlier_excused(self, question: PreparedQuestion, own: Fault | None) -> Fault | None:
        """A question with a fault of its own keeps the rubric lines that another's fault costs."""
        if (own and own.charged_in) or not (earlier := self._earlier(question.name)):
            return own
        made = apart(change for each in earlier for change in each.changes)
        mended = mark(question, self.student_code.edited(changed(self._sources, made)))
        if mended.score <= replace(self._results[question.name], fault=own).score:
            return own
        if mended.passed:
            return Fault(earlier[0].places, least_percent=100, charged_in=earlier[0].question)
        percent = 100 * mended.score / mended.max_score
        fault = own or Fault(earlier[0].places)
        return replace(fault, least_percent=percent, partly_charged_in=earlier[0].question)

    def _fault(self, question: PreparedQuestion, granted: Sequence[Change] = ()) -> Fault | None:
        """`granted` are changes to other questions' functions, for which those will be charged."""
        name, sources = question.name, self._slice(question.name, self._sources)
        earlier = self._earlier(name)
        made = apart([*granted, *(change for each in earlier for change in each.changes)])
        mended = changed(sources, made)
        known = () if made else self._results[name].failing_cases
        if not (failing := known or self._failures(question, mended)):
            if not earlier or not self._failures(question, sources):
                return None  # it fails in grading alone, by running out of time for example
            return Fault(earlier[0].places, least_percent=100, charged_in=earlier[0].question)
        repair = self._repair(question, mended, failing, made)
        if not repair or repair.borrowed:
            self._unmended.append(name)
        if not repair:
            return None
        changes = _in_original(repair.changes, made)
        foreign = [change for change in changes if self._owners(change) - {name}]
        if not granted and 0 < len(foreign) < len(changes):
            return self._fault(question, foreign)
        if foreign or any(self._reaches(changes, other) for other in self._unmended):
            self._leads.append(repair)
        places = [self._frame(place_before(place, made)) for place in repair.places]
        if changes:
            self._charged.append(_Charge(name, places, changes))
        whole = changes_between(sources, changed(mended, repair.changes or repair.secret_changes))
        shown = [change for change in whole if change not in made] if changes else []
        percent = self.slip_percent if repair.one_small_edit else 0
        return Fault(places, diff(shown), repair.kinds[0] if changes else "", percent, repair=whole)

    def _repair(
        self,
        question: PreparedQuestion,
        mended: Sources,
        failing: Collection[int],
        made: Sequence[Change],
    ) -> "Repair | None":
        from .search import find_repair  # it is slow to import, and a right answer never needs it

        name, lines = question.name, self._results[question.name].lines
        failed = {each for each, result in self._results.items() if result.may_have_fault}
        return find_repair(
            mended,
            failing,
            ConfinedTrials(question, self.student_code),
            asked=name,
            solutions=self.solutions(name),
            finished=self.finished - {name},
            trusted=self.modules.keys() - failed,
            forbidden=question.forbidden,
            leads=[lead for lead in self._leads if all_fit(lead.changes, mended)],
            is_harmful=partial(self._is_harmful, name, made),
            effort=self.effort(name),
            scores_nothing=any(line.basic and line.status != "passed" for line in lines),
        )

    def _is_harmful(self, name: str, made: Sequence[Change], changes: Sequence[Change]) -> bool:
        """Whether the changes bring a forbidden name into use, or make another answer wrong.

        That answer is right, or was put right by what is `made`. A caller may be right by luck.
        """
        before = changed(self._sources, made)
        edited = changed(before, changes)
        if self._breaks_rules(self.prepared(name), edited):
            return True
        right = [other for other, result in self._results.items() if result.passed]
        for other in [*right, *(each.question for each in self._earlier(name))]:
            used = self._definitions(other, before)
            if name not in used and self._definitions(other, edited) != used:
                fails = partial(self._failures, self.prepared(other))
                if fails(self._slice(other, edited)):
                    return not fails(self._slice(other, before))
        return False

    def _breaks_rules(self, question: PreparedQuestion, sources: Sources) -> bool:
        texts = {**self._sources, **sources}
        return bool(question.forbidden and self.student_code.edited(texts).forbidden_use(question))

    def _failures(self, question: PreparedQuestion, sources: Sources) -> set[int]:
        limits, texts = suite_limits(question.right_steps), readable(sources)
        if texts is None or self._breaks_rules(question, sources):
            return set(limits)
        return ConfinedTrials(question, self.student_code).failures(texts, limits)

    def _slice(self, name: str, sources: Sources) -> dict[str, str]:
        led = (line for lead in self._leads for change in lead.changes for line in change.new)
        others = self.modules.keys() - {name, *re.findall(r"\w+", " ".join(led))}
        return sliced(sources, self.modules[name], name, others)

    def _definitions(self, name: str, sources: Sources) -> dict[str, str]:
        return definitions_used(sources, self.modules[name], name, self.modules)

    def _reaches(self, changes: Sequence[Change], name: str) -> bool:
        return self._definitions(name, changed(self._sources, changes)) != self._used[name]

    def _owners(self, change: Change) -> set[str]:
        """The failing questions in whose own function the change lies."""
        versions = self._sources, changed(self._sources, [change])
        names = {name for sources in versions for name in defined_at(sources, change.place)}
        return {name for name in names & self._results.keys() if self._results[name].may_have_fault}

    def _frame(self, place: Place) -> Frame:
        filename = self.student_code.sources[place.file].filename
        return self.student_code.frame(filename, place.line, "")


def _in_original(changes: Iterable[Change], made: Sequence[Change]) -> list[Change]:
    """The changes, at the lines where they would have stood before those that were `made`."""
    return [c._replace(line=place_before(Place(c.file, c.line), made).line) for c in changes]
