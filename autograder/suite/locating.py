"""Locates the faults of marked submissions, with right solutions to borrow lines from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from autograder.course.package import given_sources, student_sources
from autograder.portable.job import RunJob
from autograder.portable.loader import CompiledModule
from autograder.portable.question import PreparedQuestion
from autograder.portable.repair.confined import steps_of_reference
from autograder.portable.repair.locator import Locator
from autograder.portable.repair.slicing import sliced
from autograder.portable.results import Result
from autograder.portable.student_code import SourceFile, StudentCode, package_sources

from .load import Suite

# By question, the right answers of classmates: each one's modules, by name.
Solutions = Mapping[str, Sequence[Mapping[str, SourceFile]]]


class FaultFinder:
    def __init__(self, suite: Suite, given: Mapping[str, CompiledModule], run_job: RunJob) -> None:
        self.suite = suite
        self.given_modules = given
        self.run_job = run_job
        self.names = frozenset(question.name for question in suite.questions)
        self.given = list(given_sources(suite.assignment).values())

    @cached_property
    def _reference(self) -> StudentCode:
        assignment = self.suite.assignment
        sources = package_sources(assignment.name, student_sources(assignment, solved=True))
        return StudentCode(assignment.name, self.given_modules, sources, self.run_job)

    def measured(self, question: PreparedQuestion) -> PreparedQuestion:
        """`question`, now with the reference's steps on each case, by which trials are limited."""
        if not question.right_steps:
            question.right_steps = steps_of_reference(question, self._reference, self.names)
        return question

    def with_faults(self, result: Result, student_code: StudentCode, right: Solutions) -> Result:
        """Only the places depend on `right`. No mark does."""
        results = {question.name: replace(question, fault=None) for question in result.questions}
        asked = {q.name: q for q in self.suite.questions if q.name in results}

        def solutions(name: str) -> list[str]:
            return self._texts(asked[name], [self._reference.sources, *right.get(name, ())])

        locator = Locator(
            student_code,
            {question.name: question.module for question in self.suite.questions},
            lambda name: self.measured(asked[name]),
            self.given,
            self.suite.assignment.slip_percent,
            solutions=solutions,
        )
        locator.search({name: results[name] for name in asked})
        results |= {name: locator.located(asked[name], results[name]) for name in locator.faults}
        return replace(result, questions=list(results.values()))

    def _texts(
        self, question: PreparedQuestion, solutions: Sequence[Mapping[str, SourceFile]]
    ) -> list[str]:
        texts = (tuple((name, file.text) for name, file in each.items()) for each in solutions)
        return [
            text
            for each in texts
            for text in _answer(each, question.module, question.name, self.names)
        ]


@lru_cache(2000)
def _answer(
    sources: tuple[tuple[str, str], ...], module: str, question: str, questions: frozenset[str]
) -> list[str]:
    return list(sliced(dict(sources), module, question, questions - {question}).values())
