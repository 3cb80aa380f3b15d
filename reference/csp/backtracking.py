"""Backtracking search, plain and with forward checking.

A search returns a dict with a value for every variable, or `None` if there is no solution.
"""

from collections.abc import Callable

from .problem import CSP, Assignment, Domains, Value, Variable

Check = Callable[[CSP, Variable, Value, Assignment], bool]
Choice = Callable[[Domains], Variable]
Pruning = Callable[[CSP, Variable, Value, Domains], Domains]


def is_consistent(csp: CSP, variable: Variable, value: Value, assignment: Assignment) -> bool:
    """Return whether `variable` = `value` breaks no constraint with a variable in `assignment`.

    `assignment` is a dict from some of the other variables to their values.
    """
    return all(
        csp.allows(variable, value, other, assignment[other])
        for other in csp.neighbors[variable]
        if other in assignment
    )


def backtracking_search(csp: CSP) -> Assignment | None:
    """Return a solution as a dict from every variable to its value, or None if there is none.

    Assign one variable at a time, and never go on from a value that conflicts with an earlier
    one. Any order of variables and values will do.
    """
    return backtrack(csp, {})


def backtrack(csp: CSP, assignment: Assignment, check: Check = is_consistent) -> Assignment | None:
    """Extend an assignment of the first few variables to a solution, or return None."""
    if len(assignment) == len(csp.variables):
        return assignment
    variable = csp.variables[len(assignment)]
    for value in csp.domains[variable]:
        if check(csp, variable, value, assignment):
            assignment[variable] = value
            if backtrack(csp, assignment, check) is not None:
                return assignment
            del assignment[variable]
    return None


def forward_check(csp: CSP, variable: Variable, value: Value, domains: Domains) -> Domains:
    """Return the domains that are left to the other variables once `variable` = `value`.

    `domains` maps each unassigned variable, `variable` among them, to a list of the values that it
    still has. Do not change it. Return a new dict that lacks `variable`, and in which its
    neighbours have lost the values that conflict with `value`, and no others. A list may end up
    empty.
    """
    left = dict(domains)  # the lists are shared, so they are replaced and never edited
    del left[variable]
    for other in csp.neighbors[variable]:
        if other in left:
            left[other] = [b for b in left[other] if csp.allows(variable, value, other, b)]
    return left


def fewest_remaining_values(domains: Domains) -> Variable:
    """Return a variable with the fewest values left. Of tied variables, any will do.

    `domains` maps each unassigned variable to a list of the values that it still has, which may be
    empty. There is at least one variable.
    """
    return min(domains, key=lambda variable: len(domains[variable]))


def forward_checking_search(csp: CSP) -> Assignment | None:
    """Return a solution as a dict from every variable to its value, or None if there is none.

    After each assignment, delete the values that conflict with it from the unassigned neighbours,
    and back up at once if one has none left. Any order of variables and values will do, though a
    hard Sudoku needs a good one.
    """
    # The degree heuristic: of variables with equally few values, take the one with most neighbours.
    by_degree = sorted(csp.variables, key=lambda variable: -len(csp.neighbors[variable]))
    return look_ahead(csp, {variable: csp.domains[variable] for variable in by_degree})


def look_ahead(
    csp: CSP,
    domains: Domains,
    choose: Choice = fewest_remaining_values,
    prune: Pruning = forward_check,
) -> Assignment | None:
    """Assign the variables in `domains`, whose values all agree with the choices made so far.

    `choose` and `prune` are the textbook's SELECT-UNASSIGNED-VARIABLE and INFERENCE.
    """
    if not domains:
        return {}
    variable = choose(domains)
    for value in domains[variable]:
        left = prune(csp, variable, value, domains)
        if all(left.values()):
            solution = look_ahead(csp, left, choose, prune)
            if solution is not None:
                solution[variable] = value
                return solution
    return None
