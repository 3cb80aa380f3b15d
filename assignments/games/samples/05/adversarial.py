import math


def minimax(game, state):
    if game.is_terminal(state):
        return game.utility(state), None
    if game.to_move(state) == "MAX":
        top, choice = -math.inf, None
        for action in game.actions(state):
            score, reply = minimax(game, game.result(state, action))
            if score > top:
                top, choice = score, action
        return top, choice
    low, choice = math.inf, None
    for action in game.actions(state):
        score, reply = minimax(game, game.result(state, action))
        if score < low:
            low, choice = score, action
    return low, choice


def max_value(game, state, alpha, beta, stop, ply):
    if (leaf := stop(state, ply)) is not None:
        return leaf, None
    v, move = -math.inf, None
    for a in game.actions(state):
        v2, _ = min_value(game, game.result(state, a), alpha, beta, stop, ply + 1)
        if v2 > v:
            v, move = v2, a
        if v > beta:
            break
        alpha = max(alpha, v)
    return v, move


def min_value(game, state, alpha, beta, stop, ply):
    if (leaf := stop(state, ply)) is not None:
        return leaf, None
    v, move = math.inf, None
    for a in game.actions(state):
        v2, _ = max_value(game, game.result(state, a), alpha, beta, stop, ply + 1)
        if v2 < v:
            v, move = v2, a
        if v < alpha:
            break
        beta = min(beta, v)
    return v, move


def start(game, state, stop):
    player = max_value if game.to_move(state) == "MAX" else min_value
    return player(game, state, -math.inf, math.inf, stop, 0)


def alpha_beta(game, state):
    return start(game, state, lambda s, ply: game.utility(s) if game.is_terminal(s) else None)


def depth_limited_alpha_beta(game, state, depth, evaluate):
    def stop(s, ply):
        if game.is_terminal(s):
            return game.utility(s)
        if ply >= depth:
            return evaluate(s)

    return start(game, state, stop)


def iterative_deepening_move(game, state, seconds, evaluate, clock):
    if game.is_terminal(state):
        return None
    deadline = clock() + seconds
    best, limit, guessed = game.actions(state)[0], 0, [True]

    def stop(s, ply):
        if clock() >= deadline:
            raise TimeoutError
        if game.is_terminal(s):
            return game.utility(s)
        if ply == limit:
            guessed.append(s)
            return evaluate(s)

    while guessed and clock() < deadline:
        guessed.clear()
        limit += 1
        try:
            best = start(game, state, stop)[1]
        except TimeoutError:
            break
    return best
