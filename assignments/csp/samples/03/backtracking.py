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
    left, done = {v: set(csp.domains[v]) for v in csp.variables}, {}
    def go(i):
        if i == len(csp.variables):
            return True
        x = csp.variables[i]
        for a in list(left[x]):
            done[x] = a
            print(done)
            log = [(y, b) for y in csp.neighbors[x] if y not in done for b in left[y] if not csp.allows(x, a, y, b)]
            for y, b in log: left[y].discard(b)
            if all(left[y] for y, _ in log) and go(i + 1):
                return True
            for y, b in log: left[y].add(b)
            del done[x]
        return False
    return done if go(0) else None
