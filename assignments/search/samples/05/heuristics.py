import itertools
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
    return min(sum(abs(p[0] - q[0]) + abs(p[1] - q[1]) for p, q in zip((current[0], *order), order))
               for order in itertools.permutations(current[1]))
