"""A student's file as numbered, highlighted lines, for the macros in `listing.html`."""

from collections.abc import Collection, Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from pygments.lexer import Lexer

CONTEXT = 4  # lines of an excerpt, on each side of a line that it is about
# Longer code is shown without colours, since the highlighter is slow on it.
MAX_HIGHLIGHTED = 100_000  # characters
MAX_HIGHLIGHTED_LINE = 1000

_STYLES = {
    "Token.Comment": "remark",
    "Token.Literal.String": "string",
    "Token.Literal.Number": "constant",
    "Token.Keyword": "keyword",
    "Token.Operator.Word": "keyword",
    "Token.Name.Function": "defined",
    "Token.Name.Class": "defined",
    "Token.Name.Builtin": "constant",
}


class CodeLine(NamedTuple):
    number: int
    html: Markup
    after_gap: bool  # whether the line before it is left out


def code_lines(name: str, text: str, around: Collection[int] | None = None) -> Iterator[CodeLine]:
    """Yield a file's lines: all of them, or only those near the lines `around`."""
    lines = text.removesuffix("\n").split("\n")
    is_python = not name.lower().endswith((".txt", ".text", ".md"))
    for first, last in _stretches(len(lines), around):
        start = _start_of_definition(lines, first)
        coloured = _highlighted(lines[start - 1 : last], is_python)
        for number, html in enumerate(coloured[first - start :], first):
            yield CodeLine(number, Markup(html), number == first > 1)


def _stretches(count: int, around: Collection[int] | None) -> list[list[int]]:
    """List the first and last line of each stretch to show."""
    if around is None:
        return [[1, count]]
    stretches: list[list[int]] = []
    for line in sorted(line for line in around if 1 <= line <= count):
        first, last = max(1, line - CONTEXT), min(count, line + CONTEXT)
        if stretches and first <= stretches[-1][1] + 2:
            stretches[-1][1] = last
        else:
            stretches.append([first, last])
    return stretches


def _start_of_definition(lines: list[str], line: int) -> int:
    """Find a line to start highlighting from, so that an excerpt does not begin inside a string."""
    starts = (n for n in range(line, 0, -1) if lines[n - 1].startswith(("def ", "class ")))
    return next(starts, 1)


def _highlighted(lines: list[str], is_python: bool) -> list[str]:
    text = "\n".join(lines)
    if not is_python or len(text) > MAX_HIGHLIGHTED or max(map(len, lines)) > MAX_HIGHLIGHTED_LINE:
        return [str(escape(line)) for line in lines]
    html = []
    for _, kind, token in _lexer().get_tokens_unprocessed(text + "\n"):
        style = _style(kind)
        shown = str(escape(token))
        if style:
            shown = "\n".join(f'<span class="{style}">{part}</span>' for part in shown.split("\n"))
        html.append(shown)
    return "".join(html).split("\n")[: len(lines)]


@cache
def _lexer() -> "Lexer":
    from pygments.lexers.python import PythonLexer  # slow to import, and most pages list no code

    return PythonLexer()


@cache
def _style(kind: object) -> str:
    return next((style for name, style in _STYLES.items() if str(kind).startswith(name)), "")
