"""Sets one question: draws its cases, keys them, and learns what each known mistake does."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import Any
from weakref import WeakKeyDictionary

from autograder.authoring import Cases, Mistake, Named, Question
from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment, Rubric
from autograder.course.package import HARNESS_PACKAGE
from autograder.portable import plain
from autograder.portable.attempt import call_with_arguments
from autograder.portable.environment import student_environment
from autograder.portable.job import replies
from autograder.portable.judge import Findings, examine
from autograder.portable.marking import SHRINK_CANDIDATES
from autograder.portable.question import (
    Behaviour,
    Case,
    GraderError,
    KnownMistake,
    PreparedQuestion,
    Test,
)
from autograder.portable.run import Run, brief

from .collect import Collected

# How a case was drawn: its group's place among the question's, and the strategy's choices.
Recipe = tuple[int, str]


class StaffQuestion:
    def __init__(
        self, assignment: Assignment, rubric: Rubric, question: Question, found: list[Collected]
    ) -> None:
        self.assignment = assignment
        self.rubric = rubric
        self.question = question
        self.solution = assignment.solution(rubric)
        self.groups = list(question.cases)
        self.recipes: WeakKeyDictionary[Case, Recipe] = WeakKeyDictionary()
        # A line that is switched off is still judged, or its failures would fall on another.
        lines = {*(line.name for line in rubric.lines), *rubric.switched_off}
        self.collected = [
            test
            for test in found
            if test.line in lines and rubric.name in (test.of or [rubric.name])
        ]
        self.tests = [self._adopt(test) for test in self.collected]
        # Students who fail alike are shrunk alike, so the same few cases come up again and again.
        self.smaller = functools.lru_cache(300)(self._smaller)

    def _adopt(self, test: Collected) -> Test:
        """The test, with any group that it brings added to the question's."""
        names = []
        for group in test.on:
            if not isinstance(group, str):
                own = group if isinstance(group, Cases) else Cases(test.name, group)
                self.groups.append(own)
                group = own.group
            names.append(group)
        return Test(test.name, test.line, tuple(names), test.function, test.unless)

    def prepared(self, cases: list[Case], mistakes: list[KnownMistake]) -> PreparedQuestion:
        rubric, harness = self.rubric, self.question.harness
        return PreparedQuestion(
            rubric.name,
            rubric.title,
            f"{self.assignment.name}.{rubric.file.removesuffix('.py')}",
            (f"{HARNESS_PACKAGE}.{harness.__module__.rpartition('.')[2]}", harness.__name__)
            if harness
            else None,
            rubric.seconds,
            list(rubric.lines),
            self.tests,
            cases,
            mistakes,
            lambda case: self.run_trusted(self.solution, [case])[0],
            self.question.draw,
            self.smaller,
        )

    def draw(self, seed_for: Callable[[str], str] | None) -> PreparedQuestion:
        """A question with new cases. With no secret to draw from, it is the public one."""
        question = self.prepared(self._draw_cases(seed_for), [])
        if seed_for:
            self._require_cases_for_every_line(question)
        else:
            question.tests = [
                t for t, c in zip(self.tests, self.collected, strict=True) if c.public
            ]
        self._require_reference_passes(question)
        return replace(
            question, mistakes=[self._study(question, m) for m in self.question.mistakes]
        )

    def _draw_cases(self, seed_for: Callable[[str], str] | None) -> list[Case]:
        cases: dict[tuple[str, bytes], Case] = {}
        for place, group in enumerate(self.groups):
            for public, example, choices in _examples(group, seed_for):
                if case := self.case(example, group.group, public):
                    if choices and not self.question.shrink:
                        self.recipes[case] = place, choices
                    cases.setdefault((case.group, case.marshalled), case)
        basic = {line.name for line in self.rubric.lines if line.basic}
        order = list(dict.fromkeys(group.group for group in self.groups))
        order.sort(key=lambda g: not any(t.line in basic and t.covers(g) for t in self.tests))
        return sorted(cases.values(), key=lambda case: (order.index(case.group), case.size))

    def case(self, example: Any, group: str, public: bool) -> Case | None:
        name, value = example if isinstance(example, Named) else ("", example)
        if (value := self.question.prepare(value)) is None:
            return None
        value = plain.loads(plain.dumps(value))  # as it will be when read back from the store
        case = Case(value, None, group, self.question.size(value), public, name)
        self._require_sendable(case)
        return replace(case, key=self._key(case))

    def _require_sendable(self, case: Case) -> None:
        try:
            if case.marshalled and (self.question.harness or isinstance(case.value, tuple)):
                return
            need = "a tuple of the function's arguments, as st.tuples(...) draws"
        except ValueError:
            need = "plain data: numbers, text, None, tuples, lists, sets and dicts"
        raise UsageError(
            f"A case of {self.rubric.name} in the group {case.group!r} is {brief(case.value)}. "
            f"It must be {need}."
        )

    def _key(self, case: Case) -> Any:
        if self.question.key:
            return self.question.key(case.value)
        run = Run(self.rubric.name, case.value, None, self.run_trusted(self.solution, [case])[0])
        return run.answer if run.returned else None

    def _smaller(self, case: Case) -> list[Case]:
        if shrink := self.question.shrink:
            cases = (self.case(value, case.group, case.public) for value in shrink(case.value))
            found: Iterator[Case] = (one for one in cases if one and one.size < case.size)
        else:
            found = self._redrawn_simpler(case)
        return sorted(islice(found, SHRINK_CANDIDATES), key=lambda case: case.size)

    def _redrawn_simpler(self, case: Case) -> Iterator[Case]:
        """Nothing, for an example that was written out: no strategy says what else is valid."""
        place, choices = self.recipes.get(case, (0, ""))
        if not choices or (strategy := self.groups[place].strategy) is None:
            return
        from .sampling import simpler_examples  # Hypothesis is slow to import

        seen = {case.marshalled}
        for example, simpler in simpler_examples(strategy, choices):
            smaller = self.case(example, case.group, case.public)
            if smaller and smaller.size <= case.size and smaller.marshalled not in seen:
                seen.add(smaller.marshalled)
                self.recipes[smaller] = place, simpler
                yield smaller

    def run_trusted(self, function: Callable[..., Any], cases: Sequence[Case]) -> list[bytes]:
        """The replies of the reference, or of a known variant, run in this process."""
        groups = [[c.marshalled for c in group] for _, group in groupby(cases, lambda c: c.group)]
        harness = self.question.harness or call_with_arguments
        with student_environment() as printed:
            return list(replies(harness, lambda: function, groups, printed, set()))

    def findings(self, question: PreparedQuestion, function: Callable[..., Any]) -> Findings:
        return examine(question, question.cases, self.run_trusted(function, question.cases))

    def _require_cases_for_every_line(self, question: PreparedQuestion) -> None:
        groups = {case.group for case in question.cases}
        for line in question.lines:
            if not any(t.line == line.name and any(map(t.covers, groups)) for t in question.tests):
                raise UsageError(
                    f"No test with any case checks {question.name}'s line {line.name!r}."
                )

    def _require_reference_passes(self, question: PreparedQuestion) -> None:
        findings = self.findings(question, self.solution)
        findings.require_no_crash(question)
        for miss, *_ in findings.misses.values():
            raise GraderError(
                f"The reference {question.name} fails {miss.verdict.test.name} "
                f"on {brief(miss.case.value, 600)}: {miss.verdict.message}"
            )

    def _study(self, question: PreparedQuestion, mistake: Mistake) -> KnownMistake:
        behaviours: list[Behaviour] = []
        for variant in mistake.variants:
            if (behaviour := self.findings(question, variant).behaviour) not in behaviours:
                behaviours.append(behaviour)
        return KnownMistake(mistake.slug, mistake.title, mistake.hint, behaviours)


def _examples(
    group: Cases, seed_for: Callable[[str], str] | None
) -> Iterator[tuple[bool, Any, str]]:
    """Whether each of a group's examples is public, the example, and the choices that drew it."""
    yield from ((True, example, "") for example in group.examples)
    yield from ((True, *drawn) for drawn in _drawn(group, group.public, group.group))
    if seed_for:
        yield from ((False, example, "") for example in group.hidden_examples)
        yield from ((False, *drawn) for drawn in _drawn(group, group.hidden, seed_for(group.group)))


def _drawn(group: Cases, count: int, seed: str) -> list[tuple[Any, str]]:
    from .sampling import sample_with_recipes

    if group.strategy is None or not count:
        return []
    return sample_with_recipes(group.strategy, count, seed)
