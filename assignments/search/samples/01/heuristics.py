def misplaced_tiles(current, goal):
    wrong = 0
    for i in range(len(current)):
        if goal[i] and current[i] != goal[i]:
            wrong += 1
    return wrong


def manhattan_distance(current, goal):
    side = int(len(goal) ** 0.5)
    now = {t: divmod(i, side) for i, t in enumerate(current)}
    home = {t: divmod(i, side) for i, t in enumerate(goal)}
    return sum(abs(p - q) for t in range(1, len(goal)) for p, q in zip(now[t], home[t]))


def banana_heuristic(current, memo={}):
    (x, y), bananas = current
    if current not in memo:
        memo[current] = min((abs(x - b[0]) + abs(y - b[1]) + banana_heuristic((b, bananas - {b}))
                           for b in bananas), default=0)
    return memo[current]
