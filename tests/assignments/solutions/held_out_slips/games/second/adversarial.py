"""Minimax and alpha-beta."""

INF = float("inf")


def minimax(game, state):
    if game.is_terminal(state):
        return (game.utility(state), None)
    options = []
    for move in game.actions(state):
        score = minimax(game, game.result(state, move))[0]
        options.append((score, move))
    if game.to_move(state) == "MAX":
        return max(options, key=lambda pair: pair[0])
    else:
        return min(options, key=lambda pair: pair[0])


def alpha_beta(game, state, a=-INF, b=INF):
    if game.is_terminal(state):
        return (game.utility(state), None)
    is_max = game.to_move(state) == "MAX"
    best = -INF if is_max else INF
    best_move = None
    for move in game.actions(state):
        score = alpha_beta(game, game.result(state, move), a, b)[0]
        if is_max and score > best:
            best = score
            best_move = move
            a = max(a, score)
        elif not is_max and score < best:
            best = score
            best_move = move
            b = min(b, score)
        if a >= b:
            break
    return (best, best_move)


def depth_limited_alpha_beta(game, state, depth, evaluate):
    def search(s, d, a, b):
        if game.is_terminal(s):
            return (game.utility(s), None)
        if d >= depth:
            return (evaluate(s), None)
        is_max = game.to_move(s) == "MAX"
        best = -INF if is_max else INF
        best_move = None
        for move in game.actions(s):
            score = search(game.result(s, move), d + 1, a, b)[0]
            if is_max and score > best:
                best = score
                best_move = move
                a = max(a, score)
            elif not is_max and score < best:
                best = score
                best_move = move
                b = min(b, score)
            if a >= b:
                break
        return (best, best_move)

    return search(state, 0, -INF, INF)


def iterative_deepening_move(game, state, seconds, evaluate, clock):
    start = clock()
    if game.is_terminal(state):
        return None
    estimated = False

    def timed_evaluate(s):
        nonlocal estimated
        estimated = True
        return evaluate(s)

    # gives None instead of a pair when time ran out
    def search(s, d, a, b):
        if clock() - start >= seconds:
            return None
        if game.is_terminal(s):
            return (game.utility(s), None)
        if d == 0:
            return (timed_evaluate(s), None)
        is_max = game.to_move(s) == "MAX"
        best = -INF if is_max else INF
        best_move = None
        for move in game.actions(s):
            res = search(game.result(s, move), d - 1, a, b)
            if res is None:
                return None
            if is_max and res[0] > best:
                best, best_move = res[0], move
                a = max(a, best)
            elif not is_max and res[0] < best:
                best, best_move = res[0], move
                b = min(b, best)
            if a >= b:
                break
        return (best, best_move)

    answer = game.actions(state)[0]
    depth = 0
    while clock() - start < seconds:
        depth += 1
        estimated = False
        res = search(state, depth, -INF, INF)
        if res is None or clock() - start > seconds:
            break
        answer = res[1]
        if not estimated:
            break
    return answer
