"""The parts of a topic's picture that the bank and the assignments' feedback share.

They take plain data, and solve nothing, because a student's kit holds a copy.
"""

from collections.abc import Sequence
from math import isqrt

from .shapes import Figure, Form, Node, fit

SQUARE, GUTTER = 32, 5
GAME_TREE_KEY = "Squares are MAX nodes and circles are MIN nodes. Values are from MAX's side."

# Romania's drawing coordinates, from aima-python, with y running north.
CITIES = {
    "Arad": (91, 492), "Bucharest": (400, 327), "Craiova": (253, 288), "Drobeta": (165, 299),
    "Eforie": (562, 293), "Fagaras": (305, 449), "Giurgiu": (375, 270), "Hirsova": (534, 350),
    "Iasi": (473, 506), "Lugoj": (165, 379), "Mehadia": (168, 339), "Neamt": (406, 537),
    "Oradea": (131, 571), "Pitesti": (320, 368), "Rimnicu Vilcea": (233, 410), "Sibiu": (207, 457),
    "Timisoara": (94, 410), "Urziceni": (456, 350), "Vaslui": (509, 444), "Zerind": (108, 531),
}  # fmt: skip


def player_form(player: str) -> Form:
    return "square" if player == "MAX" else "circle"


def sudoku_figure(texts: Sequence[Sequence[str]], square: int = SQUARE) -> Figure:
    """Draw a grid, with its letters highlighted. Each square's id is `row,column`, from 0."""
    box = isqrt(len(texts))
    at = [i * square + i // box * GUTTER for i in range(len(texts))]
    squares = [
        Node(
            f"{r},{c}",
            at[c],
            at[r],
            text,
            "square",
            square,
            mark="waiting" if text.isalpha() else "plain",
        )
        for r, row in enumerate(texts)
        for c, text in enumerate(row)
    ]
    said = "; ".join(" ".join(text or "blank" for text in row) for row in texts)
    return fit(squares, f"A Sudoku with boxes of {box} by {box}, row by row: {said}.")
