"""Choosing the site's problems, all from the practice pool.

Each level has a fixed shelf of draws, and a site's seed only picks among them. So an export can
tell which of its problems any site might show.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..errors import BankError, unknown
from ..generate import generate, named, read_difficulty
from ..kind import Kind
from ..pools import is_fixed, is_practice, is_well_known
from ..problem import Problem
from ..registry import Bank
from ..rng import Rng
from .stand_ins import for_practice

WELL_KNOWN = "well-known"  # named problems are offered as one more level
SHELF = 250  # draws at each level, of which about half are for practice


class ProblemSet(NamedTuple):
    """The problems of one kind at one level: what a browser loads at a time."""

    kind: Kind[Any]
    level: str
    problems: list[Problem]


def choose_kinds(bank: Bank, names: Sequence[str]) -> list[Kind[Any]]:
    """Return the kinds whose name or topic is among `names`, or all if `names` is empty."""
    known = list(dict.fromkeys(name for kind in bank for name in (kind.topic, kind.name)))
    for name in names:
        if name not in known:
            raise BankError(unknown("kind or topic", name, known))
    return [kind for kind in bank if not names or kind.name in names or kind.topic in names]


def practice_sets(kind: Kind[Any], count: int, seed: str = "0") -> Iterator[ProblemSet]:
    """Yield up to `count` different problems at each level, and then the named ones."""
    for level in kind.levels:
        if problems := list(islice(_shelf(kind, level, seed), count)):
            yield ProblemSet(kind, level, problems)
    if problems := [named(kind, name) for name in kind.named()]:
        yield ProblemSet(kind, WELL_KNOWN, problems)


def publishable(kind: Kind[Any], problems: Sequence[Problem]) -> list[int]:
    """Return the indices of the `problems` that some site can show, with any seed and size."""
    candidates = [problem for problem in problems if is_practice(problem)]
    levels = [level for level in kind.levels if any(_is_at(kind, level, p) for p in candidates)]
    shelved = {problem.fingerprint() for level in levels for problem in _shelf(kind, level)}
    return [
        place
        for place, problem in enumerate(problems)
        if problem.fingerprint() in shelved or is_well_known(kind, problem)
    ]


def _is_at(kind: Kind[Any], level: str, problem: Problem) -> bool:
    ranges = read_difficulty(kind, level).ranges
    return all(low <= problem.measures[name] <= high for name, (low, high) in ranges.items())


def _shelf(kind: Kind[Any], level: str, seed: str = "0") -> Iterator[Problem]:
    """Yield each different problem that a site can have at `level`, in an order set by `seed`."""
    if is_fixed(kind):
        return
    seen = set()
    for number in range(SHELF) if seed == "0" else Rng(seed, level).shuffled(range(SHELF)):
        problem = generate(for_practice(kind), f"practice.0.{level}.{number}", level)
        if is_practice(problem) and problem.fingerprint() not in seen:
            seen.add(problem.fingerprint())
            yield problem
