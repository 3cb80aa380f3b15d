"""CSP solver."""


def is_consistent(csp, variable, value, assignment):
    others = [y for y in assignment if y in csp.neighbors[variable]]
    return all(csp.allows(variable, value, y, assignment[y]) for y in others)


def backtracking_search(csp):
    order = list(csp.variables)
    stack = [{}]
    while len(stack) > 0:
        partial = stack.pop()
        if len(partial) == len(order):
            return partial
        var = order[len(partial)]
        for val in csp.domains[var]:
            if not is_consistent(csp, var, val, partial):
                continue
            extended = dict(partial)
            extended[var] = val
            stack.append(extended)
    return None


def forward_check(csp, variable, value, domains):
    left = domains.copy()
    left.pop(variable)
    for y in left:
        if y in csp.neighbors[variable]:
            left[y] = [b for b in domains[y] if csp.allows(variable, value, y, b)]
    return left


def fewest_remaining_values(domains):
    ranked = sorted(domains, key=lambda var: len(domains[var]))
    return ranked[0]


def forward_checking_search(csp):
    live = {var: csp.domains[var][:] for var in csp.variables}
    answer = {}

    def prune(var, val, removed):
        for y in csp.neighbors[var]:
            if y in answer:
                continue
            for b in live[y][:]:
                if not csp.allows(var, val, y, b):
                    live[y].remove(b)
                    removed.append((y, b))
            if len(live[y]) == 0:
                return False
        return True

    def solve(i):
        if i == len(csp.variables):
            return True
        var = csp.variables[i]
        for val in live[var]:
            answer[var] = val
            removed = []
            if prune(var, val, removed) and solve(i + 1):
                return True
            for y, b in removed:
                live[y].append(b)
            del answer[var]
        return False

    if solve(0):
        return answer
    return None
