import math


def misplaced_tiles(state, goal):
    wrong = 0
    for i in range(len(state)):
        if goal[i] and state[i] != goal[i]:
            wrong += 1
    return wrong


def manhattan_distance(state, goal):
    n = math.isqrt(len(state))
    dist = 0
    for i, tile in enumerate(state):
        if tile != 0:
            j = goal.index(tile)
            dist += abs(i // n - j // n) + abs(i % n - j % n)
    return dist


def banana_heuristic(state):
    monkey, bananas = state
    if not bananas:
        return 0
    def d(p, q): return abs(p[0] - q[0]) + abs(p[1] - q[1])
    dist = min(d(monkey, b) for b in bananas)
    left = list(bananas)
    tree = [left.pop()]
    while left:
        step, b = min((d(move, b), b) for move in tree for b in left)
        dist += step
        left.remove(b)
        tree.append(b)
    return dist
