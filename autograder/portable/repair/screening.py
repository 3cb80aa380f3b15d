"""Tries edits on a few cases at a time, and keeps count of the work that this takes."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from .edits import Sources
from .trials import Limits, Observation, Outcome, Trials, Variant

# Work is counted, not timed. These prices make a unit about a microsecond of processor time.
PER_WORKER, _PER_VARIANT, _PER_CHARACTER, _PER_CASE, _PER_STEP = 7000, 120, 0.8, 60, 1
_PER_OBSERVED_STEP = 8

_SPARE_STEPS = 150_000  # on each case of the whole suite, beyond a multiple of the reference's
_SECOND_TRY_STEPS = 12_000  # an endless loop that searches a growing list takes their square
_SAMPLE = 10  # failing cases, and as many passing ones
_MAX_SAMPLE_STEPS = 3000  # that the reference may take on a case that is sampled by choice


def suite_limits(right_steps: Sequence[int]) -> Limits:
    """Every case, with steps enough for the slowest right program."""
    return {case: 30 * steps + _SPARE_STEPS for case, steps in enumerate(right_steps)}


class Screen:
    """Runs trials, first on the cases that have refuted the most edits."""

    def __init__(
        self, trials: Trials, failing: Collection[int], is_harmful: Callable[[Sources], bool]
    ) -> None:
        self._trials, self._is_harmful = trials, is_harmful
        self._right_steps = trials.right_steps
        self.work = 0.0
        self.refutations = Counter[int]()
        self._own_steps: dict[int, int] = {}
        self._passed_in_grading = passing = set(range(len(self._right_steps))).difference(failing)
        self.sample = self._spread(failing) + self._spread(passing)

    def _spread(self, cases: Iterable[int]) -> list[int]:
        """The smallest cases, and some from across the rest."""
        ordered = sorted(cases, key=lambda case: (self._right_steps[case], case))
        small = [case for case in ordered if self._right_steps[case] <= _MAX_SAMPLE_STEPS]
        if len(small) <= _SAMPLE:
            return small or ordered[:1]
        rest = small[2:]
        return small[:2] + [rest[n * len(rest) // (_SAMPLE - 1)] for n in range(_SAMPLE - 2)]

    def cost(self, case: int) -> float:
        return _PER_CASE + _PER_STEP * max(self._right_steps[case], self._own_steps.get(case, 0))

    def by_power(self, cases: Iterable[int]) -> list[int]:
        """The cases, with those first that have refuted most edits for their cost."""
        return sorted(
            cases, key=lambda case: (300 + self.cost(case)) / (1 + self.refutations[case])
        )

    def _limits(self, cases: Sequence[int]) -> Limits:
        """A lone case is tried on many edits, so it has less room than those for the survivors."""
        times, spare = (8, 250) if len(cases) == 1 else (15, 600)
        return {case: self._limit(case, times) + spare for case in cases}

    def _limit(self, case: int, times: int) -> int:
        """Where the student's code is known to end on a long case, an edit has little more room."""
        right, own = self._right_steps[case], self._own_steps.get(case)
        return max((2 if own and right > _MAX_SAMPLE_STEPS else times) * right, 3 * (own or 0))

    def observe(self, sources: Sources) -> dict[int, tuple[Outcome, Observation]]:
        limits = {case: 20 * self._right_steps[case] + 1000 for case in self.sample}
        runs = dict(zip(limits, self._trials.observe(sources, limits), strict=False))
        self.work += 3 * PER_WORKER
        for case, (outcome, _) in runs.items():
            steps = min(max(outcome.steps, 0), limits[case])
            self.work += 3 * _PER_CASE + _PER_OBSERVED_STEP * steps
            if outcome.verdict not in ("cut", "endless"):
                self._own_steps.setdefault(case, steps)
        # Grading passed these, so they need more steps than is usual, and would only mislead.
        for case in [case for case in runs if case in self._passed_in_grading]:
            if runs[case][0].verdict == "cut":
                self.sample.remove(case)
                del runs[case]
        self._passed_in_grading = set()
        return runs

    def run(
        self, sources: Sources, variants: Sequence[Variant], cases: Sequence[int]
    ) -> list[dict[int, Outcome]]:
        """Each variant's outcomes, by case. A case that it did not get to has none."""
        if not variants or not cases:
            return [{} for _ in variants]
        limits = self._limits(cases)
        replies = self._trials.run(sources, variants, limits)
        results = [dict(zip(limits, outcomes, strict=False)) for outcomes in replies]
        self.work += PER_WORKER
        for (_, splices), outcomes in zip(variants, results, strict=True):
            self.work += _PER_VARIANT + _PER_CHARACTER * sum(len(splice.text) for splice in splices)
            for case, outcome in outcomes.items():
                self.work += _PER_CASE + _PER_STEP * min(max(outcome.steps, 0), limits[case])
        return results

    def passes_given_room(self, sources: Sources, variant: Variant, case: int) -> bool:
        """Try a case with far more steps. If that is enough, it has as many from then on."""
        limit = 30 * self._right_steps[case] + _SECOND_TRY_STEPS
        outcomes = self._trials.run(sources, [variant], {case: limit})[0]
        steps = min(outcomes[0].steps, limit) if outcomes else limit
        self.work += PER_WORKER + _PER_STEP * max(steps, 0)
        if passed := bool(outcomes) and outcomes[0].verdict == "passed":
            self._own_steps[case] = steps
        return passed

    def passes_suite(self, sources: Sources) -> bool:
        """Run every case. If some fail, the smallest of them join the sample."""
        limits = suite_limits(self._right_steps)
        failing = sorted(self._trials.failures(sources, limits))
        self.work += PER_WORKER + 2 * _PER_CASE * len(limits) + sum(self._right_steps) / 2
        for case in sorted(failing, key=self.cost)[:2]:
            self.refutations[case] += 5
            if case not in self.sample:
                self.sample.append(case)
        return not failing and not self._is_harmful(sources)
