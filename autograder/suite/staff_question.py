"""Prepares one question: draws its cases, finds their keys, and studies its known mistakes."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from typing import Any, Self
from weakref import WeakKeyDictionary

from autograder.authoring import Cases, Mistake, Named, Question
from autograder.common.disk import digest
from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment, Rubric
from autograder.course.package import harness_module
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
from autograder.portable.storage import cases_data, cases_from, mistakes_data, mistakes_from

from .case_store import CaseStore
from .collect import Collected

# How a case was drawn: its group's place among the question's, and the strategy's choices.
Recipe = tuple[int, str]


class StaffQuestion(PreparedQuestion):
    """A question together with its solution and strategies. It has no cases until `prepared`."""

    def __init__(
        self, assignment: Assignment, rubric: Rubric, authored: Question, own: list[Collected]
    ) -> None:
        self.authored = authored
        self.solution = assignment.solution(rubric)
        self.groups = list(authored.cases)
        self.recipes: WeakKeyDictionary[Case, Recipe] = WeakKeyDictionary()
        # Students who fail alike are shrunk alike, so the same few cases come up again and again.
        self._remembered_smaller = functools.lru_cache(300)(self._smaller)
        tests = [self._adopt(test) for test in own]
        self.public_tests = [test for test, each in zip(tests, own, strict=True) if each.public]
        module = f"{assignment.name}.{rubric.file.removesuffix('.py')}"
        harness = authored.harness and (
            harness_module(assignment, authored.harness.__module__),
            authored.harness.__name__,
        )
        about = rubric.name, rubric.title, module, harness, rubric.seconds
        mistakes = [KnownMistake(each.slug, each.title, each.hint) for each in authored.mistakes]
        super().__init__(*about, list(rubric.lines), tests, [], mistakes, authored.draw)
        self.studies: Path | None = None  # the folder that keeps what `studied_mistakes` finds
        self.forbidden = rubric.forbidden

    def right_reply(self, case: Case) -> bytes:
        return self.run_trusted(self.solution, [case])[0]

    def smaller_cases(self, case: Case) -> Sequence[Case]:
        return self._remembered_smaller(case)

    @functools.lru_cache(100)  # noqa: B019
    def studied_mistakes(self) -> Sequence[KnownMistake]:
        """Running every faulty variant takes far longer than drawing the cases does."""
        if not (self.mistakes and self.studies):
            return list(map(self._study, self.authored.mistakes if self.mistakes else ()))
        about = digest(
            [
                repr([(test.name, test.line, test.groups) for test in self.tests]),
                *(case.marshalled for case in self.cases),
            ]
        )
        path = self.studies / f"{self.name}-{about[:16]}.json"
        if not (stored := CaseStore.read(path)):
            stored = {self.name: mistakes_data(map(self._study, self.authored.mistakes))}
            with contextlib.suppress(OSError):  # a course may be shared read-only
                CaseStore.write(path, stored)
        return mistakes_from(stored[self.name])

    def _adopt(self, test: Collected) -> Test:
        """Add the test's own groups of cases to this question, and return the test."""
        names = []
        for group in test.on:
            if not isinstance(group, str):
                own = group if isinstance(group, Cases) else Cases(test.name, group)
                self.groups.append(own)
                group = own.group
            names.append(group)
        return Test(test.name, test.line, tuple(names), test.function, test.unless)

    def prepared(self, seed_for: Callable[[str], str] | None) -> Self:
        """Return this question with new cases. Without a secret, it has only the public cases."""
        tests = self.tests if seed_for else self.public_tests
        question = self.with_changes(cases=self._sample_cases(seed_for), tests=tests)
        if seed_for:
            question._require_cases_for_every_line()
        question._require_reference_passes()
        return question

    def as_data(self) -> dict[str, Any]:
        return {"cases": cases_data(self.cases), "recipes": list(map(self.recipes.get, self.cases))}

    def restored(self, data: dict[str, Any], studies: Path | None) -> Self:
        """Return this question with the cases that `as_data` saved."""
        cases = cases_from(data["cases"])
        recipes = zip(cases, data["recipes"], strict=True)
        self.recipes.update({case: recipe for case, recipe in recipes if recipe})
        return self.with_changes(cases=cases, studies=studies)

    def _sample_cases(self, seed_for: Callable[[str], str] | None) -> list[Case]:
        cases: dict[tuple[str, bytes], Case] = {}
        for place, group in enumerate(self.groups):
            for public, example, choices in _examples(group, seed_for):
                if case := self.case(example, group.group, public):
                    if choices and not self.authored.shrink:
                        self.recipes[case] = place, choices
                    cases.setdefault((case.group, case.marshalled), case)
        basic = {line.name for line in self.lines if line.basic}
        order = list(dict.fromkeys(group.group for group in self.groups))
        order.sort(key=lambda g: not any(t.line in basic and t.covers(g) for t in self.tests))
        return sorted(cases.values(), key=lambda case: (order.index(case.group), case.size))

    def case(self, example: Any, group: str, public: bool) -> Case | None:
        name, value = example if isinstance(example, Named) else ("", example)
        if (value := self.authored.prepare(value)) is None:
            return None
        value = plain.loads(plain.dumps(value))  # as it will be when read back from the store
        case = Case(value, None, group, self.authored.size(value), public, name)
        self._require_sendable(case)
        return replace(case, key=self._key(case))

    def _require_sendable(self, case: Case) -> None:
        try:
            if case.marshalled and (self.authored.harness or isinstance(case.value, tuple)):
                return
            need = "a tuple of the function's arguments, as st.tuples(...) draws"
        except ValueError:
            need = "plain data: numbers, text, None, tuples, lists, sets and dicts"
        raise UsageError(
            f"A case of {self.name} in the group {case.group!r} is {brief(case.value)}. "
            f"It must be {need}."
        )

    def _key(self, case: Case) -> Any:
        if self.authored.key:
            return self.authored.key(case.value)
        run = Run(self.name, case.value, None, self.run_trusted(self.solution, [case])[0])
        return run.answer if run.returned else None

    def _smaller(self, case: Case) -> list[Case]:
        if shrink := self.authored.shrink:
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
        """Return the replies of the reference, or of a known variant, run in this process."""
        groups = [[c.marshalled for c in group] for _, group in groupby(cases, lambda c: c.group)]
        harness = self.authored.harness or call_with_arguments
        with student_environment() as printed:
            return list(replies(harness, lambda: function, groups, printed, set()))

    def findings(self, function: Callable[..., Any]) -> Findings:
        return examine(self, self.cases, self.run_trusted(function, self.cases))

    def _require_cases_for_every_line(self) -> None:
        groups = {case.group for case in self.cases}
        for line in self.lines:
            if not any(t.line == line.name and any(map(t.covers, groups)) for t in self.tests):
                raise UsageError(
                    f"No test with any case checks {self.name}'s line {line.name!r}. Write a "
                    f"@check for it, or add Cases({line.name!r}, ...) to compare with the key."
                )

    def _require_reference_passes(self) -> None:
        findings = self.findings(self.solution)
        findings.require_no_crash(self)
        for failure, *_ in findings.failures.values():
            raise GraderError(
                f"The reference {self.name} fails {failure.test.name} "
                f"on {brief(failure.case.value, 600)}: {failure.message}"
            )

    def _study(self, mistake: Mistake) -> KnownMistake:
        behaviours: list[Behaviour] = []
        for variant in mistake.variants:
            if (behaviour := self.findings(variant).behaviour) not in behaviours:
                behaviours.append(behaviour)
        return KnownMistake(mistake.slug, mistake.title, mistake.hint, behaviours)


def _examples(
    group: Cases, seed_for: Callable[[str], str] | None
) -> Iterator[tuple[bool, Any, str]]:
    """Yield whether each example is public, the example, and the random choices behind it."""
    yield from ((True, example, "") for example in group.examples)
    yield from ((True, *drawn) for drawn in _sampled(group, group.public, group.group))
    if seed_for:
        yield from ((False, example, "") for example in group.hidden_examples)
        yield from (
            (False, *drawn) for drawn in _sampled(group, group.hidden, seed_for(group.group))
        )


def _sampled(group: Cases, count: int, seed: str) -> list[tuple[Any, str]]:
    from .sampling import sample_with_recipes

    if group.strategy is None or not count:
        return []
    return sample_with_recipes(group.strategy, count, seed)
