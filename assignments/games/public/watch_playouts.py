"""Records the playouts of a student's MCTS, whatever kind of tree it keeps."""

import math
from random import Random
from reprlib import repr as brief
from typing import Any

from autograder.release.kit.watch.scene import Answers, Stop
from reference.games.game import Action, Game, State

Moves = tuple[Action, ...]


class WithHistory(Game):
    """A game whose states also hold the moves that led to them, and so name a node of the tree."""

    def __init__(self, game: Game, start: State) -> None:
        self.game = game
        self.initial = start, ()

    def to_move(self, state: State) -> str:
        return self.game.to_move(state[0])

    def actions(self, state: State) -> list[Action]:
        return self.game.actions(state[0])

    def result(self, state: State, action: Action) -> State:
        return self.game.result(state[0], action), (*state[1], action)

    def is_terminal(self, state: State) -> bool:
        return self.game.is_terminal(state[0])

    def utility(self, state: State) -> float:
        return self.game.utility(state[0])


def record(
    answers: Answers, game: Game, start: State, rounds: int, rng: Random
) -> tuple[Action, list[tuple[Moves, float]]]:
    """Return the move that `mcts` chooses, and where each playout began and how it ended."""
    search, play = (answers.get("monte_carlo", name) for name in ("mcts", "random_playout"))
    playouts: list[tuple[Moves, float]] = []

    def playout(state: State) -> float:
        if len(playouts) > 10 * rounds:
            raise Stop(f"mcts was asked for {rounds:,} rounds, and ran ten times as many playouts.")
        utility = number("random_playout", play(game, state[0], rng))
        playouts.append((state[1], utility))
        return utility

    watched = WithHistory(game, start)
    return search(watched, watched.initial, rounds, playout, math.sqrt(2)), playouts


def number(function: str, value: Any) -> float:
    if not isinstance(value, int | float) or not math.isfinite(value):
        raise Stop(f"{function} gave {brief(value)} where a finite number was needed.")
    return value


def wins(utilities: list[float], side: int) -> float:
    """Count the playouts won by MAX (`side` 1) or MIN (-1). A draw counts as a half."""
    return sum(utility * side > 0 for utility in utilities) + utilities.count(0) / 2
