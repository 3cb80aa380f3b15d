import math


def misplaced_tiles(state, goal):
    return sum(a != b for a, b in zip(state, goal) if a != 0)


def manhatten_distance(state, goal):
    n = math.isqrt(len(state))
    total = 0
    for i, tile in enumerate(state):
        if tile != 0:
            j = goal.index(tile)
            total += abs(i // n - j // n) + abs(i % n - j % n)
    return total


def banana_heuristic(state):
    monkey, bananas = state
    if not bananas: return 0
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
