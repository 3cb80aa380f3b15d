"""Shows that the reference is not slow. It is written for reading, so it races no other library.

Times are processor seconds, and every answer is checked.
"""

import math
import time
from collections.abc import Callable
from functools import partial
from random import Random

from reference import csp, games, mdp, search
from reference.csp.examples import SUDOKUS


def eight_puzzle() -> None:
    puzzle = search.SlidingPuzzle((7, 2, 4, 5, 0, 6, 8, 3, 1))
    h = partial(search.manhattan_distance, goal=puzzle.goal)
    assert len(search.astar_search(puzzle, h)) == 26


def open_grid() -> None:
    cells = frozenset((x, y) for x in range(300) for y in range(300))
    assert len(search.uniform_cost_search(search.GridProblem(cells, (0, 0), (299, 299)))) == 598


def tic_tac_toe() -> None:
    game = games.TicTacToe()
    assert games.alpha_beta(game, game.initial)[0] == 0


def connect_four() -> None:
    game = games.ConnectFour("11223")  # only column 4 stops X from winning at once
    playout = partial(games.random_playout, game, rng=Random(0))
    assert games.mcts(game, game.initial, 3000, playout, math.sqrt(2)) == 4


def stiff_door() -> None:
    door = mdp.TableMDP({"in": {"push": [(0.0001, "out", 1), (0.9999, "in", 1)]}}, ["out"])
    assert math.isclose(mdp.value_iteration(door, 1e-6)["in"], 10_000, abs_tol=0.1)


def hard_sudoku() -> None:
    puzzle = csp.Sudoku(csp.sudoku_grid(SUDOKUS["hard"]))
    filled = csp.forward_checking_search(puzzle)
    assert all(filled[x] != filled[y] for x in puzzle.variables for y in puzzle.neighbors[x])


JOBS: dict[str, Callable[[], None]] = {
    "A* on an 8-puzzle of 26 moves": eight_puzzle,
    "uniform-cost search across a grid of 90,000 cells": open_grid,
    "alpha-beta on the whole of tic-tac-toe": tic_tac_toe,
    "3,000 rounds of Monte Carlo tree search in Connect Four": connect_four,
    "value iteration on a door that opens once in 10,000 pushes": stiff_door,
    "forward checking on the kit's hard Sudoku": hard_sudoku,
}


def main() -> None:
    for name, job in JOBS.items():
        start = time.process_time()
        job()
        print(f"{name:62}{time.process_time() - start:6.2f} s")


if __name__ == "__main__":
    main()
