"""The games reference against OpenSpiel's Python alpha-beta and MCTS, then on the long data sets.

OpenSpiel's algorithms run on its C++ games, the faster of its two kinds. Times are CPU seconds.
"""

import csv
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import numpy
import pyspiel
from open_spiel.python.algorithms import mcts as peer_mcts
from open_spiel.python.algorithms import minimax as peer_minimax

from reference import games
from reference.games import Chess, ConnectFour, Game, TicTacToe
from reference.games.chess_game import MATE
from reference.games.connect_four import CENTRE_FIRST

DATA = Path(__file__).parents[2] / "shared" / "data"
ITERATIONS = 3000


def compare(name: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    """Print the best of three alternating runs. The two must give one answer."""
    best = [math.inf, math.inf]
    for _ in range(3):
        answers = []
        for side, run in enumerate((ours, theirs)):
            start = time.process_time()
            answers.append(run())
            best[side] = min(best[side], time.process_time() - start)
        assert answers[0] == answers[1], name
    print(f"{name:62} {best[0]:7.3f} {best[1]:9.3f} {best[1] / best[0]:6.1f}x")


def peer_state(name: str, moves: str) -> pyspiel.State:
    state = pyspiel.load_game(name).new_initial_state()
    for move in moves:
        state.apply_action(int(move) - 1)
    return state


def compare_alpha_beta(
    name: str, ours: list[Game], theirs: list[pyspiel.State], depth: int
) -> None:
    peer_game = theirs[0].get_game()
    compare(
        f"alpha-beta, {name}",
        lambda: [games.depth_limited_alpha_beta(g, g.initial, depth, lambda _: 0)[0] for g in ours],
        lambda: [
            peer_minimax.alpha_beta_search(peer_game, s, lambda _: 0, depth, 0)[0] for s in theirs
        ],
    )


def compare_mcts(name: str, game: Game) -> None:
    state = peer_state(name, "")

    def ours() -> bool:
        playout = partial(games.random_playout, game, rng=Random(0))
        move = games.mcts(game, game.initial, ITERATIONS, playout, math.sqrt(2))
        return move in game.actions(game.initial)

    def theirs() -> bool:
        rng = numpy.random.RandomState(0)
        playout = peer_mcts.RandomRolloutEvaluator(1, rng)
        # Its rewards span 2 where ours span 1, so the same search needs twice the constant.
        bot = peer_mcts.MCTSBot(
            state.get_game(), 2 * math.sqrt(2), ITERATIONS, playout, solve=False, random_state=rng
        )
        return bot.step(state) in state.legal_actions()

    compare(f"MCTS, {name}, {ITERATIONS} iterations", ours, theirs)


def solved_positions(name: str) -> dict[str, int]:
    """Each Connect Four position's moves, and its outcome from MAX's side."""
    rows = map(str.split, (DATA / "connect_four" / name).read_text().splitlines())
    return {moves: numpy.sign(int(score)) * (-1) ** len(moves) for moves, score in rows}


def check_endgames() -> None:
    start, positions = time.process_time(), solved_positions("Test_L3_R1")
    for moves, outcome in positions.items():
        game = ConnectFour(moves)
        assert games.alpha_beta(game, game.initial)[0] == outcome, moves
    print(f"{len(positions)} Connect Four endgames agree: {time.process_time() - start:.1f} s")


def check_mates(name: str, plies: int) -> None:
    start = time.process_time()
    puzzles = list(csv.DictReader((DATA / "chess" / f"{name}.csv").read_text().splitlines()))
    for puzzle in puzzles:
        game = Chess(puzzle["fen"])
        value, move = games.depth_limited_alpha_beta(
            game, game.initial, plies, games.chess_material
        )
        assert abs(value) == MATE and move in puzzle["all_first_moves"].split(), puzzle
    print(f"{len(puzzles)} {name} puzzles agree: {time.process_time() - start:.1f} s")


def score_evaluation(name: str) -> None:
    right = [
        games.connect_four_evaluation(ConnectFour(moves).initial) * outcome > 0
        for moves, outcome in solved_positions(name).items()
        if outcome
    ]
    print(f"The evaluation favours the winner in {sum(right)} of {len(right)} won games of {name}")


def main() -> None:
    print(f"{'':62} {'ours':>7} {'OpenSpiel':>9}")
    compare_alpha_beta("tic-tac-toe, whole", [TicTacToe()], [peer_state("tic_tac_toe", "")], 9)
    suites = {"9 plies": ([""], 9)}
    if DATA.is_dir():
        suites["200 endgames"] = (list(solved_positions("Test_L3_R1"))[:200], 42)
    for name, (positions, depth) in suites.items():
        theirs = [peer_state("connect_four", moves) for moves in positions]
        for label, order in (("the same nodes", range(1, 8)), ("centre first", CENTRE_FIRST)):
            ours: list[Game] = [ConnectFour(moves, order) for moves in positions]
            compare_alpha_beta(f"Connect Four, {name}, {label}", ours, theirs, depth)
    compare_mcts("tic_tac_toe", TicTacToe())
    compare_mcts("connect_four", ConnectFour())
    if not DATA.is_dir():
        print("../shared/data is absent, so the data sets are skipped.")
        return
    check_endgames()
    check_mates("mate_in_1", 1)
    check_mates("mate_in_2", 3)
    for name in ("Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1"):
        score_evaluation(name)


if __name__ == "__main__":
    main()
