"""Play against your own agent in the terminal.

python -m games.watch tic-tac-toe
python -m games.watch connect-four --agent mcts --second
python -m games.watch nim --self-play
"""

import argparse
import math
import re
import sys
import time
import traceback
from collections.abc import Callable
from random import Random

from .adversarial import alpha_beta, depth_limited_alpha_beta, iterative_deepening_move, minimax
from .chess_game import Chess
from .connect_four import ConnectFour
from .evaluation import chess_material, connect_four_evaluation
from .game import MAX, MIN, Action, Evaluation, Game, State
from .monte_carlo import flat_playouts, mcts, random_playout
from .nim import Nim
from .tic_tac_toe import TicTacToe

Player = Callable[[State], Action]

# Each game's class, its evaluation function (if it is too big to search whole), and how to move.
GAMES: dict[str, tuple[Callable[[], Game], Evaluation | None, str]] = {
    "tic-tac-toe": (TicTacToe, None, "a cell, 1 to 9"),
    "nim": (Nim, None, "a heap and how many sticks, such as 2 1"),
    "connect-four": (ConnectFour, connect_four_evaluation, "a column, 1 to 7"),
    "chess": (Chess, chess_material, "two squares, such as e2e4, or e7e8q to promote"),
}
AGENTS = ("minimax", "alpha-beta", "depth-limited", "timed", "flat", "mcts", "random")


class Stop(Exception):
    """The game cannot go on, for the reason given."""


def make_agent(game: Game, evaluate: Evaluation, options: argparse.Namespace) -> Player:
    """The player that calls the function chosen by `options.agent`."""
    rng = Random(options.seed)

    def playout(state: State) -> float:
        return random_playout(game, state, rng)

    def flat(state: State) -> Action:
        count = max(1, options.playouts // len(game.actions(state)))
        rates = flat_playouts(game, state, count, playout)
        return max(rates, key=lambda action: rates[action])

    agents: dict[str, Player] = {
        "minimax": lambda state: minimax(game, state)[1],
        "alpha-beta": lambda state: alpha_beta(game, state)[1],
        "depth-limited": lambda s: depth_limited_alpha_beta(game, s, options.depth, evaluate)[1],
        "timed": lambda s: iterative_deepening_move(
            game, s, options.seconds, evaluate, time.monotonic
        ),
        "flat": flat,
        "mcts": lambda state: mcts(game, state, options.playouts, playout, math.sqrt(2)),
        "random": lambda state: rng.choice(game.actions(state)),
    }
    return agents[options.agent]


def spelling(move: object) -> str:
    """A move without case or punctuation, so that "(2, 1)" is "2 1" and "E2-E4" is "e2e4"."""
    return re.sub(r"[\W_]", "", str(move).lower())


def make_human(game: Game, hint: str) -> Player:
    """The player that asks at the keyboard until it gets a legal move."""

    def ask(state: State) -> Action:
        legal = {spelling(action): action for action in game.actions(state)}
        while (typed := spelling(input(f"Your move ({hint}; q quits): "))) not in legal:
            if typed in ("q", "quit"):
                raise EOFError
            print("The legal moves are:", ", ".join(sorted(map(str, legal.values()))))
        return legal[typed]

    return ask


def play(game: Game, players: dict[str, Player], names: dict[str, str]) -> None:
    """Play one game, printing each position and the result."""
    state = game.initial
    print(game.show(state))
    while not game.is_terminal(state):
        side = game.to_move(state)
        action = players[side](state)
        if action not in game.actions(state):
            raise Stop(f"{names[side]} chose {action!a}, which is not a legal move here.")
        state = game.result(state, action)
        print(f"\n{names[side]} ({side}) played {action}\n{game.show(state)}")
    utility = game.utility(state)
    winner = MAX if utility > 0 else MIN
    print(f"\n{names[winner]} ({winner}) won." if utility else "\nA draw.")


def read_options(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Play against your own agent.")
    add = parser.add_argument
    add("game", choices=GAMES)
    add("--agent", choices=AGENTS, help="default: alpha-beta, or depth-limited in a big game")
    add("--second", action="store_true", help="let the agent start")
    add("--self-play", action="store_true", help="let the agent play both sides")
    add("--depth", type=int, default=3, help="plies for depth-limited (default: 3)")
    add("--seconds", type=float, default=1, help="seconds for each move of timed (default: 1)")
    add("--playouts", type=int, default=1000, help="for each move of flat and mcts (default: 1000)")
    add("--seed", type=int, help="makes random choices repeat")
    options = parser.parse_args(arguments)
    big = GAMES[options.game][1] is not None
    options.agent = options.agent or ("depth-limited" if big else "alpha-beta")
    if big and options.agent in ("minimax", "alpha-beta"):
        parser.error(f"{options.game} is too big to search whole; try --agent depth-limited")
    if not all(0 < n < math.inf for n in (options.depth, options.seconds, options.playouts)):
        parser.error("--depth, --seconds and --playouts must be numbers above 0")
    return options


def main(arguments: list[str] | None = None) -> None:
    options = read_options(arguments)
    make_game, evaluate, hint = GAMES[options.game]
    try:
        game = make_game()
        players = dict.fromkeys((MAX, MIN), make_agent(game, evaluate or (lambda _: 0), options))
        names = dict.fromkeys((MAX, MIN), "The agent")
        if not options.self_play:
            side = MIN if options.second else MAX
            players[side], names[side] = make_human(game, hint), "You"
        play(game, players, names)
    except (EOFError, KeyboardInterrupt):
        print("\nGame abandoned.")
    except NotImplementedError as error:
        function = traceback.extract_tb(error.__traceback__)[-1].name
        sys.exit(f"Write {function} first, or try --agent random.")
    except (Stop, ModuleNotFoundError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
