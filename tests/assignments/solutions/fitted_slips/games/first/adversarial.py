"""Minimax and alpha-beta."""

import math

from .game import MAX


def max_value(game, state):
    if game.is_terminal(state):
        return game.utility(state), None
    best_value = -math.inf
    best_action = None
    for action in game.actions(state):
        value, _ = min_value(game, game.result(state, action))
        if value > best_value:
            best_value = value
            best_action = action
    return best_value, best_action


def min_value(game, state):
    if game.is_terminal(state):
        return game.utility(state), None
    best_value = math.inf
    best_action = None
    for action in game.actions(state):
        value, _ = max_value(game, game.result(state, action))
        if value < best_value:
            best_value = value
            best_action = action
    return best_value, best_action


def minimax(game, state):
    if game.to_move(state) == MAX:
        return max_value(game, state)
    return min_value(game, state)


def ab_max(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state), None
    best_value = -math.inf
    best_action = None
    for action in game.actions(state):
        value, _ = ab_min(game, game.result(state, action), alpha, beta)
        if value > best_value:
            best_value = value
            best_action = action
        alpha = max(alpha, best_value)
        if best_value >= beta:
            break
    return best_value, best_action


def ab_min(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state), None
    best_value = math.inf
    best_action = None
    for action in game.actions(state):
        value, _ = ab_max(game, game.result(state, action), alpha, beta)
        if value < best_value:
            best_value = value
            best_action = action
        beta = min(beta, best_value)
        if best_value <= alpha:
            break
    return best_value, best_action


def alpha_beta(game, state):
    if game.to_move(state) == MAX:
        return ab_max(game, state, -math.inf, math.inf)
    return ab_min(game, state, -math.inf, math.inf)


def limited_search(game, state, depth, evaluate, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state), None
    if depth == 0:
        return evaluate(state), None
    best_action = None
    if game.to_move(state) == MAX:
        best_value = -math.inf
        for action in game.actions(state):
            child = game.result(state, action)
            value, _ = limited_search(game, child, depth - 1, evaluate, alpha, beta)
            if value > best_value:
                best_value = value
                best_action = action
            alpha = max(alpha, value)
            if alpha >= beta:
                break
    else:
        best_value = math.inf
        for action in game.actions(state):
            child = game.result(state, action)
            value, _ = limited_search(game, child, depth - 1, evaluate, alpha, beta)
            if value < best_value:
                best_value = value
                best_action = action
            beta = min(beta, value)
            if alpha >= beta:
                break
    return best_value, best_action


def depth_limited_alpha_beta(game, state, depth, evaluate):
    return limited_search(game, state, depth, evaluate, -math.inf, math.inf)


class OutOfTime(Exception):
    pass


class TimedSearch:
    def __init__(self, game, evaluate, clock, deadline):
        self.game = game
        self.evaluate = evaluate
        self.clock = clock
        self.deadline = deadline
        self.hit_limit = False

    def search(self, state, depth, alpha, beta):
        if self.clock() >= self.deadline:
            raise OutOfTime()
        if self.game.is_terminal(state):
            return self.game.utility(state), None
        if depth == 0:
            self.hit_limit = True
            return self.evaluate(state), None
        maximising = self.game.to_move(state) == MAX
        best_action = None
        for action in self.game.actions(state):
            child = self.game.result(state, action)
            value, _ = self.search(child, depth - 1, alpha, beta)
            if maximising and value > alpha:
                alpha = value
                best_action = action
            if not maximising and value < beta:
                beta = value
                best_action = action
            if alpha >= beta:
                break
        if maximising:
            return alpha, best_action
        return beta, best_action


def iterative_deepening_move(game, state, seconds, evaluate, clock):
    if game.is_terminal(state):
        return None
    deadline = clock() + seconds
    searcher = TimedSearch(game, evaluate, clock, deadline)
    best_action = game.actions(state)[0]
    depth = 1
    while True:
        searcher.hit_limit = False
        try:
            _, best_action = searcher.search(state, depth, -math.inf, math.inf)
        except OutOfTime:
            break
        if not searcher.hit_limit:
            break
        depth += 1
    return best_action
