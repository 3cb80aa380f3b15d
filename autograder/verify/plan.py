"""Lists the trials of an assignment, runs them, and sorts out what they found."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from autograder.course.package import student_sources
from autograder.sandbox.interface import SandboxKind
from autograder.suite.load import Suite, declared_questions

from . import trials
from .expectations import Mutant, read_equivalents, read_samples, records_for
from .reach import definitions_used


class PlannedTrial(NamedTuple):
    claim: str  # what holds of a whole family of trials, if all pass
    subject: str | Mutant
    trial: trials.Trial


@dataclass
class Report:
    # By claim, each subject and what was wrong with it, or "".
    claims: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    never_named: list[str] = field(default_factory=list)  # known mistakes, with their questions
    killed: int = 0
    equivalent: list[tuple[Mutant, str]] = field(default_factory=list)
    survivors: list[Mutant] = field(default_factory=list)
    troubles: list[tuple[Mutant, str]] = field(default_factory=list)
    stale: list[tuple[str, str, str]] = field(default_factory=list)  # recorded, but never made

    @property
    def sound(self) -> bool:
        faults = any(fault for results in self.claims.values() for _, fault in results)
        return not (faults or self.survivors or self.troubles)


class Verification:
    """The trials of one assignment. `only` names the questions to try, and the default is all."""

    def __init__(self, suite: Suite, only: Sequence[str] = (), *, mutate: bool = True) -> None:
        chosen = [question for question in suite.questions if not only or question.name in only]
        self.suite = replace(suite, questions=chosen)
        self.solved = student_sources(suite.assignment, solved=True)
        self.reasons = read_equivalents(suite.assignment) if mutate else {}
        questions = [question.name for question in suite.questions]
        self.mutants: list[Mutant] = []
        if mutate:
            from .mutants import mutants_of  # mutmut is an extra

            home = suite.assignment.reference_folder  # a parent's files are verified with it
            own = {file: text for file, text in self.solved.items() if (home / file).is_file()}
            self.mutants = mutants_of(own, questions)
        self.plan = [*self._known_programs(), *self._known_mistakes(), *self._mutants(suite)]
        self.trials = [planned.trial for planned in self.plan]
        self._arguments = suite, only, mutate

    def __reduce__(self) -> tuple[Any, ...]:
        """Trials cannot be pickled, so another process makes the same plan again."""
        suite, only, mutate = self._arguments
        return partial(Verification, mutate=mutate), (suite, only)

    def _known_programs(self) -> Iterator[PlannedTrial]:
        stubs = student_sources(self.suite.assignment)
        for claim, trial, sources in [
            ("The reference earns full marks", trials.earns_everything, self.solved),
            ("Stubs earn nothing", trials.earns_nothing, stubs),
            ("Constant answers earn nothing", trials.no_constant_earns, stubs),
        ]:
            yield from (
                PlannedTrial(claim, question.name, partial(trial, question, sources))
                for question in self.suite.questions
            )
        samples = read_samples(self.suite.assignment)
        for sample in sorted(samples, key=lambda sample: bool(sample.loses)):
            valid = sample.status == "graded" and not sample.loses
            claim = "Valid samples earn full marks" if valid else "Faulty samples lose their marks"
            yield PlannedTrial(
                claim, f"samples/{sample.path.name}", partial(trials.gets_its_marks, sample)
            )

    def _known_mistakes(self) -> Iterator[PlannedTrial]:
        """Yield a trial for each of the assignment's own mistakes, but not for its parent's."""
        own = declared_questions(self.suite.assignment, self.suite.assignment.folder)
        for question in (question for question in self.suite.questions if question.name in own):
            for mistake in own[question.name].mistakes:
                if mistake.variants:
                    trial = partial(trials.is_caught, question, mistake)
                    yield PlannedTrial(
                        "Known mistakes are caught", f"{question.name}: {mistake.slug}", trial
                    )

    def _mutants(self, whole: Suite) -> Iterator[PlannedTrial]:
        """Pair mutants with all the questions that use them, since any of those may kill one."""
        used = definitions_used(
            self.solved.values(), (question.name for question in whole.questions)
        )
        for mutant in self.mutants:
            questions = [
                question for question in whole.questions if mutant.within in used[question.name]
            ]
            if any(question in self.suite.questions for question in questions):
                sources = self.solved | {mutant.file: mutant.source}
                yield PlannedTrial("", mutant, partial(trials.is_killed, questions, sources))

    def run(self, jobs: int, sandbox: SandboxKind, track: Callable[..., Iterable[str]]) -> Report:
        outcomes = trials.run_trials(self, jobs, sandbox)
        report, tried = Report(), []
        for outcome, planned in zip(
            track(outcomes, "Verifying", len(self.plan)), self.plan, strict=True
        ):
            if isinstance(planned.subject, Mutant):
                tried.append((planned.subject, outcome))
                continue
            if outcome == trials.NEVER_NAMED:
                report.never_named.append(planned.subject)
                outcome = ""
            report.claims.setdefault(planned.claim, []).append((planned.subject, outcome))
        self._sort_mutants(tried, report)
        return report

    def _sort_mutants(self, tried: list[tuple[Mutant, str]], report: Report) -> None:
        # Two lines of one function may be alike, and a record need be true of only one.
        living = {mutant.identity for mutant, outcome in tried if outcome == trials.SURVIVED}
        for mutant, outcome in tried:
            reason = next(filter(None, map(self.reasons.get, records_for(mutant))), "")
            if outcome == trials.SURVIVED and reason:
                report.equivalent.append((mutant, reason))
            elif outcome == trials.SURVIVED:
                report.survivors.append(mutant)
            elif outcome:
                report.troubles.append((mutant, outcome))
            elif mutant.identity in self.reasons and mutant.identity not in living:
                said = (
                    "It is recorded as equivalent, yet it loses marks. Check the reason and tests."
                )
                report.troubles.append((mutant, said))
            else:
                report.killed += 1
        report.stale = sorted(set(self.reasons).difference(*map(records_for, self.mutants)))
