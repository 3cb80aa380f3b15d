"""What an assignment's hidden side imports, to say where its cases come from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from autograder.portable.attempt import Harness
from autograder.portable.equality import TOLERANCE
from autograder.portable.paper import Drawing, draw_call
from autograder.portable.run import Run

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class Named(NamedTuple):
    """A case with a name that feedback will show. Allowed wherever a case is."""

    name: str
    value: Any


@dataclass(frozen=True)
class Cases:
    """A group of cases, each plain data. Tests choose groups by name.

    `examples` go into the kit; `hidden_examples` do not. `public` and `hidden` say how many to
    draw from `strategy`: the first from a fixed seed, the second from the course's secret.
    """

    group: str
    strategy: "SearchStrategy[Any] | None" = None
    public: int = 0
    hidden: int = 100
    examples: Sequence[Any] = ()
    hidden_examples: Sequence[Any] = ()


@dataclass(frozen=True)
class Mistake:
    """A known mistake. The hint must give no solution.

    `variants` are faulty functions that make it, in as many styles as behave differently.
    A mistake that a check names directly, with `Failure(mistake=slug)`, needs none.
    """

    slug: str
    title: str
    hint: str
    variants: Sequence[Callable[..., Any]] = ()


@dataclass(frozen=True)
class Question:
    """How one question is tried. Every part is optional.

    `prepare` finishes each case for this question, or returns None to leave it out.
    `key` computes, from a prepared case, the plain data that checks read as `run.key`;
    by default, the reference's answer. `shrink` yields slightly smaller cases, best first; by
    default, simpler ones are drawn from the strategy that drew the case. `tolerance` is how far
    a number may be from the key's, on a line that has no check of its own.

    For an inherited question, `cases` and `mistakes` are added to the parent's, and any other
    part that is given replaces the parent's.
    """

    name: str
    cases: Sequence[Cases] = ()
    harness: Harness | None = None
    prepare: Callable[[Any], Any] = lambda case: case
    key: Callable[[Any], Any] | None = None
    size: Callable[[Any], int] = lambda case: len(repr(case))
    shrink: Callable[[Any], Iterable[Any]] | None = None
    draw: Callable[[Run, Run], Drawing] = draw_call
    mistakes: Sequence[Mistake] = ()
    tolerance: float = TOLERANCE


def random_cases(
    build: Callable[..., Any],
    *arguments: Any,
    rngs: "SearchStrategy[Random] | None" = None,
    **options: Any,
) -> "SearchStrategy[Any]":
    """Return a strategy that makes each case by calling `build(rng, *arguments, **options)`.

    Hypothesis supplies only the seed of `rng`, so `build` alone decides how likely each case is.
    `rngs` replaces the usual strategy for seeded generators.
    """
    from hypothesis.strategies import randoms  # Hypothesis is slow to import

    rngs = randoms(use_true_random=True) if rngs is None else rngs
    return rngs.map(lambda rng: build(rng, *arguments, **options))


def variants(function: Callable[..., Any], **options: Any) -> list[Callable[..., Any]]:
    """Return `function` with each combination of the options. A list gives several values.

    For example, `variants(search, limit=3, backwards=[False, True])` is two functions.
    """
    values = [value if isinstance(value, list) else [value] for value in options.values()]
    return [partial(function, **dict(zip(options, row, strict=True))) for row in product(*values)]
