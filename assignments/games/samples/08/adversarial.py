from functools import lru_cache
from itertools import count

INF = float("inf")


def colour(game, state):
    return 1 if game.to_move(state) == "MAX" else -1


def minimax(game, state):
    @lru_cache(maxsize=None)
    def nega(s):
        if game.is_terminal(s):
            return colour(game, s) * game.utility(s), None
        options = [(-nega(game.result(s, a))[0], a) for a in reversed(game.actions(s))]
        return max(options, key=lambda option: option[0])

    value, action = nega(state)
    return value, action


def negamax(game, s, alpha, beta, depth, evaluate, tick):
    moves = game.actions(s)
    if game.is_terminal(s):
        return colour(game, s) * game.utility(s), None
    if depth == 0:
        return colour(game, s) * evaluate(s), None
    tick()
    choice = None
    for move in moves:
        score = -negamax(game, game.result(s, move), -beta, -alpha, depth - 1, evaluate, tick)[0]
        if score >= beta:
            return beta, move
        if score > alpha:
            alpha, choice = score, move
    return alpha, choice


def depth_limited_alpha_beta(game, state, depth, evaluate, tick=lambda: None):
    value, action = negamax(game, state, -INF, INF, depth, evaluate, tick)
    return colour(game, state) * value, action


def alpha_beta(game, state):
    return depth_limited_alpha_beta(game, state, INF, None)


def iterative_deepening_move(game, state, seconds, evaluate, clock):
    began = clock()
    best = None if game.is_terminal(state) else game.actions(state)[-1]

    def tick():
        if clock() - began > 0.9 * seconds:
            raise TimeoutError

    for depth in count(1):
        asked = []
        try:
            noting = lambda s: asked.append(s) or evaluate(s)
            _, found = depth_limited_alpha_beta(game, state, depth, noting, tick)
        except TimeoutError:
            return best
        best = found
        if not asked or clock() - began > seconds / 2:
            return best
