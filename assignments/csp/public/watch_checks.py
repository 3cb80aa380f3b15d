"""Works out a search's steps from its calls to `allows`, for code that calls no known helper.

A run of calls about one variable and value is one try. A variable that needs no call is not seen.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from reference.csp.problem import Domains, Value, Variable

Choice = tuple[Variable, Value]
Check = tuple[Choice, Choice, bool]  # the two choices, and whether they may stand together


class Attempt(NamedTuple):
    """A value that was tried, and whether the search could go on from it."""

    variable: Variable
    value: Value
    fits: bool
    domains: Domains | None  # those that forward checking left


def plain_attempts(checks: list[Check]) -> Iterator[Attempt]:
    """Yield the values that a plain search tried.

    Each call compares a tried value with an earlier choice. The side of the calls that changes more
    often is taken to hold the tried value.
    """
    path: list[Choice] = []
    for choice, others in _tries(checks, side=int(_changes(checks, 1) > _changes(checks, 0))):
        for earlier in (other for other, _ in others if other not in path):
            path = [*_before(path, earlier[0]), earlier]
            yield Attempt(*earlier, True, None)
        if choice not in path:
            fits = all(allowed for _, allowed in others)
            path = _before(path, choice[0]) + [choice] * fits
            yield Attempt(*choice, fits, None)


def forward_attempts(checks: list[Check], domains: Domains) -> Iterator[Attempt]:
    """Yield the values that a search with forward checking tried.

    Each is compared with whole domains. The side of the calls that changes less often is taken to
    hold the tried value.
    """
    path: list[Choice] = []
    levels = [domains]  # before each choice on the path, and after the last
    for choice, others in _tries(checks, side=int(_changes(checks, 1) < _changes(checks, 0))):
        path = _before(path, choice[0])
        del levels[len(path) + 1 :]
        refused = [other for other, allowed in others if not allowed]
        if any(other in path for other in refused):
            yield Attempt(*choice, False, None)
            continue
        left = {x: values for x, values in levels[-1].items() if x != choice[0]}
        for x in {x for x, _ in refused} & left.keys():
            left[x] = [value for value in left[x] if (x, value) not in refused]
        path.append(choice)
        levels.append(left)
        yield Attempt(*choice, all(left.values()), left)


def _tries(checks: list[Check], side: int) -> Iterator[tuple[Choice, list[tuple[Choice, bool]]]]:
    """Group the checks by the choice on one `side`, with the others and the verdicts on them."""
    ordered = ((b, a, allowed) if side else (a, b, allowed) for a, b, allowed in checks)
    for choice, group in groupby(ordered, key=lambda check: check[0]):
        yield choice, [(other, allowed) for _, other, allowed in group]


def _changes(checks: list[Check], side: int) -> int:
    """Count how often a variable comes back with another value, on one side of the calls."""
    latest: dict[Variable, Value] = {}
    count = 0
    for first, second, _ in checks:
        variable, value = second if side else first
        count += latest.get(variable, value) != value
        latest[variable] = value
    return count


def _before(path: list[Choice], variable: Variable) -> list[Choice]:
    variables = [x for x, _ in path]
    return path[: variables.index(variable)] if variable in variables else path
