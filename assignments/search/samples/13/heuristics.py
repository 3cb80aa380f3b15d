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


def banana_heuristic(current):
    (x, y), bananas = current
    return sum([abs(x - i) + abs(y - j) for i, j in bananas] + [0])
