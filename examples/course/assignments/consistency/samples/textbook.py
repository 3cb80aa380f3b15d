from collections import deque
from copy import deepcopy


def ac3(domains, constraints):
    domains = deepcopy(domains)

    def allowed(x, a, y, b):
        return (a, b) in constraints[x, y] if (x, y) in constraints else (b, a) in constraints[y, x]

    def revise(x, y):
        doomed = [a for a in domains[x] if not any(allowed(x, a, y, b) for b in domains[y])]
        domains[x].difference_update(doomed)
        return bool(doomed)

    arcs = [arc for x, y in constraints for arc in [(x, y), (y, x)]]
    queue = deque(arcs)
    while queue:
        x, y = queue.popleft()
        if revise(x, y):
            if not domains[x]:
                return None
            queue.extend(arc for arc in arcs if arc[1] == x)
    return domains
