"""A problem's HTML, with each platform's own markup where the answers go."""

import re
from collections.abc import Callable, Iterable
from html import escape

from ..page import blocks_html, key_grid
from ..parts import AnyField, Choice, Selection, Table
from ..problem import Block, Problem
from ..text import heading
from .inputs import Blank, Entry

DECIMALS = "Type numbers as decimals: to three places or, below 0.1, three significant figures."
_CELL = ' style="border:1px solid #999;padding:4px 8px"'


def as_text(text: str) -> str:
    return _inert(escape(text))


def _inert(html: str) -> str:
    """Braces open a Moodle field or a PrairieLearn tag."""
    printable = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", html)
    return re.sub("[{}]", lambda found: f"&#{ord(found[0])};", printable)


def statement_html(problem: Problem, blanks: dict[str, Blank], image: str) -> str:
    """`image` is the platform's markup for the figure, if there is one."""
    typed = any(isinstance(blank.input, Entry) for blank in blanks.values())
    return _blocks(problem.statement) + image + _blocks([DECIMALS] * typed)


def parts_html(problem: Problem, markup: Callable[[AnyField], str]) -> str:
    items = [
        _table(part, markup)
        if isinstance(part, Table)
        else f"<p>{as_text(part.prompt)}</p>{_wordings(part)}<div>{markup(part)}</div>"
        for part in problem.parts
    ]
    return "\n".join(items)


def solution_html(problem: Problem) -> str:
    return _blocks([key_grid(problem), *problem.solution])


def title(problem: Problem) -> str:
    return re.sub(r"[\x00-\x1f]", " ", heading(problem))


def _blocks(blocks: Iterable[Block]) -> str:
    return _inert(re.sub("<(td|th)(?=[ >])", rf"<\1{_CELL}", blocks_html(blocks)))


def _wordings(cell: AnyField) -> str:
    """What short options stand for, since a list of whole answers shows only their names."""
    if not isinstance(cell, Selection) or isinstance(cell, Choice):
        return ""
    return "".join(f"<div>{as_text(f'{name}) {text}')}</div>" for name, text in cell.texts.items())


def _table(table: Table, markup: Callable[[AnyField], str]) -> str:
    head = "".join(f'<th scope="col"{_CELL}>{as_text(column)}</th>' for column in table.columns)
    rows = (
        "".join(f"<td{_CELL}>{as_text(c) if isinstance(c, str) else markup(c)}</td>" for c in row)
        for row in table.rows
    )
    body = "".join(f"<tr>{row}</tr>\n" for row in [head, *rows])
    return f"<p>{as_text(table.prompt)}</p><table>{body}</table>"
