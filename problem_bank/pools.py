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
from .parts import Table
from .problem import Problem

Gist = frozenset[str]

DRAWS = 200  # before a pool is taken to be empty
REPEATS = 12  # before a pool is taken to have run out of new problems


def is_practice(problem: Problem) -> bool:
    """Return whether a problem is for practice. All named ones are, and half of the others."""
    return bool(problem.name) or int(problem.fingerprint(), 16) % 2 == 0


def gist(problem: Problem) -> Gist:
    """Return what is asked without its tables, so that new rows do not make a known story new."""
    fields = [part for part in problem.parts if not isinstance(part, Table)] or problem.fields
    asked = ((cell.prompt, cell.key, getattr(cell, "texts", None)) for cell in fields)
    setting = (problem.statement, problem.figure and problem.figure.alt)
    return frozenset(map(ascii, [setting, *asked]))


def is_well_known(kind: Kind[Any], problem: Problem) -> bool:
    """Return whether a random problem happens to be one of the kind's named problems."""
    return any(map(gist(problem).issubset, _named_gists(kind)))


def exam_problem(
    kind: Kind[Any], seed: str, difficulty: str = DEFAULT, used: Container[Gist] = ()
) -> Problem:
    """Return a random problem that is not for practice and is not one of the named problems.

    Its `gist` is not among `used`, for as long as new ones are easy to find.
    """
    repeats: list[Problem] = []
    for number in range(DRAWS):
        problem = generate(kind, f"{seed}.{number}", difficulty)
        if is_practice(problem) or is_well_known(kind, problem):
            continue
        if gist(problem) not in used:
            return problem
        repeats.append(problem)
        if len(repeats) == REPEATS:
            break
    if repeats:
        return repeats[0]
    if is_fixed(kind) and not is_well_known(kind, problem):
        return problem
    raise BankError(
        f"There are so few {kind.name} problems with {difficulty} that all are for practice. "
        "Widen a range or drop a requirement."
    )


def is_fixed(kind: Kind[Any]) -> bool:
    """Return whether the kind always gives one problem, which is then kept for exams."""
    drawn = (generate(kind, seed, level) for seed in range(DRAWS) for level in kind.levels)
    first = next(drawn).fingerprint()
    return all(problem.fingerprint() == first for problem in drawn)


@cache
def _named_gists(kind: Kind[Any]) -> list[Gist]:
    return [gist(named(kind, name)) for name in kind.named()]
