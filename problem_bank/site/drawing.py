"""Choosing the site's problems, all from the practice pool."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..errors import BankError, unknown
from ..generate import generate, named
from ..kind import Kind
from ..pools import is_practice
from ..problem import Problem
from ..registry import Bank

WELL_KNOWN = "well-known"  # named problems are offered as one more level
PATIENCE = 24  # fruitless draws in a row, before a level is taken to have run out


class ProblemSet(NamedTuple):
    """The problems of one kind at one level: what a browser loads at a time."""

    kind: Kind[Any]
    level: str
    problems: list[Problem]


def choose_kinds(bank: Bank, names: Sequence[str]) -> list[Kind[Any]]:
    """The kinds that have one of `names` as their name or topic, or all if there are none."""
    known = list(dict.fromkeys(name for kind in bank for name in (kind.topic, kind.name)))
    for name in names:
        if name not in known:
            raise BankError(unknown("kind or topic", name, known))
    return [kind for kind in bank if not names or kind.name in names or kind.topic in names]


def practice_sets(kind: Kind[Any], count: int, seed: str = "0") -> Iterator[ProblemSet]:
    """Up to `count` different problems at each level, and then the named ones."""
    for level in kind.levels:
        if problems := _draw(kind, level, count, seed):
            yield ProblemSet(kind, level, problems)
    if problems := [named(kind, name) for name in kind.named()]:
        yield ProblemSet(kind, WELL_KNOWN, problems)


def _draw(kind: Kind[Any], level: str, count: int, seed: str) -> list[Problem]:
    found: dict[str, Problem] = {}
    number = fruitless = 0
    while len(found) < count and fruitless < PATIENCE:
        problem = generate(kind, f"practice.{seed}.{level}.{number}", level)
        number, fruitless = number + 1, fruitless + 1
        if is_practice(problem) and found.setdefault(problem.fingerprint(), problem) is problem:
            fruitless = 0
    return list(found.values())
