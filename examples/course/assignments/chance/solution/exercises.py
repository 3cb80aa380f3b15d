from .game import TreeGame


def expectimax(game: TreeGame, state: tuple) -> tuple:
    """Return `(value, action)`: the state's expected utility under best play, and a best action.

    The action is None at a terminal state or a chance node.
    """
    if game.is_terminal(state):
        return game.utility(state), None
    if game.to_move(state) == "CHANCE":
        return sum(p * expectimax(game, after)[0] for p, after in game.outcomes(state)), None
    values = {move: expectimax(game, game.result(state, move))[0] for move in game.actions(state)}
    choose = max if game.to_move(state) == "MAX" else min
    best = choose(values, key=values.get)
    return values[best], best
