"""Finds the columns that hold a whole question's mark: `Q3`, or those of Gradescope's export."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from autograder.common.errors import UsageError

_POINTS = r"(\d{1,7}(?:[.,]\d+)?)"
_NUMBER = r"(?:q|question)[ _.]?(\d{1,3})"
_PLAIN = re.compile(rf"{_NUMBER}(?: ?[(\[/]+ ?{_POINTS} ?(?:pts?|points?|marks?)?[)\]]?)?", re.I)
# As in "2.1: Admissibility (1.5 pts)".
_GRADESCOPE = re.compile(rf"(\d{{1,3}})(?:\.\d+)*: ?(.*?) ?\({_POINTS} pts?\)", re.I | re.S)
_TITLED = re.compile(rf"{_NUMBER}(?!\d)", re.I)


class _Column(NamedTuple):
    place: int
    points: float | None  # if its heading gives them


def is_score_heading(heading: str) -> bool:
    return bool(_PLAIN.fullmatch(heading) or _GRADESCOPE.fullmatch(heading))


def score_columns(path: Path, header: list[str], points: Sequence[float]) -> dict[int, list[int]]:
    """By a question's number, the columns that add up to its mark. `points` are the exam's."""
    columns = _gradescope_columns(path, header, len(points))
    for place, heading in enumerate(header):
        if match := _PLAIN.fullmatch(heading):
            if (number := int(match[1])) in columns:
                raise UsageError(f"{path} has two columns for Q{number}.")
            columns[number] = [_Column(place, _amount(match[2]) if match[2] else None)]
    for number, own in columns.items():
        if not 1 <= number <= len(points):
            raise UsageError(f"{path} has a column Q{number}, but this exam has no such question.")
        stated, most = [c.points for c in own if c.points is not None], points[number - 1]
        if stated and abs(sum(stated) - most) > 0.005 * len(stated):
            raise UsageError(
                f"{path} marks Q{number} out of {sum(stated):g}, but it is worth {most:g} in this "
                "exam. Give it the same points in both."
            )
    return {number: [column.place for column in own] for number, own in columns.items()}


def _gradescope_columns(path: Path, header: list[str], count: int) -> dict[int, list[_Column]]:
    """Find each question's columns in Gradescope's scores, which may omit or renumber questions."""
    found = [(place, m) for place, m in enumerate(map(_GRADESCOPE.fullmatch, header)) if m]
    found = [(place, match) for place, match in found if _amount(match[3])]  # not a pledge, say
    titles = [_TITLED.match(match[2]) for _, match in found]
    outline = sorted({int(match[1]) for _, match in found})
    if not all(titles) and len(outline) != count:
        raise UsageError(
            f"{path} has marks for {len(outline)} questions, but the exam has {count}. Start each "
            "title in Gradescope with the question's number on the paper, as in Q3."
        )
    columns = defaultdict(list)
    for (place, match), title in zip(found, titles, strict=True):
        number = int(title[1]) if title else outline.index(int(match[1])) + 1
        columns[number].append(_Column(place, _amount(match[3])))
    return dict(columns)


def _amount(text: str) -> float:
    return float(text.replace(",", "."))
