def is_consistent(csp, variable, value, assignment):
    others = [y for y in csp.neighbors[variable] if y in assignment]
    return all(csp.allows(variable, value, y, assignment[y]) for y in others)


def backtracking_search(csp):
    stack = [{}]
    while stack:
        partial = stack.pop()
        if len(partial) == len(csp.variables):
            return partial
        x = csp.variables[len(partial)]
        stack += [{**partial, x: a} for a in csp.domains[x] if is_consistent(csp, x, a, partial)]
    return None


def forward_check(csp, variable, value, domains):
    return {
        y: [b for b in values if is_consistent(csp, y, b, {variable: value})]
        for y, values in domains.items()
        if y != variable
    }


def fewest_remaining_values(domains):
    return min(domains, key=lambda x: len(domains[x]))


def solutions(csp, domains):
    if not domains:
        yield {}
        return
    x = fewest_remaining_values(domains)
    for a in domains[x]:
        left = forward_check(csp, x, a, domains)
        if all(left.values()):
            for rest in solutions(csp, left):
                yield {x: a, **rest}


def forward_checking_search(csp):
    return backtracking_search(csp)
