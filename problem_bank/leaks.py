"""Whether a kind's problems give marks away to a blind guess, on paper or in a platform's lists."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from .exports.inputs import Pick, blanks
from .generate import generate
from .guessing import Box, Guess, Guesser
from .kind import Kind
from .parts import Choice, Table, shares
from .pools import is_practice
from .problem import Problem

DRAWS = 200  # of which about half are learnt from, and half are guessed
LEAST_CHANCE = 1 / 4
PAPER_MARGIN = 0.05  # how far above chance a whole problem may be guessed
BOX_MARGIN = 1 / 3  # and one box, as a share of the way from chance to certainty
ERRORS = 2.5  # standard errors by which a margin must be passed, so that luck fails no kind
FEWEST = 20  # papers that must have a box before it is judged alone


def paper_boxes(problem: Problem) -> list[Box]:
    """Return the boxes as on paper, in written questions and on the practice site."""
    rows = sum(len(part.rows) for part in problem.parts if isinstance(part, Table))
    return [
        Box(cell, part.id, place, len(cells), rows, points / (problem.points or 1))
        for part in problem.parts
        for cells in [shares(part)]
        for place, (cell, points) in enumerate(cells)
    ]


def list_boxes(problem: Problem) -> list[Box]:
    """Return the boxes as Canvas has them, as lists of equal weight. Others use a subset."""
    lists, boxes = blanks(problem, picks_only=True), []
    for box in paper_boxes(problem):
        pick = lists[box.cell.id].input
        assert isinstance(pick, Pick)
        key = next(option.text for option in pick.options if option.right)
        cell = Choice(box.cell.id, "", key, tuple(dict.fromkeys(o.text for o in pick.options)))
        boxes.append(replace(box, cell=cell, weight=1 / len(lists)))
    return boxes


FORMS: dict[str, Callable[[Problem], list[Box]]] = {"on paper": paper_boxes, "in lists": list_boxes}


def chance(box: Box) -> float:
    """Return what a random choice earns. Any other box counts as a choice of one in four."""
    return max(box.at_random, LEAST_CHANCE)


class Attempt(NamedTuple):
    box: Box
    guess: Guess | None
    credit: float


@dataclass(frozen=True)
class BlindScore:
    """The guesser's attempts at the boxes of each paper that it had not seen."""

    papers: list[list[Attempt]]

    @property
    def score(self) -> float:
        """Return the share of the points that guessing earns."""
        return fmean(sum(a.credit * a.box.weight for a in paper) for paper in self.papers)

    @property
    def chance(self) -> float:
        return fmean(sum(chance(a.box) * a.box.weight for a in paper) for paper in self.papers)

    def leaks(self) -> list[str]:
        """Describe the whole problem, and each box, if guessing earns too much on it."""
        gains = [sum((a.credit - chance(a.box)) * a.box.weight for a in p) for p in self.papers]
        whole = f"Guessing earns {self.score:.0%} of the points, and chance is {self.chance:.0%}."
        return [whole] * _clearly_above(gains, PAPER_MARGIN) + list(self._box_leaks())

    def _box_leaks(self) -> Iterator[str]:
        by_label = defaultdict(list)
        for attempt in (attempt for paper in self.papers for attempt in paper):
            box = attempt.box
            by_label[box.label].append(attempt)
            if box.place == box.boxes - 1 > 0:
                by_label[f"the last box of {box.part}"].append(attempt)
        for label, attempts in by_label.items():
            gains = [a.credit - chance(a.box) - BOX_MARGIN * (1 - chance(a.box)) for a in attempts]
            if len(attempts) >= FEWEST and _clearly_above(gains, 0):
                guess = Counter(a.guess for a in attempts).most_common(1)[0][0]
                earned = fmean(a.credit for a in attempts)
                expected = fmean(chance(a.box) for a in attempts)
                yield f"In {label}, “{guess}” earns {earned:.0%}, and chance is {expected:.0%}."


def _clearly_above(values: Sequence[float], limit: float) -> bool:
    error = pstdev(values) / sqrt(len(values))
    return len(values) > 2 and fmean(values) - ERRORS * error > limit


def blind_scores(
    kind: Kind[Any], difficulty: str, draws: int = DRAWS, seed: str = "blind"
) -> dict[str, BlindScore]:
    """Measure how well a kind's exam problems can be guessed from its practice problems."""
    drawn = (generate(kind, f"{seed}.{number}", difficulty) for number in range(draws))
    problems = list({problem.fingerprint(): problem for problem in drawn}.values())
    # A kind with very few problems may have none in one of the pools.
    studied = [problem for problem in problems if is_practice(problem)] or problems
    guessed = [problem for problem in problems if not is_practice(problem)] or problems
    scores = {}
    for form, boxes_of in FORMS.items():
        guesser = Guesser(box for problem in studied for box in boxes_of(problem))
        attempts = [[_attempt(guesser, box) for box in boxes_of(p)] for p in guessed]
        scores[form] = BlindScore(attempts)
    return scores


def _attempt(guesser: Guesser, box: Box) -> Attempt:
    guess = guesser.guess(box)
    return Attempt(box, guess, box.credit(guess) if guess else 0)
