"""Game tree search."""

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


def alpha_beta(game, state):
    def search(s, a, b):
        if game.is_terminal(s):
            return (game.utility(s), None)
        my_turn = game.to_move(s) == "MAX"
        choice = None
        for move in game.actions(s):
            score = search(game.result(s, move), a, b)[0]
            if my_turn:
                if score > a:
                    a = score
                    choice = move
            elif score < b:
                b = score
                choice = move
            if a >= b:
                break
        if my_turn:
            return (a, choice)
        return (b, choice)

    return search(state, -INF, INF)


def depth_limited_alpha_beta(game, state, depth, evaluate):
    def negamax(s, plies, a, b, sign):
        if game.is_terminal(s):
            return (sign * game.utility(s), None)
        if plies == depth:
            return (sign * evaluate(s), None)
        top = -INF
        choice = None
        for move in game.actions(s):
            reply = negamax(game.result(s, move), plies + 1, -b, -a, -sign)
            score = -reply[0]
            if score > top:
                top = score
                choice = move
            a = max(a, top)
            if a >= b:
                break
        return (top, choice)

    side = 1 if game.to_move(state) == "MAX" else -1
    score, choice = negamax(state, 0, -INF, INF, side)
    return (side * score, choice)


class TimedGame:
    """Wraps a game so that making a move fails once the time is up."""

    def __init__(self, game, check_time):
        self.game = game
        self.check_time = check_time
        self.to_move = game.to_move
        self.actions = game.actions
        self.is_terminal = game.is_terminal
        self.utility = game.utility

    def result(self, state, move):
        self.check_time()
        return self.game.result(state, move)


def iterative_deepening_move(game, state, seconds, evaluate, clock):
    started = clock()
    if game.is_terminal(state):
        return None
    guessed = True

    def check_time():
        if clock() - started >= seconds:
            raise TimeoutError

    def guess(s):
        nonlocal guessed
        guessed = True
        return evaluate(s)

    timed = TimedGame(game, check_time)
    choice = game.actions(state)[0]
    depth = 0
    try:
        while guessed:
            guessed = False
            depth = depth + 1
            choice = depth_limited_alpha_beta(timed, state, depth, guess)[1]
    except TimeoutError:
        pass
    return choice
