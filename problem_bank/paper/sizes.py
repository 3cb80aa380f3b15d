"""Generous estimates, in points, of the room that text takes.

Typst measures by laying a thing out an extra time, which doubles the time that a paper takes.
So it is asked to measure only where an estimate leaves a doubt.
"""

from collections.abc import Sequence
from math import ceil, inf
from typing import Any

from problem_bank.figures.shapes import text_width

Data = dict[str, Any]
WIDTH = 450  # of a part, on the narrower size of paper
LINE, GAP = 14, 14
BESIDE = 290  # pixels: a figure up to this wide stands beside the statement
ZOOM, TALLEST = 0.75, 400


def column_widths(rows: Sequence[Sequence[str]]) -> list[int] | None:
    """Return widths at which no cell wraps, or None if the page is too narrow for that."""
    if any("\n" in text for row in rows for text in row):
        return None
    widths = [
        14 + max(text_width(text, 10) for text in column) for column in zip(*rows, strict=True)
    ]
    return widths if sum(widths) <= WIDTH else None


def statement_height(question: Data, width: float = WIDTH) -> float:
    return (
        2 * LINE
        + _text(question["title"])
        + sum(
            GAP + (_text(block, width) if isinstance(block, str) else _grid(block, width))
            for block in question["statement"]
        )
    )


def question_height(question: Data) -> float:
    figure = question["figure"]
    drawn = GAP + min(TALLEST, ZOOM * figure["height"]) if figure else 0
    if figure and figure["width"] <= BESIDE:
        setting = max(3 * LINE + drawn, statement_height(question, WIDTH - ZOOM * figure["width"]))
    else:
        setting = statement_height(question) + drawn
    return setting + sum(GAP + _part(part["prompt"], part["answer"]) for part in question["parts"])


def _text(text: str, width: float = WIDTH) -> float:
    return LINE * sum(ceil(text_width(line, 10) / width) for line in text.splitlines() or [""])


def _grid(grid: Data, width: float) -> float:
    fits = grid["widths"] and sum(grid["widths"]) <= width
    return (LINE + 1) * (len(grid["rows"]) + 1) if fits else inf


def _part(prompt: str, answer: Data) -> float:
    if answer["type"] == "number":
        return max(20, _text(prompt, WIDTH - 130))
    above = _text(prompt, WIDTH - 30) + 8 + sum(6 + _text(h) for h in answer.get("hints", ()))
    if answer["type"] == "lines":
        return float(above + 6 + 22 * answer["lines"])
    if answer["type"] == "table":
        share = WIDTH / len(answer["widths"]) - 10
        return above + sum(max(_cell(cell, share) for cell in row) for row in answer["rows"])
    if answer["stacked"]:
        return above + sum(4 + _text(" ".join(option), WIDTH - 60) for option in answer["options"])
    return above + 1.3 * _text("mmm".join(map(" ".join, answer["options"])))


def _cell(cell: str | Data, width: float) -> float:
    text = cell if isinstance(cell, str) else "mm".join(cell["options"])
    return 11 + max(LINE, _text(text, max(width, 1)))
