"""Smaller cases for any strategy, made by editing the choices that it drew.

Each edit is fed back through the strategy, so a smaller case is always one that it could have
drawn: its bounds, filters and invariants hold.
"""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from hypothesis.strategies import SearchStrategy

from .hypothesis_internals import Choices, Draw, from_recipe, replay, to_recipe

# The work for one call is counted, not timed, so that feedback is the same on every machine.
MOST_REPLAYS = 120
MOST_CHOICES = 6000


def simpler_examples(strategy: SearchStrategy[Any], recipe: str) -> Iterator[tuple[Any, str]]:
    """Examples that are simpler than the one that `recipe` draws, each with its own recipe."""
    if not (draw := replay(strategy, from_recipe(recipe))):
        return
    families = zip_longest(_cuts(draw), _lowerings(draw), _hoists(draw), _shortenings(draw))
    tried, spent, complexity = {draw.data.choices}, 0, draw.complexity()
    for edit in chain.from_iterable(families):
        if len(tried) > MOST_REPLAYS or spent > MOST_CHOICES:
            return
        if edit is not None and edit not in tried:
            tried.add(edit)
            spent += len(edit)
            if (edited := replay(strategy, edit)) and edited.complexity() < complexity:
                yield edited.example, to_recipe(edited.data.choices)


def _parts(draw: Draw) -> list[tuple[int, int]]:
    """Where each drawn part, and each half of a run of like parts, lies. Longest first."""
    places = {(span.start, span.end) for span in draw.data.spans}
    for span in draw.data.spans:
        if len(parts := span.children) > 3:
            middle = parts[len(parts) // 2].start
            places |= {(span.start, middle), (middle, parts[-1].start)}
    return sorted((at for at in places if at[0] < at[1]), key=lambda at: (at[0] - at[1], at[0]))


def _cuts(draw: Draw) -> Iterator[Choices]:
    choices = draw.data.choices
    return (choices[:start] + choices[end:] for start, end in _parts(draw))


def _hoists(draw: Draw) -> Iterator[Choices]:
    """A part in place of one like it that holds it: a subtree for its tree."""
    choices = draw.data.choices
    for inner in draw.data.spans:
        outer = inner
        while outer.parent is not None:
            outer = draw.data.spans[outer.parent]
            if outer.label == inner.label:
                kept = choices[inner.start : inner.end]
                yield choices[: outer.start] + kept + choices[outer.end :]


def _lowerings(draw: Draw) -> Iterator[Choices]:
    """All numbers at once, then each choice alone, moved towards its simplest value."""
    choices, nodes = draw.data.choices, draw.data.nodes
    ranks, lowered = draw.ranks(), draw.choice_of_rank

    def each(lower: Any) -> Iterator[Choices]:
        for at, rank in enumerate(ranks):
            if 0 <= lower(rank) < rank and not nodes[at].was_forced:
                yield (*choices[:at], lowered(at, lower(rank)), *choices[at + 1 :])

    order = {rank: place for place, rank in enumerate(sorted(set(ranks)))}
    for lower in (order.__getitem__, lambda rank: rank // 2):
        yield tuple(
            lowered(at, lower(rank)) if nodes[at].type in ("integer", "float") else choices[at]
            for at, rank in enumerate(ranks)
        )
    yield from each(lambda rank: 0)
    for at, text in enumerate(choices):
        if isinstance(text, str | bytes):
            halves = [text[: len(text) // 2], text[len(text) // 2 :]]
            for part in (*halves, *(text[:n] + text[n + 1 :] for n in range(len(text)))):  # type: ignore[operator]
                yield (*choices[:at], part, *choices[at + 1 :])
    for lower in (lambda r: 1, lambda r: r // 2, lambda r: r - 2, lambda r: r - 1):
        yield from each(lower)


def _shortenings(draw: Draw) -> Iterator[Choices]:
    """A cut, with one taken from an earlier number that may have counted what was cut."""
    choices = draw.data.choices
    counts = [at for at, choice in enumerate(choices) if type(choice) is int and choice > 0][:2]
    for start, end in _parts(draw):
        for at in counts:
            if at < start:
                yield (
                    *choices[:at],
                    int(choices[at]) - 1,
                    *choices[at + 1 : start],
                    *choices[end:],
                )
