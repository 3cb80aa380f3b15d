"""Runs the search's trials in workers, and judges their replies as grading does."""

from collections.abc import Collection, Sequence
from itertools import groupby

from .. import plain
from ..attempt import RUNAWAYS
from ..job import LOADING
from ..judge import judge
from ..question import PreparedQuestion
from ..student_code import StudentCode
from .edits import Place, Sources
from .job import TrialJob
from .slicing import sliced
from .trials import UNEDITED, Limits, Observation, Outcome, Variant

MAX_DEATHS = 3  # of workers, in one search; each may have cost a whole time limit
_REFERENCE_STEPS = 10**9
_FAR_FEWER = 5  # times


class ConfinedTrials:
    """The `Trials` of one question on one submission. A "file" is a module's name here."""

    def __init__(self, question: PreparedQuestion, student_code: StudentCode) -> None:
        self.question = question
        self.student_code = student_code
        self.right_steps = question.right_steps
        self._graded_lines = {line.name for line in question.lines}
        self._deaths = 0

    def observe(self, sources: Sources, limits: Limits) -> list[tuple[Outcome, Observation]]:
        (lines,) = self._lines(sources, [UNEDITED], limits, observed=True)
        return [
            (self._outcome(case, line), Observation(*plain.loads(line.split(b"\t")[2].decode())))
            for case, line in zip(limits, lines, strict=False)
        ]

    def run(
        self, sources: Sources, variants: Sequence[Variant], limits: Limits
    ) -> list[list[Outcome]]:
        answers = self._lines(sources, variants, limits)
        return [list(map(self._outcome, limits, lines)) for lines in answers]

    def failures(self, sources: Sources, limits: Limits) -> set[int]:
        """A case counts as passed only if the judge has seen and accepted its answer."""
        (lines,) = self._lines(sources, [UNEDITED], limits, in_groups=True)
        outcomes = zip(limits, map(self._outcome, limits, lines), strict=False)
        return set(limits) - {case for case, outcome in outcomes if outcome.verdict == "passed"}

    def steps(self, sources: Sources) -> list[int]:
        """The steps that a right program takes on each case, if it meets that case first."""
        limits = dict.fromkeys(range(len(self.question.cases)), _REFERENCE_STEPS)
        (lines,) = self._lines(sources, [UNEDITED], limits, afresh=True)
        counts = [int(line.partition(b"\t")[0]) for line in lines]
        return counts + [0] * (len(limits) - len(counts))

    def _lines(
        self,
        sources: Sources,
        variants: Sequence[Variant],
        limits: Limits,
        *,
        observed: bool = False,
        in_groups: bool = False,
        afresh: bool = False,
    ) -> list[list[bytes]]:
        """Each variant's lines. If a worker dies, the next one starts at the next variant."""
        question, code = self.question, self.student_code
        cases = [
            (case.marshalled, limit, case.group * in_groups)
            for case, limit in zip(
                map(question.cases.__getitem__, limits), limits.values(), strict=True
            )
        ]
        answers: list[list[bytes]] = []
        while (waiting := variants[len(answers) :]) and self._deaths < MAX_DEATHS:
            job = TrialJob(
                code.package,
                code.plain_units(),
                (question.module, question.name),
                question.harness,
                dict(sources),
                [(file, [*map(tuple, splices)]) for file, splices in waiting],
                cases,
                observed,
                afresh,
                question.seconds,
            )
            found: list[list[bytes]] = []
            for line in code.run(job)[0]:
                if line == LOADING:
                    found.append([])
                elif found and not line.startswith(b"["):  # that is the stopwatch's last word
                    found[-1].append(line)
            answers += found[: len(waiting)] or [[]]
            self._deaths += len(found) < len(waiting) or 0 < len(found[-1]) < len(cases)
        return answers + [[]] * (len(variants) - len(answers))

    def _outcome(self, position: int, line: bytes) -> Outcome:
        fields = line.split(b"\t", 3)
        if len(fields) < 4 or not fields[0].isdigit():
            return Outcome("endless", 0)
        steps, case, reply = int(fields[0][:12]), self.question.cases[position], fields[3]
        if fields[1] != b"0":
            return Outcome("cut", steps)
        if not reply.startswith(b'["returned"'):
            run = self.question.run(case, reply)
            if run.ending in RUNAWAYS:
                return Outcome("endless", steps)
            place = Place(*run.frames[-1][:2]) if run.frames else None
            return Outcome("raised", steps, f"{run.error_type}: {run.error_message}", place)
        failures, _, runaway = judge(self.question, case, reply)
        wrong = runaway or any(failure.test.line in self._graded_lines for failure in failures)
        return Outcome("wrong" if wrong else "passed", steps)


def steps_of_reference(
    question: PreparedQuestion, reference: StudentCode, questions: Collection[str]
) -> list[int]:
    """What `PreparedQuestion.right_steps` should be.

    Far fewer steps than on a group's smallest case mean that a harness spared the reference the
    work. It may not spare another right answer, so that case counts as the group's longest.
    """
    others = set(questions) - {question.name}
    sources = sliced(reference.runnable_texts(), question.module, question.name, others)
    counts = ConfinedTrials(question, reference).steps(sources)
    steps = dict(zip(question.cases, counts, strict=True))
    for _, group in groupby(question.cases, lambda case: case.group):
        cases = sorted(group, key=lambda case: case.size)
        least, most = steps[cases[0]] / _FAR_FEWER, max(steps[case] for case in cases)
        steps |= {case: most for case in cases if steps[case] < least}
    return [steps[case] for case in question.cases]
