def misplaced_tiles(state, goal):
    return sum(a != b for a, b in zip(state, goal) if a != 0)


def manhattan_distance(state, goal):
    side = int(len(goal) ** 0.5)
    now = {t: divmod(i, side) for i, t in enumerate(state)}
    home = {t: divmod(i, side) for i, t in enumerate(goal)}
    return sum(abs(p - q) for t in range(len(goal)) for p, q in zip(now[t], home[t]))


def banana_heuristic(state):
    monkey, bananas = state
    if not bananas:
        return 0
    def d(p, q): return abs(p[0] - q[0]) + abs(p[1] - q[1])
    total = min(d(monkey, b) for b in bananas)
    left = list(bananas)
    tree = [left.pop()]
    while left:
        step, b = min((d(a, b), b) for a in tree for b in left)
        total += step
        left.remove(b)
        tree.append(b)
    return total
