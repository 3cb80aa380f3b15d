"""A problem as a self-contained page that steps through its solution."""

from collections.abc import Iterable
from html import escape

from .figures import player_page, to_svg, trace_player
from .markup.html import Html
from .parts import AnyField, Selection, Table
from .problem import OWN, Block, Grid, Problem
from .text import heading, key_text, option_hint

PLAIN = Html(markdown=False, pictures={})


def html_for(problem: Problem) -> Html:
    return Html(problem.markdown, problem.pictures)


def question_html(problem: Problem) -> str:
    """Return the statement, figure and parts, with no answer."""
    html = html_for(problem)
    body = [blocks_html(problem.statement, html)]
    if problem.figure:
        body.append(to_svg(problem.figure))
    asked = (
        html.inline(part.prompt)
        + (_blank_table(part) if isinstance(part, Table) else _options(part, html))
        for part in problem.parts
    )
    if problem.kind == OWN:  # its one part needs no number, and is shown only for its options
        is_choice = isinstance(problem.parts[0], Selection)
        return "".join(body) + (f"<p>{''.join(asked)}</p>" if is_choice else "")
    body.append(f"<ol>{''.join(f'<li>{item}</li>' for item in asked)}</ol>")
    return "".join(body)


def problem_page(problem: Problem) -> str:
    """Return a page with the step player, then the question, and then its answers folded away."""
    body = []
    if traces := [trace for trace in problem.traces if trace.frames]:
        body += [trace_player(traces, problem.figure), "<h2>The question</h2>"]
    body.append(question_html(problem))
    worked = blocks_html([key_grid(problem), *problem.solution], html_for(problem))
    body.append(f"<details><summary>Answers and worked solution</summary>{worked}</details>")
    body.append(f"<p><small>{escape(heading(problem))}</small></p>")
    return player_page(problem.title, "".join(body))


def key_grid(problem: Problem) -> Grid:
    return Grid(("Part", "Answer"), tuple((cell.prompt, key_text(cell)) for cell in problem.fields))


def blocks_html(blocks: Iterable[Block], html: Html = PLAIN) -> str:
    return "".join(html.block(b) if isinstance(b, str) else _grid(b) for b in blocks)


def _grid(grid: Grid) -> str:
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in grid.columns)
    rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in grid.rows)
    table = f"<table><tr>{head}</tr>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    return f'<div style="overflow-x:auto" tabindex="0">{table}</div>'


def _blank_table(table: Table) -> str:
    rows = tuple(tuple(c if isinstance(c, str) else "" for c in row) for row in table.rows)
    return _grid(Grid(table.columns, rows))


def _options(cell: AnyField, html: Html) -> str:
    texts = cell.texts if isinstance(cell, Selection) else {}
    options = (f"<br>{escape(option)}) {html.inline(text)}" for option, text in texts.items())
    return escape(option_hint(cell)) + "".join(options)
