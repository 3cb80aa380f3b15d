def misplaced_tiles(state, goal):
    wrong = 0
    for i in range(len(state)):
        if goal[i] and state[i] != goal[i]:
            wrong += 1
    return wrong


def manhattan_distance(state, goal):
    side = int(len(goal) ** 0.5)
    now = {there: divmod(i, side) for i, there in enumerate(state)}
    home = {there: divmod(i, side) for i, there in enumerate(goal)}
    return sum(abs(p - q) for there in range(1, len(goal)) for p, q in zip(now[there], home[there]))


def banana_heuristic(state, memo={}):
    (x, y), bananas = state
    if state not in memo:
        memo[state] = min((abs(x - b[0]) + abs(y - b[1]) + banana_heuristic((b, bananas - {b}))
                           for b in bananas), default=0)
    return memo[state]
