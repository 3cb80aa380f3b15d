def is_consistent(csp, variable, value, assignment):
    for n in csp.neighbors[variable]:
        if n in assignment:
            if not csp.allows(variable, value, n, assignment[n]):
                return False
    return True

def backtracking_search(csp):
    done = {}
    def go():
        free = [v for v in csp.variables if v not in done]
        if not free:
            return True
        var = free[0]
        for val in list(csp.domains[var]):
            if is_consistent(csp, var, val, done):
                done[var] = val
                if go():
                    return True
                del done[var]
        return False
    return done if go() else None

def forward_check(csp, variable, value, domains):
    new = {v: list(d) for v, d in domains.items()}
    del new[variable]
    for n in csp.neighbors[variable]:
        if n in new:
            for b in list(new[n]):
                if not csp.allows(n, b, variable, value):
                    new[n].remove(b)
    return new

def fewest_remaining_values(domains):
    return sorted(domains, key=lambda v: len(domains[v]))[0]

def forward_checking_search(csp):
    def go(done, domains):
        if not domains:
            return done
        var = next(iter(domains))
        for val in list(domains[var]):
            left = forward_check(csp, var, val, domains)
            if any(len(d) == 0 for d in left.values()): continue
            found = go({**done, var: val}, left)
            if found is not None:
                return found
        return None
    return go({}, {v: list(csp.domains[v]) for v in csp.variables})
