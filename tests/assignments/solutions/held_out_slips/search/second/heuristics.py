"""Heuristics: estimates of the remaining cost, which never overestimate it."""


def misplaced_tiles(state, goal):
    count = 0
    for i in range(len(state)):
        if state[i] != 0 and state[i] != goal[i]:
            count += 1
    return count


def manhattan_distance(state, goal):
    n = int(len(state) ** 0.5)
    dist = 0
    for tile in range(1, n * n):
        i = state.index(tile)
        j = goal.index(tile)
        dy = abs(i // n - j // n)
        dx = abs(i % n - j % n)
        dist += dx + dy
    return dist


def banana_heuristic(state):
    # exact cost if there were no walls: try every order
    pos, bananas = state
    memo = {}

    def tour(here, left):
        if len(left) == 0:
            return 0
        if (here, left) in memo:
            return memo[(here, left)]
        best = float("inf")
        for b in left:
            d = abs(here[0] - b[0]) + abs(here[1] - b[1])
            d += tour(b, left - {b})
            if d < best:
                best = d
        memo[(here, left)] = best
        return best

    return tour(pos, bananas)
