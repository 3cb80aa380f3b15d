"""Evaluation functions: estimates of a position's worth, from MAX's side."""

from .connect_four import LINES, grid


def chess_material(fen):
    board = fen[: fen.index(" ")] if " " in fen else fen
    white = 0
    black = 0
    for letter, points in [("Q", 9), ("R", 5), ("B", 3), ("N", 3), ("P", 1)]:
        white += board.count(letter) * points
        black += board.count(letter.lower()) * points
    return white - black


def connect_four_evaluation(state):
    g = grid(state)
    x_score = 0
    o_score = 0
    for line in LINES:
        xs = 0
        os = 0
        gap = None
        for r, c in line:
            if g[r][c] == "X":
                xs += 1
            elif g[r][c] == "O":
                os += 1
            else:
                gap = r
        if os == 0:
            x_score += xs * xs
            if xs == 3 and gap in (1, 3):  # X likes odd rows
                x_score += 25
        if xs == 0:
            o_score += os * os
            if os == 3 and gap % 2 == 0:  # O likes even rows
                o_score += 25
    cells = "".join(g)
    if cells.count("X") == cells.count("O"):
        x_score += 6
    else:
        o_score += 6
    return (x_score - o_score) / 10000
