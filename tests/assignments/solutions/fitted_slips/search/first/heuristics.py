"""Heuristics."""

import math


def misplaced_tiles(state, goal):
    count = 0
    for i in range(len(state)):
        if state[i] != 0 and state[i] != goal[i]:
            count += 1
    return count


def manhattan_distance(state, goal):
    size = math.isqrt(len(state))
    total = 0
    for i in range(len(state)):
        tile = state[i]
        if tile == 0:
            continue
        j = goal.index(tile)
        rows = abs(i // size - j // size)
        columns = abs(i % size - j % size)
        total += rows + columns
    return total


def banana_heuristic(state):
    raise NotImplementedError
