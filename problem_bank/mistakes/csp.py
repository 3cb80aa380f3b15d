"""Faulty forms of `is_consistent` and `forward_check`, which a right search can be given."""

from reference.csp import CSP, forward_check, is_consistent
from reference.csp.backtracking import Check, Pruning
from reference.csp.problem import Assignment, Domains, Value, Variable


def assigned_neighbours(csp: CSP, x: Variable, assignment: Assignment) -> list[Variable]:
    return [y for y in csp.neighbors[x] if y in assignment]


def assumes_unequal(csp: CSP, x: Variable, a: Value, assignment: Assignment) -> bool:
    return all(assignment[y] != a for y in assigned_neighbours(csp, x, assignment))


def swaps_values(csp: CSP, x: Variable, a: Value, assignment: Assignment) -> bool:
    return all(csp.allows(y, a, x, assignment[y]) for y in assigned_neighbours(csp, x, assignment))


def checks_last_only(csp: CSP, x: Variable, a: Value, assignment: Assignment) -> bool:
    return is_consistent(csp, x, a, dict(list(assignment.items())[-1:]))


def never_unassigns() -> Check:
    """Return a check, for one search, that remembers values after they are undone."""
    stale: Assignment = {}

    def check(csp: CSP, x: Variable, a: Value, assignment: Assignment) -> bool:
        stale.update(assignment)
        return is_consistent(csp, x, a, stale)

    return check


def pruning_by(check: Check) -> Pruning:
    """Return a step of forward checking that keeps the values which `check` accepts."""

    def prune(csp: CSP, x: Variable, a: Value, domains: Domains) -> Domains:
        return {
            y: [b for b in bs if check(csp, y, b, {x: a})] for y, bs in domains.items() if y != x
        }

    return prune


def never_restores() -> Pruning:
    """Return a step, for one search, whose deletions stay when an assignment is undone."""
    latest: Domains = {}

    def prune(csp: CSP, x: Variable, a: Value, domains: Domains) -> Domains:
        left = forward_check(csp, x, a, {y: latest.get(y, domains[y]) for y in domains})
        latest.update(left)
        return left

    return prune


def propagates(csp: CSP, x: Variable, a: Value, domains: Domains) -> Domains:
    """Go on to prune from every variable that has one value left."""
    left = forward_check(csp, x, a, domains)
    done: list[Variable] = []
    while forced := [y for y in left if len(left[y]) == 1 and y not in done]:
        done.append(forced[0])
        left |= forward_check(csp, forced[0], left[forced[0]][0], left)
    return left


def prunes_everyone(csp: CSP, x: Variable, a: Value, domains: Domains) -> Domains:
    """Delete the value also from the variables that are not neighbours."""
    left = forward_check(csp, x, a, domains)
    others = [y for y in left if y not in csp.neighbors[x]]
    return left | {y: [b for b in left[y] if b != a] for y in others}


def forgets_all_deletions(csp: CSP, x: Variable, a: Value, domains: Domains) -> Domains:
    return forward_check(csp, x, a, {y: csp.domains[y] for y in domains})


def forgets_neighbours_deletions(csp: CSP, x: Variable, a: Value, domains: Domains) -> Domains:
    restored = {y: csp.domains[y] for y in csp.neighbors[x] if y in domains}
    return forward_check(csp, x, a, domains | restored)


MISREAD_CONSTRAINTS: dict[str, Check] = {
    "csp-assumes-not-equal": assumes_unequal,
    "csp-constraint-reversed": swaps_values,
}
