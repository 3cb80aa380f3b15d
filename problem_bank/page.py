"""A problem as a self-contained page that steps through its solution."""

from collections.abc import Iterable
from html import escape

from .figures import player_page, to_svg, trace_player
from .parts import AnyField, Selection, Table
from .problem import Block, Grid, Problem
from .text import heading, key_text, option_hint


def question_html(problem: Problem) -> str:
    """The statement, figure and parts, with no answer."""
    body = [blocks_html(problem.statement)]
    if problem.figure:
        body.append(to_svg(problem.figure))
    asked = (
        escape(part.prompt) + _blank_table(part) if isinstance(part, Table) else _field(part)
        for part in problem.parts
    )
    body.append(f"<ol>{''.join(f'<li>{item}</li>' for item in asked)}</ol>")
    return "".join(body)


def problem_page(problem: Problem) -> str:
    """The question, then the player, then the answers folded away."""
    body = [question_html(problem)]
    if traces := [trace for trace in problem.traces if trace.frames]:
        body.append("<h2>Step by step</h2><p>Use the buttons, or ←, →, Home and End.</p>")
        body.append(trace_player(traces, problem.figure))
    worked = blocks_html([key_grid(problem), *problem.solution])
    body.append(f"<details><summary>Answers and worked solution</summary>{worked}</details>")
    body.append(f"<p><small>{escape(heading(problem))}</small></p>")
    return player_page(problem.title, "".join(body))


def key_grid(problem: Problem) -> Grid:
    return Grid(("Part", "Answer"), tuple((cell.prompt, key_text(cell)) for cell in problem.fields))


def blocks_html(blocks: Iterable[Block]) -> str:
    return "".join(f"<p>{escape(b)}</p>" if isinstance(b, str) else _grid(b) for b in blocks)


def _grid(grid: Grid) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in grid.columns)
    rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in grid.rows)
    table = f"<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    return f'<div style="overflow-x:auto" tabindex="0">{table}</div>'


def _blank_table(table: Table) -> str:
    rows = tuple(tuple(c if isinstance(c, str) else "" for c in row) for row in table.rows)
    return _grid(Grid(table.columns, rows))


def _field(cell: AnyField) -> str:
    texts = cell.texts if isinstance(cell, Selection) else {}
    options = "".join(f"<br>{escape(option)}) {escape(text)}" for option, text in texts.items())
    return escape(cell.prompt + option_hint(cell)) + options
