import math


def misplaced_tiles(current, goal):
    return sum(a != b for a, b in zip(current, goal) if a != 0)


def manhattan_distance(current, goal):
    n = math.isqrt(len(current))
    total = 0
    for i, tile in enumerate(current):
        if tile != 0:
            j = goal.index(tile)
            total += abs(i // n - j // n) + abs(i % n - j % n)
    return total


def banana_heuristic(current, memo={}):
    (x, y), bananas = current
    if current not in memo:
        memo[current] = min((abs(x - b[0]) + abs(y - b[1]) + banana_heuristic((b, bananas - {b}))
                           for b in bananas), default=0)
    return memo[current]
