"""Each field as an input that no spelling, spacing or order can make a right answer fail."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from ..follow import Answer
from ..notation import decimal_places, show_decimal
from ..parts import AnyField, Choice, Essay, Number, Part, Selection, Ticks, fields_of, shares
from ..problem import Problem
from ..rng import Rng
from .lists import listed_answers

NONE = "none of these"


class Option(NamedTuple):
    text: str
    right: bool


@dataclass(frozen=True)
class Pick:
    """One of a list, of which exactly one is right."""

    options: list[Option]


@dataclass(frozen=True)
class Boxes:
    """Tick boxes, of which the last is "none of these". At least one is right, and one wrong."""

    options: list[Option]

    @property
    def rivals(self) -> int:
        """Count the wrong boxes, without "none of these", which a guesser would not tick."""
        return sum(not option.right for option in self.options[:-1])


@dataclass(frozen=True)
class Entry:
    """A typed decimal."""

    value: str
    tolerance: str


class Blank(NamedTuple):
    name: str  # plain enough for any platform
    input: Pick | Boxes | Entry
    weight: int  # whole, as platforms require; in proportion to the field's points


def blanks(problem: Problem, *, picks_only: bool = False) -> dict[str, Blank]:
    """Return the input for each field that a platform can mark, by the field's id."""
    found: dict[str, Blank] = {}
    weights = iter(_weights(problem))
    for part in problem.parts:
        for cell in fields_of(part):
            if isinstance(cell, Essay):
                continue
            if problem.markdown and isinstance(cell, Selection):
                cell = replace(cell, texts={})  # a list cannot show a formula, so the stem does
            rng = Rng(problem.fingerprint(), cell.id)
            natural = None if picks_only else _natural(cell, part)
            name = f"b{len(found) + 1}"
            found[cell.id] = Blank(name, natural or _pick(cell, part, rng), next(weights))
    return found


def _weights(problem: Problem) -> list[int]:
    """Return whole weights for the fields, in proportion to their points.

    They add up to the problem's points if that is possible, and are otherwise as small as can be.
    """
    points = [p / (problem.points or 1) for part in problem.parts for _, p in shares(part)]
    fractions = [Fraction(share).limit_denominator(100_000) for share in points]
    scale = math.lcm(*(share.denominator for share in fractions))
    times, rest = divmod(round(problem.points, 6), scale)
    return [int(share * scale) * (int(times) if times and not rest else 1) for share in fractions]


def _natural(cell: AnyField, part: Part) -> Entry | Boxes | None:
    if cell.also:
        return None
    if isinstance(cell, Number) and not _may_be_infinite(part):
        # Half a unit lets an exact key be typed to the three places or figures that are asked for.
        places = decimal_places(cell.key) + 1
        tolerance = max(cell.tolerance, 0.5 / 10**places)
        return Entry(show_decimal(cell.key, places + 3), show_decimal(tolerance, places + 3))
    if isinstance(cell, Ticks) and cell.partial:
        boxes = [Option(_label(cell, name), name in cell.key) for name in cell.options]
        return Boxes([*boxes, Option(NONE, not cell.key)])
    return None


def _may_be_infinite(part: Part) -> bool:
    """Return whether any key in the part is infinite.

    All its numbers are then offered as lists. Otherwise a list would show which keys are infinite.
    """
    return any(isinstance(cell, Number) and "inf" in cell.key for cell in fields_of(part))


def _pick(cell: AnyField, part: Part, rng: Rng) -> Pick:
    """Return a list with exactly one right answer, since a Canvas list can have no more."""
    if isinstance(cell, Number) and _may_be_infinite(part):
        keys = [other.key for other in fields_of(part) if isinstance(other, Number)]
        others = [*keys, "inf", "-inf", *cell.mistakes.values()]
        wrong = {cell.show(answer): answer for answer in others if not cell.is_right(answer)}
        answers = rng.shuffled([cell.key, *wrong.values()])
    else:
        answers = listed_answers(cell, rng)
    options = [Option(_shown(cell, answer), cell.is_right(answer)) for answer in answers]
    # Moodle refuses a list of one, which is what a tie between all the options leaves.
    return Pick(options if len(options) > 1 else [*options, Option(NONE, False)])


def _shown(cell: AnyField, answer: Answer) -> str:
    if isinstance(cell, Choice):
        return _label(cell, str(answer))
    return cell.show(answer) if answer else "none"


def _label(cell: Selection, option: str) -> str:
    return f"{option}) {cell.texts[option]}" if option in cell.texts else option
