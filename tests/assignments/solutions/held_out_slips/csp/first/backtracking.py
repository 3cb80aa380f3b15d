"""Backtracking search, plain and with forward checking.

A search returns a dict with a value for every variable, or `None` if there is no solution.
"""

from .problem import CSP, Assignment, Domains, Value, Variable


def is_consistent(csp: CSP, variable: Variable, value: Value, assignment: Assignment) -> bool:
    """Return whether `variable` = `value` breaks no constraint with a variable in `assignment`."""
    return all(
        csp.allows(variable, value, neighbor, assignment[neighbor])
        for neighbor in csp.neighbors[variable]
        if neighbor in assignment
    )


def backtrack(csp, assignment):
    if len(assignment) == len(csp.variables):
        return assignment
    variable = next(v for v in csp.variables if v not in assignment)
    for value in csp.domains[variable]:
        if is_consistent(csp, variable, value, assignment):
            assignment[variable] = value
            result = backtrack(csp, assignment)
            if result is not None:
                return result
            del assignment[variable]
    return None


def backtracking_search(csp: CSP) -> Assignment | None:
    """Return a solution as a dict from every variable to its value, or None if there is none."""
    return backtrack(csp, {})


def forward_check(csp: CSP, variable: Variable, value: Value, domains: Domains) -> Domains:
    """Return the domains that are left to the other variables once `variable` = `value`."""
    remaining = {other: list(values) for other, values in domains.items() if other != variable}
    for neighbor in csp.neighbors[variable]:
        if neighbor in remaining:
            remaining[neighbor] = [
                b for b in domains[neighbor] if csp.allows(variable, value, neighbor, b)
            ]
    return remaining


def fewest_remaining_values(domains: Domains) -> Variable:
    """Return a variable with the fewest values left. Of tied variables, any will do."""
    return min(domains, key=lambda variable: len(domains[variable]))


def search_with_domains(csp, assignment, domains):
    if not domains:
        return assignment
    variable = fewest_remaining_values(domains)
    for value in domains[variable]:
        pruned = forward_check(csp, variable, value, domains)
        if any(len(values) == 0 for values in pruned.values()):
            continue
        result = search_with_domains(csp, {**assignment, variable: value}, pruned)
        if result is not None:
            return result
    return None


def forward_checking_search(csp: CSP) -> Assignment | None:
    """Return a solution as a dict from every variable to its value, or None if there is none."""
    domains = {variable: list(csp.domains[variable]) for variable in csp.variables}
    return search_with_domains(csp, {}, domains)
