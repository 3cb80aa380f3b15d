import itertools


def misplaced_tiles(state, goal):
    wrong = 0
    for i in range(len(state)):
        if goal[i] and state[i] != goal[i]:
            wrong += 1
    return wrong


def manhattan_distance(state, goal):
    side = int(len(goal) ** 0.5)
    now = {nb: divmod(i, side) for i, nb in enumerate(state)}
    home = {nb: divmod(i, side) for i, nb in enumerate(goal)}
    return sum(abs(p - q) for nb in range(1, len(goal)) for p, q in zip(now[nb], home[nb]))


def banana_heuristic(state):
    return min(sum(abs(p[0] - q[0]) + abs(p[1] - q[1]) for p, q in zip((state[0], *order), order))
               for order in itertools.permutations(state[1]))
