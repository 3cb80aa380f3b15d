"""Backtracking search, plain and with forward checking."""


def is_consistent(csp, variable, value, assignment):
    for neighbor in csp.neighbors[variable]:
        if neighbor in assignment:
            if not csp.allows(variable, value, neighbor, assignment[neighbor]):
                return False
    return True


def backtrack(csp, assignment):
    if len(assignment) == len(csp.variables):
        return assignment
    unassigned = [v for v in csp.variables if v not in assignment]
    variable = unassigned[0]
    for value in csp.domains[variable]:
        if is_consistent(csp, variable, value, assignment):
            assignment[variable] = value
            result = backtrack(csp, assignment)
            if result is not None:
                return result
            del assignment[variable]
    return None


def backtracking_search(csp):
    return backtrack(csp, {})


def forward_check(csp, variable, value, domains):
    new_domains = {}
    for other in domains:
        if other != variable:
            new_domains[other] = list(domains[other])
    for neighbor in csp.neighbors[variable]:
        if neighbor not in new_domains:
            continue
        for other_value in domains[neighbor]:
            if not csp.allows(variable, value, neighbor, other_value):
                new_domains[neighbor].remove(other_value)
    return new_domains


def fewest_remaining_values(domains):
    best = None
    best_size = float("inf")
    for variable in domains:
        if len(domains[variable]) < best_size:
            best = variable
            best_size = len(domains[variable])
    return best


def fc_backtrack(csp, assignment, domains):
    if not domains:
        return assignment
    variable = fewest_remaining_values(domains)
    for value in domains[variable]:
        new_domains = forward_check(csp, variable, value, domains)
        if any(len(values) == 0 for values in new_domains.values()):
            continue
        assignment[variable] = value
        result = fc_backtrack(csp, assignment, new_domains)
        if result is not None:
            return result
        del assignment[variable]
    return None


def forward_checking_search(csp):
    domains = {v: list(csp.domains[v]) for v in csp.variables}
    return fc_backtrack(csp, {}, domains)
