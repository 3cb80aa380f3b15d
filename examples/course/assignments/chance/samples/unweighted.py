def value(game, state):
    if game.is_terminal(state):
        return game.utility(state)
    if game.to_move(state) == "CHANCE":
        total = 0
        for _, after in reversed(game.outcomes(state)):
            total += value(game, after) / len(game.outcomes(state))
        return total
    values = [value(game, game.result(state, action)) for action in game.actions(state)]
    return max(values) if game.to_move(state) == "MAX" else min(values)


def expectimax(game, state):
    best, chosen = value(game, state), None
    if not game.is_terminal(state) and game.to_move(state) != "CHANCE":
        for action in game.actions(state):
            if value(game, game.result(state, action)) == best:
                chosen = action
    return best, chosen
