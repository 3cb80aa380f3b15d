import itertools
import math


def misplaced_tiles(state, goal):
    return sum(a != b for a, b in zip(state, goal) if a != 0)


def manhattan_distance(state, goal):
    n = math.isqrt(len(state))
    total = 0
    for i, tile in enumerate(state):
        if tile != 0:
            j = goal.index(tile)
            total += abs(i // n - j // n) + abs(i % n - j % n)
    return total


def banana_heuristic(state):
    return min(sum(abs(p[0] - q[0]) + abs(p[1] - q[1]) for p, q in zip((state[0], *order), order))
               for order in itertools.permutations(state[1]))
