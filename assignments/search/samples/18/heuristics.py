import itertools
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
    return min(sum(abs(p[0] - q[0]) + abs(p[1] - q[1]) for p, q in zip((state[0], *order), order))
               for order in itertools.permutations(state[1]))
