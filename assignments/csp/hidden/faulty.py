"""Faulty variants of the solvers and the models. Others are in `problem_bank.mistakes.csp`."""

from collections.abc import Callable
from typing import Any

from problem_bank.mistakes.csp import assigned_neighbours
from reference.csp import CSP, fewest_remaining_values, forward_check, is_consistent
from reference.csp.problem import Assignment, Domains


def _next_variable(domains: Domains, fewest: bool) -> Any:
    return fewest_remaining_values(domains) if fewest else next(iter(domains))


def asking_only(chosen: Callable[[CSP, Any, Assignment], list[Any]]) -> Callable[..., bool]:
    """Return a consistency check that looks only at the `chosen` variables."""

    def check(csp: CSP, x: Any, a: Any, given: Assignment) -> bool:
        return is_consistent(csp, x, a, {y: given[y] for y in chosen(csp, x, given) if y in given})

    return check


def any_agrees(csp: CSP, x: Any, a: Any, given: Assignment) -> bool:
    verdicts = [csp.allows(x, a, y, given[y]) for y in assigned_neighbours(csp, x, given)]
    return any(verdicts) or not verdicts


ONE_NEIGHBOUR_ONLY = [
    asking_only(lambda csp, x, given: assigned_neighbours(csp, x, given)[:1]),
    asking_only(lambda csp, x, given: assigned_neighbours(csp, x, given)[-1:]),
    asking_only(lambda csp, x, given: csp.neighbors[x][:1]),
    asking_only(
        lambda csp, x, given: [y for y in csp.variables if y in assigned_neighbours(csp, x, given)][
            :1
        ]
    ),
    asking_only(lambda csp, x, given: [y for y in given if y in csp.neighbors[x]][:1]),
    asking_only(lambda csp, x, given: list(given)[:1]),
    any_agrees,
]
ONE_DIRECTION_ONLY = [
    asking_only(lambda csp, x, given: csp.variables[: csp.variables.index(x)]),
    asking_only(lambda csp, x, given: csp.variables[csp.variables.index(x) :]),
    asking_only(lambda csp, x, given: [y for y in given if str(y) < str(x)]),
    asking_only(lambda csp, x, given: [y for y in given if str(y) > str(x)]),
]
truthy_only = asking_only(lambda csp, x, given: [y for y in given if given[y]])


def backtrack(
    csp: CSP, *, check: Any = is_consistent, undo: bool = True, retry: bool = True
) -> Assignment | None:
    given: Assignment = {}

    def extend() -> bool:
        if not (free := [x for x in csp.variables if x not in given]):
            return True
        x = free[0]
        for a in csp.domains[x]:
            if check(csp, x, a, given):
                given[x] = a
                if extend():
                    return True
                if not retry:
                    break
                if undo:
                    del given[x]
        return False

    return given if extend() else None


def impatient(csp: CSP, *, steps: int) -> Assignment | None:
    checks_left = iter(range(steps, 0, -1))
    return backtrack(csp, check=lambda *step: next(checks_left, 0) and is_consistent(*step))


def skipping_step(csp: CSP, x: Any, a: Any, domains: Domains) -> Domains:
    left = {y: list(values) for y, values in domains.items() if y != x}
    for y in filter(left.__contains__, csp.neighbors[x]):
        for b in left[y]:
            if not csp.allows(x, a, y, b):
                left[y].remove(b)
    return left


def sharing_step(csp: CSP, x: Any, a: Any, domains: Domains) -> Domains:
    left = forward_check(csp, x, a, domains)
    for y, values in left.items():
        domains[y][:] = values
    return {y: domains[y] for y in left}


def look_ahead(
    csp: CSP,
    *,
    step: Any = forward_check,
    wipeouts: bool = True,
    fewest: bool = False,
    recheck: bool = False,
    retry: bool = True,
) -> Assignment | None:
    def extend(given: Assignment, domains: Domains) -> Assignment | None:
        if not domains:
            return given
        x = _next_variable(domains, fewest)
        for a in list(domains[x]):
            if not recheck or is_consistent(csp, x, a, given):
                left = step(csp, x, a, domains)
                if (not wipeouts or all(left.values())) and (found := extend(given | {x: a}, left)):
                    return found
                if not retry and not all(left.values()):
                    break
        return None

    return extend({}, {x: list(values) for x, values in csp.domains.items()})


def undo_log(
    csp: CSP,
    *,
    fewest: bool = False,
    recheck: bool = True,
    undo_wipeouts: bool = True,
    unassign: bool = True,
) -> Assignment | None:
    left = {x: list(values) for x, values in csp.domains.items()}
    given: Assignment = {}

    def prune(x: Any, log: list[Any]) -> bool:
        for y in csp.neighbors[x]:
            if y not in given:
                gone = [b for b in left[y] if not csp.allows(x, given[x], y, b)]
                log += [(y, b) for b in gone]
                left[y] = [b for b in left[y] if b not in gone]
                if not left[y]:
                    return False
        return True

    def extend() -> bool:
        if not (free := {y: left[y] for y in left if y not in given}):
            return True
        x = _next_variable(free, fewest)
        for a in left[x]:
            if not recheck or is_consistent(csp, x, a, given):
                given[x] = a
                log: list[Any] = []
                if (alive := prune(x, log)) and extend():
                    return True
                for y, b in log if alive or undo_wipeouts else ():
                    left[y].append(b)
                if unassign:
                    del given[x]
        return False

    return given if extend() else None


def rewired(model: Callable[..., CSP], joins: Callable[..., Any]) -> Callable[..., CSP]:
    """Return a model in which x and y are neighbours when `joins(x, y, *arguments)` is true."""

    def build(*arguments: Any) -> CSP:
        csp = model(*arguments)
        names = csp.variables
        csp.neighbors = {x: [y for y in names if y != x and joins(x, y, *arguments)] for x in names}
        return csp

    return build


def widened(model: Callable[..., CSP], values: Callable[..., Any]) -> Callable[..., CSP]:
    """Return a model in which every domain is `values(*arguments)`."""

    def build(*arguments: Any) -> CSP:
        csp = model(*arguments)
        csp.domains = {x: list(values(*arguments)) for x in csp.variables}
        return csp

    return build
