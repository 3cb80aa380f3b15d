def ac3(domains: dict, constraints: dict) -> dict | None:
    """Return the domains with every unsupported value removed, or None if one is emptied.

    `domains[x]` is a set of values. `constraints[x, y]` is the set of pairs `(a, b)` that x and y
    may take together; it is not listed again as `(y, x)`. Change neither argument.
    """
    arcs = constraints | {(y, x): {(b, a) for a, b in ok} for (x, y), ok in constraints.items()}
    left = dict(domains)
    waiting = list(arcs)
    while waiting:
        x, y = waiting.pop()
        supported = {a for a in left[x] if any((a, b) in arcs[x, y] for b in left[y])}
        if not supported:
            return None
        if supported != left[x]:
            left[x] = supported
            waiting += [(z, target) for z, target in arcs if target == x and z != y]
    return left
