"""The parts of a topic's picture that the bank and the assignments' feedback share.

They take plain data, and solve nothing, because a student's kit holds a copy.
"""

from collections.abc import Sequence
from math import isqrt

from .shapes import Figure, Form, Node, fit

SQUARE, GUTTER = 32, 5
GAME_TREE_KEY = "Squares are MAX nodes and circles are MIN nodes. Values are from MAX's side."


def player_form(player: str) -> Form:
    return "square" if player == "MAX" else "circle"


def sudoku_figure(texts: Sequence[Sequence[str]]) -> Figure:
    """Draw a grid, with its letters highlighted. Each square's id is `row,column`, from 0."""
    box = isqrt(len(texts))
    at = [i * SQUARE + i // box * GUTTER for i in range(len(texts))]
    squares = [
        Node(
            f"{r},{c}",
            at[c],
            at[r],
            text,
            "square",
            SQUARE,
            mark="waiting" if text.isalpha() else "plain",
        )
        for r, row in enumerate(texts)
        for c, text in enumerate(row)
    ]
    said = "; ".join(" ".join(text or "blank" for text in row) for row in texts)
    return fit(squares, f"A Sudoku with boxes of {box} by {box}, row by row: {said}.")
