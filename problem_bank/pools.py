"""A fixed split of all problems into those for practice and those kept for exams.

It depends on the problem alone, so a practice site built by anyone, at any time, with any seed,
holds no problem that an exam can draw.
"""

from collections.abc import Container
from functools import cache
from typing import Any

from .errors import BankError
from .generate import DEFAULT, generate, named
from .kind import Kind
from .problem import Problem

DRAWS = 200  # before a pool is taken to be empty
REPEATS = 12  # before a pool is taken to have run out of new problems


def is_practice(problem: Problem) -> bool:
    """True of every named problem, since those are well known, and of half of the rest."""
    return bool(problem.name) or int(problem.fingerprint(), 16) % 2 == 0


def exam_problem(
    kind: Kind[Any], seed: str, difficulty: str = DEFAULT, used: Container[str] = ()
) -> Problem:
    """A problem that is not for practice, nor a named one drawn by chance.

    Its fingerprint is not among `used`, for as long as new ones are easy to find.
    """
    repeats: list[Problem] = []
    for number in range(DRAWS):
        problem = generate(kind, f"{seed}.{number}", difficulty)
        if is_practice(problem) or (fingerprint := problem.fingerprint()) in _well_known(kind):
            continue
        if fingerprint not in used:
            return problem
        repeats.append(problem)
        if len(repeats) == REPEATS:
            break
    if repeats:
        return repeats[0]
    raise BankError(
        f"There are so few {kind.name} problems with {difficulty} that all are for practice. "
        "Widen a range or drop a requirement."
    )


@cache
def _well_known(kind: Kind[Any]) -> frozenset[str]:
    return frozenset(named(kind, name).fingerprint() for name in kind.named())
