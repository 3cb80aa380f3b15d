import math

from games.connect_four import LINES, grid


def chess_material(fen):
    board = fen.partition(" ")[0]
    pairs = zip("QRBNP", "qrbnp", (9.0, 5.0, 3.0, 3.0, 1.0))
    return sum(worth * (board.count(white) - board.count(black)) for white, black, worth in pairs)


def connect_four_evaluation(state):
    board = grid(state)
    fours = ["".join(board[r][c] for r, c in line) for line in LINES]
    lead = sum(f.count("X") ** 2 for f in fours if "O" not in f)
    lead -= sum(f.count("O") ** 2 for f in fours if "X" not in f)
    return math.tanh(lead / 100)
