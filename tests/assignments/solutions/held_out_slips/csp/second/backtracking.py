"""Backtracking search, plain and with forward checking."""


def is_consistent(csp, variable, value, assignment):
    for other, other_val in assignment.items():
        if other not in csp.neighbors[variable]:
            continue
        if not csp.allows(variable, value, other, other_val):
            return False
    return True


def backtracking_search(csp):
    sol = {}
    n = len(csp.variables)

    def solve(i):
        if i == n:
            return True
        var = csp.variables[i]
        for val in csp.domains[var]:
            if not is_consistent(csp, var, val, sol):
                continue
            sol[var] = val
            if solve(i + 1):
                return True
            sol.pop(var)
        return False

    if solve(0):
        return sol
    return None


def forward_check(csp, variable, value, domains):
    new = {}
    for var in domains:
        if var == variable:
            continue
        new[var] = domains[var][:]
        if var in csp.neighbors[variable]:
            for val in domains[var]:
                if not csp.allows(variable, value, var, val):
                    new[var].remove(val)
    return new


def fewest_remaining_values(domains):
    best = None
    fewest = float("inf")
    for var in domains:
        size = len(domains[var])
        if size < fewest:
            fewest = size
            best = var
    return best


def forward_checking_search(csp):
    sol = {}

    def solve(doms):
        if len(doms) == 0:
            return True
        var = list(doms)[0]
        for val in doms[var]:
            new_doms = forward_check(csp, var, val, doms)
            wiped_out = False
            for other in new_doms:
                if new_doms[other] == []:
                    wiped_out = True
            if not wiped_out:
                sol[var] = val
                if solve(new_doms):
                    return True
                del sol[var]
        return False

    if solve(csp.domains):
        return sol
    return None
