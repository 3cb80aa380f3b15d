"""Minimax and alpha-beta.

Values are always from MAX's side, and either player may be the one to move. A search returns
`(value, action)`: any best action, or `None` as the action if the search stops at the root.
"""

import math
from collections.abc import Callable

from .game import MAX, Action, Clock, Decision, Evaluation, Game, State

# Is told (state, alpha, beta, best value so far): on entering a state, when that value is None,
# and after each of its children.
BoundsWatcher = Callable[[State, float, float, float | None], None]


def minimax(game: Game, state: State) -> Decision:
    """Return the value of `state` under perfect play, and a best action for the player to move.

    In a terminal state, return its utility and None.
    """
    if game.is_terminal(state):
        return game.utility(state), None
    choose = max if game.to_move(state) == MAX else min
    options = [(minimax(game, game.result(state, a))[0], a) for a in game.actions(state)]
    return choose(options, key=lambda option: option[0])


def alpha_beta_search(
    game: Game,
    state: State,
    alpha: float = -math.inf,
    beta: float = math.inf,
    depth: float = math.inf,
    evaluate: Evaluation | None = None,
    watch: BoundsWatcher | None = None,
) -> Decision:
    """Alpha-beta from the given bounds. With `evaluate`, it stops `depth` plies down.

    A value strictly between the bounds is exact. One of `alpha` or less is an upper bound on the
    true value, and one of `beta` or more is a lower bound. So only a strictly better value
    displaces the best action: an equal one may be a pruned child's bound.
    """

    def max_value(state: State, alpha: float, beta: float, depth: float) -> Decision:
        if watch:
            watch(state, alpha, beta, None)
        if game.is_terminal(state):
            return game.utility(state), None
        if depth <= 0 and evaluate:
            return evaluate(state), None
        best, best_action = -math.inf, None
        for action in game.actions(state):
            value, _ = min_value(game.result(state, action), alpha, beta, depth - 1)
            if value > best:
                best, best_action = value, action
                if best > alpha:
                    alpha = best
            if watch:
                watch(state, alpha, beta, best)
            if alpha >= beta:
                break
        return best, best_action

    def min_value(state: State, alpha: float, beta: float, depth: float) -> Decision:
        if watch:
            watch(state, alpha, beta, None)
        if game.is_terminal(state):
            return game.utility(state), None
        if depth <= 0 and evaluate:
            return evaluate(state), None
        best, best_action = math.inf, None
        for action in game.actions(state):
            value, _ = max_value(game.result(state, action), alpha, beta, depth - 1)
            if value < best:
                best, best_action = value, action
                if best < beta:
                    beta = best
            if watch:
                watch(state, alpha, beta, best)
            if alpha >= beta:
                break
        return best, best_action

    search = max_value if game.to_move(state) == MAX else min_value
    return search(state, alpha, beta, depth)


def alpha_beta(game: Game, state: State) -> Decision:
    """Return what minimax would, without looking at states that cannot change the decision.

    Try children in the order of `game.actions`, and skip the rest as soon as alpha >= beta.
    """
    return alpha_beta_search(game, state)


def depth_limited_alpha_beta(
    game: Game, state: State, depth: int, evaluate: Evaluation
) -> Decision:
    """Return the value and a best action, looking `depth` plies (single moves) ahead.

    A terminal state scores its utility at any depth. Any other state at the limit scores
    `evaluate(state)`, which is from MAX's side. The action is None if `depth` is 0 or `state` is
    terminal. Prune as `alpha_beta` does.
    """
    return alpha_beta_search(game, state, depth=depth, evaluate=evaluate)


class _OutOfTime(Exception):
    """Abandons a search from any depth."""


def iterative_deepening_move(
    game: Game, state: State, seconds: float, evaluate: Evaluation, clock: Clock
) -> Action:
    """Return a best action of the deepest search that finishes within `seconds`.

    Run depth-limited alpha-beta to depth 1, 2, 3, ... `clock()` is the time in seconds, counted
    from no particular moment; use no other clock. Once the time is up, stop at once, even in the
    middle of a search, and do not use that unfinished search. If not even depth 1 finished,
    return any legal action. Return early if a deeper search could find nothing new, because the
    last one never needed `evaluate`. In a terminal state, return None.
    """
    if game.is_terminal(state):
        return None
    deadline = clock() + seconds
    cut_off = True  # whether the last search stopped short of the end of the game anywhere

    def check_time(_state: State, _alpha: float, _beta: float, best: float | None) -> None:
        entering = best is None
        if entering and clock() >= deadline:
            raise _OutOfTime

    def estimate(position: State) -> float:
        nonlocal cut_off
        cut_off = True
        return evaluate(position)

    move, depth = game.actions(state)[0], 0
    while cut_off:
        depth, cut_off = depth + 1, False
        try:
            _, move = alpha_beta_search(
                game, state, depth=depth, evaluate=estimate, watch=check_time
            )
        except _OutOfTime:
            break
    return move
