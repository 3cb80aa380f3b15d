"""What the browser marks by: answers worked out here, which it has only to look up.

A pattern is `[low, high]` for a number, and otherwise the list of options itself.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from ..follow import Answer, Answers, Carry, Lookup
from ..marking import follow_through
from ..notation import exact
from ..parts import AnyField, Choice, Number, Order, fields_of
from ..problem import Problem

Pattern = list[float] | list[str]

SEPARATORS = ",. '_"


def field_keys(problem: Problem) -> list[dict[str, Any]]:
    """An entry for each field, in order. Entries refer to each other by position."""
    cells = {cell.id: cell for cell in problem.fields}
    places = {name: place for place, name in enumerate(cells)}
    return [
        {
            "id": cell.id,
            "part": number,
            "type": cell.type,
            "prompt": cell.prompt,
            "key": _value(cell, cell.key),
            "accepted": [_pattern(cell, answer) for answer in cell.accepted],
            "mistakes": [[slug, _pattern(cell, answer)] for slug, answer in cell.mistakes.items()],
            "sources": [places[name] for name in _sources(cell)],
            "carried": list(_consequences(cell, cells)),
        }
        | _details(cell)
        for number, part in enumerate(problem.parts)
        for cell in fields_of(part)
    ]


def _details(cell: AnyField) -> dict[str, Any]:
    if isinstance(cell, Number):
        return {"thousands": [s for s in SEPARATORS if cell.parse(f"1{s}250") == "1250"]}
    # A reason is given if its option is, or is not, in the answer.
    reasons = [
        [option, True, why]
        if isinstance(cell, Choice)
        else [option, option not in cell.key, f"{option}: {why}"]
        for option, why in cell.reasons.items()
        if not isinstance(cell, Order)
    ]
    return {"options": cell.options, "reasons": reasons}


def _value(cell: AnyField, answer: Answer) -> float | list[str]:
    return float(exact(str(answer))) if isinstance(cell, Number) else _listed(answer)


def _listed(answer: Answer) -> list[str]:
    return [answer] if isinstance(answer, str) else list(answer)


def _pattern(cell: AnyField, answer: Answer) -> Pattern:
    if not isinstance(cell, Number):
        return _listed(answer)
    middle = exact(str(answer))
    # The field is asked how far off it allows, so that its rule stays in one place.
    widths = map(exact, (0, 0.01, cell.tolerance))
    slack = max(width for width in widths if cell.same(str(middle + width), answer))
    return [float(middle - slack), float(middle + slack)]


def _sources(cell: AnyField) -> list[str]:
    return list(dict.fromkeys(cell.follow.sources())) if cell.follow else []


def _consequences(cell: AnyField, cells: dict[str, AnyField]) -> Iterator[list[Any]]:
    """Foreseeable answers to the field's sources, each with the answers that follow from them."""
    sources = [cells[name] for name in _sources(cell)]
    keys = {source.id: source.key for source in sources} | {cell.id: cell.key}
    for answers in dict.fromkeys(_foreseen(cell, sources)):
        given: Answers = keys | {s.id: answer for s, answer in zip(sources, answers, strict=True)}
        if carried := [a for a in follow_through(cell, given, keys) if a not in cell.accepted]:
            yield [list(map(_value, sources, answers)), [_pattern(cell, a) for a in carried]]


def _foreseen(cell: AnyField, sources: list[AnyField]) -> Iterator[tuple[Answer, ...]]:
    """Answers to `sources`: the keys and each misconception's, rounded or not, and listed slips."""
    for slug in dict.fromkeys(["", *(slug for source in sources for slug in source.mistakes)]):
        answers = tuple(source.mistakes.get(slug, source.key) for source in sources)
        yield answers
        yield tuple(map(_rounded, sources, answers))
    for varied in sources:
        for answer in varied.options if isinstance(varied, Choice) else varied.also:
            yield tuple(answer if source is varied else source.key for source in sources)
    if isinstance(cell.follow, Lookup | Carry):
        yield from ((earlier,) for earlier, _ in cell.follow.cases)


def _rounded(cell: AnyField, answer: Answer) -> Answer:
    """To two places, with halves rounded away from zero as people do."""
    if not (isinstance(cell, Number) and "/" in answer):
        return answer
    number = Fraction(str(answer))
    return str(Fraction(int(100 * number + Fraction(1 if number > 0 else -1, 2)), 100))
