"""How each question and part behaved, over the students who have a final mark."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import correlation, fmean, pvariance

from .marking import Box, Marked, earned


@dataclass(frozen=True)
class Item:
    number: int  # of the question
    label: str  # 3 for a question, 3a for a part
    students: int
    points: float
    mean: float
    facility: float  # the mean share of its points
    discrimination: float | None  # its correlation with the rest of the paper
    blank: float  # the share of students who left all of it blank
    mistakes: list[tuple[str, int]]  # the commonest first


def items(graded: Sequence[Marked]) -> list[Item]:
    """Each question, followed by its parts."""
    attempts: dict[tuple[int, int, str], list[tuple[list[Box], float]]] = defaultdict(list)
    for marked in graded:
        total = marked.so_far
        for number, boxes in enumerate(marked.questions, 1):
            attempts[number, 0, str(number)].append((list(boxes), total))
            for part in dict.fromkeys(box.part for box in boxes if not box.is_whole_question):
                own = [box for box in boxes if box.part == part]
                attempts[number, len(part), part].append((own, total))
    return [_item(key[0], key[-1], attempts[key]) for key in sorted(attempts)]


def reliability(graded: Sequence[Marked]) -> float | None:
    """Cronbach's alpha, over the questions."""
    rows = [list(map(earned, marked.questions)) for marked in graded]
    count = len(rows[0]) if rows else 0
    if count < 2 or not (spread := pvariance(round(sum(row), 4) for row in rows)):
        return None
    return count / (count - 1) * (1 - sum(map(pvariance, zip(*rows, strict=True))) / spread)


def by_version(graded: Sequence[Marked]) -> dict[str, list[float]]:
    """The totals of those who sat each version."""
    totals = defaultdict(list)
    for marked in graded:
        if (paper := marked.script.paper) and paper.seat.version:
            totals[paper.seat.version].append(marked.so_far)
    return dict(sorted(totals.items()))


def _item(number: int, label: str, attempts: list[tuple[list[Box], float]]) -> Item:
    answers = [boxes for boxes, _ in attempts]
    scores = list(map(earned, answers))
    rest = [round(total - earned(boxes), 4) for boxes, total in attempts]
    points = fmean(sum(box.mark.max_score for box in boxes) for boxes in answers)
    named = (dict.fromkeys(box.mark.mistake for box in boxes) for boxes in answers)
    return Item(
        number,
        label,
        len(attempts),
        points,
        fmean(scores),
        fmean(scores) / points if points else 0,
        _correlation(scores, rest),
        fmean(all(box.mark.verdict == "blank" for box in boxes) for boxes in answers),
        Counter(slug for slugs in named for slug in slugs if slug).most_common(),
    )


def _correlation(scores: list[float], rest: list[float]) -> float | None:
    """Return the correlation, or None if either list has the same value for everyone."""
    return correlation(scores, rest) if len(set(scores)) > 1 < len(set(rest)) else None
