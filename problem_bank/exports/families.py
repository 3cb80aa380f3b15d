"""Choosing what to export: families of variants, none of them on a practice site."""

from typing import Any, NamedTuple

from ..generate import variants
from ..kind import Kind
from ..pools import Gist, exam_problem, gist
from ..problem import Problem
from ..site.choosing import publishable


class Family(NamedTuple):
    problems: list[Problem]
    replaced: int = 0  # how many differ from the seed's own variants


def seed_family(kind: Kind[Any], seed: str, count: int, difficulty: str) -> Family:
    """Return the seed's variants. Any that a practice site can show is replaced by another."""
    problems = list(variants(kind, seed, count, difficulty))
    public = publishable(kind, problems)
    used = set(map(gist, problems))
    for place in public:
        problems[place] = _fresh(kind, f"{seed}.{place}", difficulty, used)
    return Family(problems, len(public))


def exam_family(kind: Kind[Any], seed: str, count: int, difficulty: str) -> Family:
    used: set[Gist] = set()
    return Family([_fresh(kind, f"{seed}.{place}", difficulty, used) for place in range(count)])


def scaled(families: list[list[Problem]], total: float) -> list[list[Problem]]:
    """Scale the families' points so that they add up to `total`."""
    scale = total / sum(family[0].points for family in families)
    return [[problem.worth(family[0].points * scale) for problem in family] for family in families]


def _fresh(kind: Kind[Any], seed: str, difficulty: str, used: set[Gist]) -> Problem:
    problem = exam_problem(kind, seed, difficulty, used)
    used.add(gist(problem))
    return problem
