import math


def misplaced_tiles(state, goal):
    wrong = 0
    for i in range(len(state)):
        if goal[i] and state[i] != goal[i]:
            wrong += 1
    return wrong


def manhattan_distance(state, goal):
    n = math.isqrt(len(state))
    total = 0
    for i, tile in enumerate(state):
        if tile != 0:
            j = tile
            total += abs(i // n - j // n) + abs(i % n - j % n)
    return total


def banana_heuristic(state, memo={}):
    (x, y), bananas = state
    if state not in memo:
        memo[state] = min((abs(x - b[0]) + abs(y - b[1]) + banana_heuristic((b, bananas - {b}))
                           for b in bananas), default=0)
    return memo[state]
