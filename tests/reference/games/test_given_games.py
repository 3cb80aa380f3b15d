import csv
import subprocess
import sys
from functools import reduce
from itertools import product
from operator import xor
from random import Random

import pytest

from reference.games import (
    MAX,
    Chess,
    ConnectFour,
    Nim,
    TicTacToe,
    alpha_beta,
    chess_material,
    connect_four_evaluation,
    depth_limited_alpha_beta,
    minimax,
    sss_star,
)
from reference.games.chess_game import MATE, START
from reference.games.connect_four import LINES, grid


def test_tic_tac_toe_has_5478_states_and_is_a_draw():
    game = TicTacToe()
    layer, states = {game.initial}, set()
    while layer:
        states |= layer
        layer = {
            game.result(s, a) for s in layer if not game.is_terminal(s) for a in game.actions(s)
        }
    assert len(states) == 5478
    assert sum(map(game.is_terminal, states)) == 958
    assert [search(game, game.initial)[0] for search in (minimax, alpha_beta)] == [0, 0]
    assert sss_star(game, "XO.......")[0] == 1


def test_nim_follows_boutons_theorem():
    for heaps in product(range(4), repeat=3):
        game = Nim(heaps)
        value, action = alpha_beta(game, game.initial)
        assert value == (1 if reduce(xor, heaps) else -1)
        if value == 1:
            assert reduce(xor, game.result(game.initial, action)[0]) == 0


def test_connect_four_agrees_with_a_plain_board():
    assert len(LINES) == 69
    game = ConnectFour()
    for seed in range(60):
        rng, state, columns = Random(seed), game.initial, [""] * 7
        while not game.is_terminal(state):
            assert sorted(game.actions(state)) == [i + 1 for i in range(7) if len(columns[i]) < 6]
            assert -1 < connect_four_evaluation(state) < 1
            move = rng.choice(game.actions(state))
            columns[move - 1] += "X" if game.to_move(state) == MAX else "O"
            state = game.result(state, move)
            rows = ["".join(c.ljust(6, ".")[row] for c in columns) for row in range(5, -1, -1)]
            fours = {"".join(rows[r][c] for r, c in line) for line in LINES}
            assert grid(state) == rows
            assert game.utility(state) == ("XXXX" in fours) - ("OOOO" in fours)


@pytest.mark.parametrize("moves", ["8", "1111111", "12121212"])
def test_illegal_connect_four_moves_are_refused(moves):
    with pytest.raises(ValueError, match="cannot be played"):
        ConnectFour(moves)


def solved_positions(path):
    """Each position's moves, and its outcome from MAX's side."""
    for moves, score in map(str.split, path.read_text().splitlines()):
        yield moves, ((int(score) > 0) - (int(score) < 0)) * (-1) ** len(moves)


def test_connect_four_endgames(shared_data):
    endgames = [
        p for p in solved_positions(shared_data / "connect_four/Test_L3_R1") if len(p[0]) > 31
    ]
    assert len(endgames) == 740
    for moves, outcome in endgames:
        game = ConnectFour(moves)
        value, action = alpha_beta(game, game.initial)
        assert value == alpha_beta(game, game.result(game.initial, action))[0] == outcome


def test_the_evaluation_usually_favours_the_true_winner(shared_data):
    positions = solved_positions(shared_data / "connect_four/Test_L2_R1")
    right = [
        connect_four_evaluation(ConnectFour(m).initial) * won > 0 for m, won in positions if won
    ]
    assert sum(right) / len(right) > 0.75


def test_chess_material():
    assert chess_material(START) == 0
    assert chess_material("4k3/8/8/8/8/2n5/PP6/R3K3 b Q - 0 1") == 4
    assert chess_material("q3k3/8/8/8/8/8/8/2B1K3 w - - 0 1") == -6


@pytest.mark.parametrize(("name", "plies", "number"), [("mate_in_1", 1, 100), ("mate_in_2", 3, 4)])
def test_mates(shared_data, name, plies, number):
    pytest.importorskip("chess")
    puzzles = list(csv.DictReader((shared_data / f"chess/{name}.csv").read_text().splitlines()))
    for puzzle in puzzles[:number]:
        game = Chess(puzzle["fen"])
        value, move = depth_limited_alpha_beta(game, game.initial, plies, chess_material)
        assert value == (MATE if " w " in puzzle["fen"] else -MATE)
        assert move in puzzle["all_first_moves"].split()


def test_stalemate_is_a_draw():
    pytest.importorskip("chess")
    game = Chess("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1")
    assert minimax(game, game.initial) == (0, None)


def test_python_chess_is_not_imported_until_it_is_needed():
    code = "import sys, reference.games.watch; sys.exit('chess' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
