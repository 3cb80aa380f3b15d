"""Turns the ink in a box's spots into the answer that a marker would type, or into a doubt."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

from problem_bank.paper.layout import ID, NONE, Spot

from .store import Ink, Style

HABIT = 3  # marks of one style that show how a student marks
WRITTEN = "This is written by hand."
_DOUBTS = {
    "writing": WRITTEN,
    "faint": "A mark is faint, or was rubbed out.",
    "unclear": "A mark is not plain. It may be crossed out.",
    "hidden": "A part of it cannot be seen on the scan.",
}

Inked = Sequence[tuple[Spot, Ink | None]]


class Reading(NamedTuple):
    text: str = ""  # empty if the box was left blank
    doubt: str = ""


def usual_style(inks: Iterable[Ink], asked: Style) -> Ink:
    """Return how a student marks. One student's cross is an answer, and another's takes it back."""
    counts = Counter(ink for ink in inks if ink in get_args(Style))
    style, count = counts.most_common(1)[0] if counts else (asked, 0)
    return style if count >= HABIT and count > 2 * counts[asked] else asked


def read_box(spots: Inked, style: Ink) -> Reading:
    """Read one box, in which only marks of the given style count as certain."""
    marked = [spot for spot, ink in spots if ink]
    for _, ink in spots:
        if ink and ink != style:
            return Reading(doubt=_DOUBTS.get(ink, "A mark is unlike this student's other marks."))
    if not marked:
        return Reading()
    values = [spot.value for spot in marked]
    if marked[0].box == ID:
        return _student_id(marked)
    if marked[0].kind in ("digit", "sign"):
        return _number(marked, [spot.place for spot, _ in spots])
    if len(values) > 1 and (marked[0].kind == "one" or NONE in values):
        return Reading(doubt="It has marks that cannot stand together.")
    return Reading(", ".join(values))


def _student_id(marked: list[Spot]) -> Reading:
    digits = _digits(marked)
    if digits is None:
        return Reading(doubt="A column of the grid has two marks, or was skipped.")
    return Reading("".join(digits[place] for place in sorted(digits)))


def _number(marked: list[Spot], places: list[int]) -> Reading:
    signs = "".join(spot.value for spot in marked if spot.kind == "sign")
    digits = _digits([spot for spot in marked if spot.kind == "digit"])
    if "inf" in signs and digits == {}:
        return Reading(signs)
    # Zeros may be left out at either end. A 7 only in the row of tens may mean 7 or 70.
    if "inf" in signs or not digits or min(digits) > 0 or max(digits) < -1:
        return Reading(doubt="The grid does not hold one whole number.")
    whole = "".join(digits.get(place, "0") for place in range(max(places), -1, -1))
    decimals = "".join(digits[place] for place in range(-1, min(digits) - 1, -1))
    return Reading(f"{signs}{int(whole)}.{decimals}".removesuffix("."))


def _digits(marked: list[Spot]) -> dict[int, str] | None:
    """Return the digit in each place, unless a place has two or there is a gap."""
    digits = {spot.place: spot.value for spot in marked}
    has_gap = bool(digits) and max(digits) - min(digits) >= len(digits)
    return None if has_gap or len(digits) < len(marked) else digits
