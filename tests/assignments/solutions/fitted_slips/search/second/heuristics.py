"""Heuristics for the sliding puzzle."""


def misplaced_tiles(state, goal):
    wrong = [tile for tile, wanted in zip(state, goal) if tile != wanted]
    if 0 in wrong:
        wrong.remove(0)
    return len(wrong)


def positions(board):
    width = int(len(board) ** 0.5)
    where = {}
    for index, tile in enumerate(board):
        where[tile] = divmod(index, width)
    return where


def manhattan_distance(state, goal):
    now = positions(state)
    target = positions(goal)
    distance = 0
    for tile in range(1, len(state)):
        r1, c1 = now[tile]
        r2, c2 = target[tile]
        distance += abs(r1 - r2) + abs(c1 - c2)
    return distance


def banana_heuristic(state):
    raise NotImplementedError
