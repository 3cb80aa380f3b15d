"""Minimax and alpha-beta.

Values are always from MAX's side, and either player may be the one to move.
"""

import math

from .game import MAX, Action, Clock, Decision, Evaluation, Game, State


def max_value(game, state):
    if game.is_terminal(state):
        return game.utility(state), None
    best_value, best_action = -math.inf, None
    for action in game.actions(state):
        value, _ = min_value(game, game.result(state, action))
        if value > best_value:
            best_value, best_action = value, action
    return best_value, best_action


def min_value(game, state):
    if game.is_terminal(state):
        return game.utility(state), None
    best_value, best_action = math.inf, None
    for action in game.actions(state):
        value, _ = max_value(game, game.result(state, action))
        if value < best_value:
            best_value, best_action = value, action
    return best_value, best_action


def minimax(game: Game, state: State) -> Decision:
    """Return the value of `state` under perfect play, and a best action for the player to move."""
    if game.to_move(state) == MAX:
        return max_value(game, state)
    return min_value(game, state)


def ab_max(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state), None
    best_value, best_action = -math.inf, None
    for action in game.actions(state):
        value, _ = ab_min(game, game.result(state, action), alpha, beta)
        if value > best_value:
            best_value, best_action = value, action
        alpha = max(alpha, best_value)
        if alpha >= beta:
            break
    return best_value, best_action


def ab_min(game, state, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state), None
    best_value, best_action = math.inf, None
    for action in game.actions(state):
        value, _ = ab_max(game, game.result(state, action), alpha, beta)
        if value < best_value:
            best_value, best_action = value, action
        beta = min(beta, best_value)
        if alpha >= beta:
            break
    return best_value, best_action


def alpha_beta(game: Game, state: State) -> Decision:
    """Return what minimax would, without looking at states that cannot change the decision."""
    if game.to_move(state) == MAX:
        return ab_max(game, state, -math.inf, math.inf)
    return ab_min(game, state, -math.inf, math.inf)


class OutOfTime(Exception):
    pass


class LimitedSearch:
    """One depth-limited alpha-beta search, which may be given a deadline."""

    def __init__(self, game, evaluate, time_is_up=lambda: False):
        self.game = game
        self.evaluate = evaluate
        self.time_is_up = time_is_up
        self.used_estimate = False

    def run(self, state, depth, alpha=-math.inf, beta=math.inf):
        if self.time_is_up():
            raise OutOfTime()
        if self.game.is_terminal(state):
            return self.game.utility(state), None
        if depth == 0:
            self.used_estimate = True
            return self.evaluate(state), None
        if self.game.to_move(state) == MAX:
            return self.maximize(state, depth, alpha, beta)
        return self.minimize(state, depth, alpha, beta)

    def maximize(self, state, depth, alpha, beta):
        best_value, best_action = -math.inf, None
        for action in self.game.actions(state):
            value, _ = self.run(self.game.result(state, action), depth - 1, alpha, beta)
            if value > best_value:
                best_value, best_action = value, action
            alpha = max(alpha, best_value)
            if alpha >= beta:
                break
        return best_value, best_action

    def minimize(self, state, depth, alpha, beta):
        best_value, best_action = math.inf, None
        for action in self.game.actions(state):
            value, _ = self.run(self.game.result(state, action), depth - 1, alpha, beta)
            if value < best_value:
                best_value, best_action = value, action
            beta = min(beta, best_value)
            if alpha >= beta:
                break
        return best_value, best_action


def depth_limited_alpha_beta(
    game: Game, state: State, depth: int, evaluate: Evaluation
) -> Decision:
    """Return the value and a best action, looking `depth` plies (single moves) ahead."""
    return LimitedSearch(game, evaluate).run(state, depth)


def iterative_deepening_move(
    game: Game, state: State, seconds: float, evaluate: Evaluation, clock: Clock
) -> Action:
    """Return a best action of the deepest search that finishes within `seconds`."""
    if game.is_terminal(state):
        return None
    deadline = clock() + seconds
    best_action = game.actions(state)[0]
    depth = 1
    while True:
        search = LimitedSearch(game, evaluate, lambda: clock() >= deadline)
        try:
            _, action = search.run(state, depth)
        except OutOfTime:
            break
        if clock() > deadline:
            break
        best_action = action
        if not search.used_estimate:
            break
        depth += 1
    return best_action
