import math


def minimax(game, state):
    def value(s):
        if game.is_terminal(s):
            return game.utility(s)
        pick = max if game.to_move(s) == "MAX" else min
        return pick(value(game.result(s, a)) for a in game.actions(s))

    if game.is_terminal(state):
        return value(state), None
    best = [a for a in game.actions(state) if value(game.result(state, a)) == value(state)]
    return value(state), best[-1]


def bounded(game, s, lo, hi, left, evaluate, late):
    if late():
        return None
    if left == 0 or game.is_terminal(s):
        return game.utility(s) if game.is_terminal(s) else evaluate(s)
    for a in game.actions(s):
        v = bounded(game, game.result(s, a), lo, hi, left - 1, evaluate, late)
        if v is None:
            return None
        if game.to_move(s) == "MAX":
            lo = max(lo, v)
        else:
            hi = min(hi, v)
        if lo >= hi:
            break
    return lo if game.to_move(s) == "MAX" else hi


def root_loop(game, state, moves, depth, evaluate, late=lambda: False):
    lo, hi, choice = -math.inf, math.inf, None
    for a in moves:
        v = bounded(game, game.result(state, a), lo, hi, depth - 1, evaluate, late)
        if v is None:
            return None
        if game.to_move(state) == "MAX" and v > lo:
            lo, choice = v, a
        if game.to_move(state) == "MIN" and v < hi:
            hi, choice = v, a
    return (lo if game.to_move(state) == "MAX" else hi), choice


def alpha_beta(game, state):
    if game.is_terminal(state):
        return game.utility(state), None
    return root_loop(game, state, game.actions(state), math.inf, None)


def depth_limited_alpha_beta(game, state, depth, evaluate):
    if game.is_terminal(state):
        return game.utility(state), None
    if depth == 0:
        return evaluate(state), None
    return root_loop(game, state, game.actions(state), depth + 1, evaluate)


def iterative_deepening_move(game, state, seconds, evaluate, clock):
    """The last search's choice is tried first in the next."""
    if game.is_terminal(state):
        return None
    end, moves, depth = clock() + seconds, game.actions(state), 1

    def goes_past(s, plies):
        if game.is_terminal(s):
            return False
        return plies == 0 or any(goes_past(game.result(s, a), plies - 1) for a in game.actions(s))

    while found := root_loop(game, state, moves, depth, evaluate, lambda: clock() > end):
        moves.remove(found[1])
        moves.insert(0, found[1])
        if not goes_past(state, depth):
            break
        depth += 1
    return moves[0]
