def misplaced_tiles(state, goal):
    return sum(a != b for a, b in zip(state, goal) if a != 0)


def manhattan_distance(state, goal):
    side = int(len(goal) ** 0.5)
    now = {nb: divmod(i, side) for i, nb in enumerate(state)}
    home = {nb: divmod(i, side) for i, nb in enumerate(goal)}
    return sum(abs(p - q) for nb in range(1, len(goal)) for p, q in zip(now[nb], home[nb]))


def banana_heuristic(state, memo={}):
    (x, y), bananas = state
    if state not in memo:
        memo[state] = min((abs(x - b[0]) + abs(y - b[1]) + banana_heuristic((b, bananas - {b}))
                           for b in bananas), default=0)
    return memo[state]
