"""Minimax and alpha-beta.

Values are always from MAX's side, and either player may be the one to move. A search returns
`(value, action)`: any best action, or `None` as the action if the search stops at the root.
"""

import math

from .game import MAX, Action, Clock, Decision, Evaluation, Game, State


def minimax(game: Game, state: State) -> Decision:
    """Return the value of `state` under perfect play, and a best action for the player to move.

    In a terminal state, return its utility and None.
    """
    if game.is_terminal(state):
        return game.utility(state), None
    choose = max if game.to_move(state) == MAX else min
    options = [(minimax(game, game.result(state, a))[0], a) for a in game.actions(state)]
    return choose(options, key=lambda option: option[0])


def max_value(
    game: Game,
    state: State,
    alpha: float,
    beta: float,
    depth: float = math.inf,
    evaluate: Evaluation | None = None,
) -> Decision:
    """Search a state in which MAX is to move. With `evaluate`, stop `depth` plies down.

    A value strictly between the bounds is exact. One of `alpha` or less is an upper bound on the
    true value, and one of `beta` or more is a lower bound. So only a strictly better value
    replaces the best action: an equal one may be no more than a pruned child's bound.
    """
    if game.is_terminal(state):
        return game.utility(state), None
    if evaluate and depth <= 0:
        return evaluate(state), None
    best, best_action = -math.inf, None
    for action in game.actions(state):
        value, _ = min_value(game, game.result(state, action), alpha, beta, depth - 1, evaluate)
        if value > best:
            best, best_action = value, action
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best, best_action


def min_value(
    game: Game,
    state: State,
    alpha: float,
    beta: float,
    depth: float = math.inf,
    evaluate: Evaluation | None = None,
) -> Decision:
    """Search a state in which MIN is to move. This is the mirror image of `max_value`."""
    if game.is_terminal(state):
        return game.utility(state), None
    if evaluate and depth <= 0:
        return evaluate(state), None
    best, best_action = math.inf, None
    for action in game.actions(state):
        value, _ = max_value(game, game.result(state, action), alpha, beta, depth - 1, evaluate)
        if value < best:
            best, best_action = value, action
        beta = min(beta, best)
        if alpha >= beta:
            break
    return best, best_action


def alpha_beta(game: Game, state: State) -> Decision:
    """Return what minimax would, without looking at states that cannot change the decision.

    Try children in the order of `game.actions`, and skip the rest as soon as alpha >= beta.
    """
    search = max_value if game.to_move(state) == MAX else min_value
    return search(game, state, -math.inf, math.inf)


def depth_limited_alpha_beta(
    game: Game, state: State, depth: int, evaluate: Evaluation
) -> Decision:
    """Return the value and a best action, looking `depth` plies (single moves) ahead.

    A terminal state scores its utility at any depth. Any other state at the limit scores
    `evaluate(state)`, which is from MAX's side. The action is None if `depth` is 0 or `state` is
    terminal. Prune as `alpha_beta` does.
    """
    search = max_value if game.to_move(state) == MAX else min_value
    return search(game, state, -math.inf, math.inf, depth, evaluate)


class TimedGame(Game):
    """A game that raises `TimeoutError` once `seconds` have passed, which ends any search of it."""

    def __init__(self, game: Game, seconds: float, clock: Clock) -> None:
        self.game = game
        self.clock = clock
        self.deadline = clock() + seconds

    def is_terminal(self, state: State) -> bool:
        if self.clock() >= self.deadline:
            raise TimeoutError
        return self.game.is_terminal(state)

    def to_move(self, state: State) -> str:
        return self.game.to_move(state)

    def actions(self, state: State) -> list[Action]:
        return self.game.actions(state)

    def result(self, state: State, action: Action) -> State:
        return self.game.result(state, action)

    def utility(self, state: State) -> float:
        return self.game.utility(state)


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
    timed = TimedGame(game, seconds, clock)
    cut_off = True  # whether the last search stopped short of the end of the game anywhere

    def estimate(position: State) -> float:
        nonlocal cut_off
        cut_off = True
        return evaluate(position)

    search = max_value if timed.to_move(state) == MAX else min_value
    move, depth = game.actions(state)[0], 0
    while cut_off:
        depth, cut_off = depth + 1, False
        try:
            _, move = search(timed, state, -math.inf, math.inf, depth, estimate)
        except TimeoutError:
            break
    return move
