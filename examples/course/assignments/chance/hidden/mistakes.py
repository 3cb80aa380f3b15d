from functools import partial

from autograder.authoring import Mistake


def faulty_expectimax(game, state, combine):
    if game.is_terminal(state):
        return game.utility(state), None
    value_of = lambda after: faulty_expectimax(game, after, combine)[0]  # noqa: E731
    if game.to_move(state) == "CHANCE":
        return combine([(p, value_of(after)) for p, after in game.outcomes(state)]), None
    options = [(value_of(game.result(state, move)), move) for move in game.actions(state)]
    return max(options) if game.to_move(state) == "MAX" else min(options)


def unweighted(outcomes):
    return sum(value for _, value in outcomes) / len(outcomes)


def worst(outcomes):
    return min(value for _, value in outcomes)


MISTAKES = [
    Mistake(
        "plain-average",
        "Outcomes are averaged, not weighted",
        "A likely outcome should count for more than an unlikely one.",
        [partial(faulty_expectimax, combine=unweighted)],
    ),
    Mistake(
        "hostile-dice",
        "Chance is treated as an opponent",
        "Dice do not choose the worst outcome for you.",
        [partial(faulty_expectimax, combine=worst)],
    ),
]
