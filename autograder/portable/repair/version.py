"""One version of the student's program, and the trial of edits to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ..dependencies import COMPILE_ERRORS, parse
from .declarations import MISSING_IMPORT, RESPELLING
from .edits import Edit, Sources
from .evidence import Evidence
from .listing import Listing
from .screening import PER_WORKER, Screen
from .trials import UNEDITED, Outcome

_FIRST_BATCH, _LARGEST_BATCH = 60, 480
_BATCH_WORK = 150_000
_PER_EDIT = 400  # the usual work
_DEAR_PROBE = 2000  # beyond this cost, an edit must first keep passing some cheap cases
_MAX_HELPFUL = 60  # edits that are scored as the next link of a chain
_SECOND_TRIES = 5  # with more steps, for edits that fail in no other way
_PLAINLY_NEEDED = ("syntax", "misspelling", RESPELLING, MISSING_IMPORT)
_MERITS = {"passed": 1.0, "wrong": 0.3, "cut": 0.1, "endless": 0.1, "raised": 0.0}


class Step(NamedTuple):
    """An edit that mends some of the cases."""

    edit: Edit
    promise: float


class Version:
    """The program after the `edits` so far, each of which mended some cases."""

    def __init__(
        self,
        screen: Screen,
        sources: Sources,
        edits: tuple[Edit, ...] = (),
        parsed: Mapping[str, Listing] | None = None,
    ) -> None:
        self.screen, self.sources, self.edits = screen, sources, edits
        self._listings = {
            file: parsed[file] if parsed and parsed[file].text == text else Listing(file, text)
            for file, text in sources.items()
        }
        runs = screen.observe(sources)
        self.outcomes = {case: outcome for case, (outcome, _) in runs.items()}
        self.evidence = Evidence(list(runs.values()))
        self._failing = [case for case, each in self.outcomes.items() if each.verdict != "passed"]
        self.helpful: list[Edit] = []  # the edits so far that mend some cases
        self._misleading: set[int] = set()
        self._stalled: dict[Edit, list[int]] = {}
        self._second_tries = _SECOND_TRIES

    @property
    def listings(self) -> list[Listing]:
        return list(self._listings.values())

    def listing_of(self, file: str) -> Listing:
        return self._listings[file]

    def edited(self, edit: Edit) -> "Version":
        return Version(self.screen, edit.apply(self.sources), (*self.edits, edit), self._listings)

    def batches(self, edits: Iterable[Edit], room: Callable[[], float]) -> Iterator[list[Edit]]:
        """For each batch of the edits in turn, those that pass the whole sample of cases.

        `room` tells how much more work may be done.
        """
        size, remaining = _FIRST_BATCH, iter(edits)
        while probe := self._probe():
            if not (
                batch := list(
                    islice(remaining, min(size, _FIRST_BATCH + max(0, int(room() / _PER_EDIT))))
                )
            ):
                return
            size = min(2 * size, _LARGEST_BATCH)
            if (cost := sum(map(self.screen.cost, probe))) > _DEAR_PROBE:
                batch = self._harmless(batch)
            affordable = int(_BATCH_WORK / cost) + 2
            for start in range(0, len(batch) or 1, affordable):
                yield self._survivors(batch[start : start + affordable], self._probe())

    def confirmed(self, edits: Iterable[Edit], deadline: float) -> Iterator[Edit]:
        """Those of a batch's survivors that pass the whole suite, which is slow to run."""
        known = len(self.screen.sample)
        for count, edit in enumerate(edits):
            if count and self.screen.work >= deadline:
                return
            sources = edit.apply(self.sources)
            if not self._sift([edit], self.screen.sample[known:]) or not _parses(
                sources[edit.file]
            ):
                continue
            if self._ends_given_room(edit) and self.screen.passes_suite(sources):
                yield edit
            else:
                self.helpful.append(edit)

    def _harmless(self, edits: list[Edit]) -> list[Edit]:
        """The edits that still pass a cheap case, and then a few more, that the program passes."""
        passing = [case for case in self.outcomes if case not in self._failing]
        cheap = [case for case in passing if self.screen.cost(case) < _DEAR_PROBE / 4]
        cheap.sort(key=self.screen.cost)
        for cases in cheap[-1:], cheap[-4:-1]:
            tried = zip(edits, self._run(edits, cases), strict=True)
            edits = [edit for edit, outcomes in tried if _passes(outcomes, cases)]
        return edits

    def _probe(self) -> list[int]:
        """The case to try first. If it fails only after other cases, it comes after those."""
        alone = self.screen.by_power(set(self._failing) - self._misleading)
        # A case that was cut may only be one on which the reference is unusually quick.
        alone.sort(key=lambda case: self.outcomes[case].verdict == "cut")
        if alone or not self._failing:
            return alone[:1]
        order = list(self.outcomes)
        return order[: order.index(self._failing[0]) + 1]

    def _run(self, edits: Sequence[Edit], cases: Sequence[int]) -> list[dict[int, Outcome]]:
        return self.screen.run(self.sources, [edit.variant for edit in edits], cases)

    def _survivors(self, batch: list[Edit], probe: list[int]) -> list[Edit]:
        if not batch or not probe:
            return []
        variants = [UNEDITED, *(edit.variant for edit in batch)]
        unedited, *results = self.screen.run(self.sources, variants, probe)
        if _passes(unedited, probe):  # so the program remembers earlier calls
            self._misleading.update(probe if len(self._misleading) < 2 else self._failing)
            if (other := self._probe()) != probe:
                return self._survivors(batch, other)
            self._failing = []  # the failure does not repeat, so no edit can be shown to mend it
            return []
        edits = []
        for edit, outcomes in zip(batch, results, strict=True):
            if _passes(outcomes, probe):
                edits.append(edit)
            elif self._gets_further(edit, probe[-1], outcomes):
                self.helpful.append(edit)
        others = self.screen.by_power(case for case in self.screen.sample if case not in probe)
        passing = [case for case in others if case not in self._failing][-1:]
        few = list(dict.fromkeys(others[:3] + passing))
        if len(edits) * sum(map(self.screen.cost, others)) < 2 * PER_WORKER:
            few = others  # a second worker would cost more than it could save
        return self._sift(self._sift(edits, few), [case for case in others if case not in few])

    def _sift(self, edits: list[Edit], cases: list[int]) -> list[Edit]:
        """The edits that pass these cases, but for a few on which they ran out of steps."""
        survivors = []
        for edit, outcomes in zip(edits, self._run(edits, cases), strict=True):
            lost = [case for case in cases if not _passes(outcomes, [case])]
            stalled = [
                case for case in lost if case in outcomes and outcomes[case].verdict == "cut"
            ]
            if lost == stalled and 3 * len(lost) <= 2 * len(cases) and self._second_tries:
                self._stalled.setdefault(edit, []).extend(stalled)
                lost = []
            self.screen.refutations.update(case for case in lost if case not in stalled)
            if not lost:
                survivors.append(edit)
            elif sum(case not in self._failing for case in lost) <= edit.borrowed:
                self.helpful.append(edit)
        return survivors

    def _ends_given_room(self, edit: Edit) -> bool:
        """A right program may take many times the reference's steps on some cases."""
        if not (cases := self._stalled.get(edit)):
            return True
        if self._second_tries:
            self._second_tries -= 1
            return self.screen.passes_given_room(self.sources, edit.variant, cases[0])
        return False

    def _gets_further(self, edit: Edit, case: int, outcomes: Mapping[int, Outcome]) -> bool:
        """Whether the edit mends a crash, though the case is still lost."""
        old, new = self.outcomes[case], outcomes.get(case)
        if new is None or old.verdict != "raised" or new.error == old.error:
            return False
        is_there = old.raised_at is not None and old.raised_at.line in edit.lines
        is_likely = edit.kind in _PLAINLY_NEEDED or (is_there and edit.rarity < 4)
        return is_likely and new.steps >= old.steps

    def steps(self) -> list[Step]:
        """The edits tried so far that improve the program, the most promising first."""
        cases = self.screen.by_power(self.outcomes)[:12]
        affordable = int(_BATCH_WORK / sum(map(self.screen.cost, cases))) + 2
        edits, self.helpful = self.helpful[: min(_MAX_HELPFUL, affordable)], []
        before = sum(_MERITS[self.outcomes[case].verdict] for case in cases)
        steps: dict[object, Step] = {}
        for edit, outcomes in zip(edits, self._run(edits, cases), strict=True):
            gain = (sum(_MERITS[each.verdict] for each in outcomes.values()) - before) / len(cases)
            gain += 0.2 * (edit.kind in _PLAINLY_NEEDED)
            if gain > 0:  # of the edits with one effect on one line, the likeliest is enough
                effect = edit.lines, *((each.verdict, each.error) for each in outcomes.values())
                steps.setdefault(effect, Step(edit, 12 * gain - edit.rarity))
        return sorted(steps.values(), key=lambda step: -step.promise)


def _passes(outcomes: Mapping[int, Outcome], cases: Iterable[int]) -> bool:
    return all(case in outcomes and outcomes[case].verdict == "passed" for case in cases)


def _parses(text: str) -> bool:
    try:
        parse(text)
    except COMPILE_ERRORS:
        return False
    return True
