"""Draws examples from a Hypothesis strategy repeatably, and shrinks them by editing its choices.

Each edit is fed back through the strategy, so its bounds, filters and invariants hold. Hypothesis
has no public way to do this. Only this module uses its private parts, and its version is pinned.
"""

import contextlib
import functools
import tempfile
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any
from unittest import mock

from hypothesis import HealthCheck, Phase, configuration, given, seed, settings
from hypothesis.control import BuildContext, current_build_context
from hypothesis.database import choices_from_bytes, choices_to_bytes
from hypothesis.errors import StopTest
from hypothesis.internal.conjecture import providers
from hypothesis.internal.conjecture.choice import choice_from_index, choice_to_index
from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.internal.conjecture.shrinker import sort_key
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

# The work for one call is counted, not timed, so that feedback is the same on every machine.
MOST_REPLAYS = 120
MOST_CHOICES = 6000

Choices = tuple[Any, ...]


class _Enough(BaseException):
    """Ends the draw. Hypothesis would take an `Exception` for a failing test."""


@functools.cache
def sample_with_recipes(
    strategy: SearchStrategy[Any], count: int, seed_text: str
) -> list[tuple[Any, str]]:
    """Return each example with the random choices behind it. Questions may share these samples."""
    drawn: list[tuple[Any, str]] = []

    @seed(seed_text)
    @settings(
        max_examples=3 * count,  # Hypothesis often repeats itself
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def keep(example: Any) -> None:
        if example not in (earlier for earlier, _ in drawn):
            drawn.append((example, choices_to_bytes(current_build_context().data.choices).hex()))
        if len(drawn) == count:
            raise _Enough

    # Hypothesis mixes in constants from whichever local modules are loaded, and leaves a cache
    # in the current folder. Neither may depend on where or how the command was run.
    with contextlib.suppress(_Enough), contextlib.ExitStack() as stack:
        configuration.set_hypothesis_home_dir(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.callback(configuration.set_hypothesis_home_dir, None)
        stack.enter_context(mock.patch.object(providers, "_get_local_constants", Constants))
        providers.CONSTANTS_CACHE.cache.clear()
        keep()
    return drawn


def simpler_examples(strategy: SearchStrategy[Any], recipe: str) -> Iterator[tuple[Any, str]]:
    """Examples that are simpler than the one that `recipe` draws, each with its own recipe."""
    if not (original := _replay(strategy, tuple(choices_from_bytes(bytes.fromhex(recipe)) or ()))):
        return
    data = original[1]
    families = zip_longest(_cuts(data), _lowerings(data), _hoists(data), _shortenings(data))
    tried, spent, complexity = {data.choices}, 0, sort_key(data.nodes)
    for edit in chain.from_iterable(families):
        if len(tried) > MOST_REPLAYS or spent > MOST_CHOICES:
            return
        if edit is not None and edit not in tried:
            tried.add(edit)
            spent += len(edit)
            if (drawn := _replay(strategy, edit)) and sort_key(drawn[1].nodes) < complexity:
                yield drawn[0], choices_to_bytes(drawn[1].choices).hex()


def _replay(strategy: SearchStrategy[Any], choices: Choices) -> tuple[Any, ConjectureData] | None:
    data = ConjectureData(random=None, prefix=choices, suffix_limit=20, suffix="simplest")
    try:
        with BuildContext(data, wrapped_test=_replay):
            example = data.draw(strategy)
    except (StopTest, Exception):  # the strategy rejects these choices, in one way or another
        return None
    data.freeze()
    return example, data


def _parts(data: ConjectureData) -> list[tuple[int, int]]:
    """Return the range of each sampled part, and of each half of a long list, longest first."""
    places = {(span.start, span.end) for span in data.spans}
    for span in data.spans:
        if len(parts := span.children) > 3:
            middle = parts[len(parts) // 2].start
            places |= {(span.start, middle), (middle, parts[-1].start)}
    return sorted((at for at in places if at[0] < at[1]), key=lambda at: (at[0] - at[1], at[0]))


def _cuts(data: ConjectureData) -> Iterator[Choices]:
    return (data.choices[:start] + data.choices[end:] for start, end in _parts(data))


def _hoists(data: ConjectureData) -> Iterator[Choices]:
    """Shrink by replacing a part with a part of the same type inside it, such as a subtree."""
    choices = data.choices
    for inner in data.spans:
        outer = inner
        while outer.parent is not None:
            outer = data.spans[outer.parent]
            if outer.label == inner.label:
                kept = choices[inner.start : inner.end]
                yield choices[: outer.start] + kept + choices[outer.end :]


def _lowerings(data: ConjectureData) -> Iterator[Choices]:
    """Shrink by moving all numbers, and then each choice alone, towards the simplest value."""
    choices, nodes = data.choices, data.nodes
    ranks = [choice_to_index(node.value, node.constraints) for node in nodes]

    def lowered(at: int, rank: int) -> Any:
        return choice_from_index(rank, nodes[at].type, nodes[at].constraints)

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


def _shortenings(data: ConjectureData) -> Iterator[Choices]:
    """Shrink by cutting out a part, and taking one from an earlier number that may be its count."""
    choices = data.choices
    counts = [at for at, choice in enumerate(choices) if type(choice) is int and choice > 0][:2]
    for start, end in _parts(data):
        for at in counts:
            if at < start:
                fewer = int(choices[at]) - 1
                yield (*choices[:at], fewer, *choices[at + 1 : start], *choices[end:])
