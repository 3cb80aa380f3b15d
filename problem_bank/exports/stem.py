"""A problem's HTML, with each platform's own markup where the answers go."""

import re
from collections.abc import Callable, Iterable
from html import escape

from ..figures import Figure
from ..markup.html import Html, image_html
from ..page import blocks_html, key_grid
from ..parts import AnyField, Choice, Essay, Selection, Table
from ..problem import Block, Problem
from ..text import heading
from .inputs import Blank, Entry

DECIMALS = "Type numbers as decimals: to three places or, below 0.1, three significant figures."
_CELL = ' style="border:1px solid #999;padding:4px 8px"'


def as_text(text: str) -> str:
    return _inert(escape(text))


def _inert(html: str) -> str:
    """Remove control characters, and escape braces, which would open a platform's field or tag."""
    printable = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", html)
    return re.sub("[{}]", lambda found: f"&#{ord(found[0])};", printable)


def title(problem: Problem) -> str:
    return one_line(heading(problem))


def one_line(text: str) -> str:
    return re.sub(r"[\x00-\x1f]", " ", text)


def essay_of(problem: Problem) -> Essay | None:
    """Return the essay that the problem asks for, or None if it is not an essay question."""
    return part if isinstance(part := problem.parts[0], Essay) else None


def image_tag(figure: Figure, source: str) -> str:
    return f"<p>{_inert(image_html(source, figure.alt, figure.width))}</p>"


class Stem:
    """Writes one problem for a platform that finds its pictures under `folder`."""

    def __init__(self, problem: Problem, folder: str) -> None:
        self.problem, self.folder = problem, folder
        self.html = Html(
            problem.markdown,
            problem.pictures,
            _formula,
            lambda picture, text: image_html(f"\ufdd0/{picture.file_name}", text, picture.width),
            _words,
        )

    def statement(self, blanks: dict[str, Blank], image: str = "") -> str:
        """Return the statement as HTML. `image` is the platform's markup for the figure, if any."""
        typed = any(isinstance(blank.input, Entry) for blank in blanks.values())
        return self.blocks(self.problem.statement) + image + self.blocks([DECIMALS] * typed)

    def parts(self, markup: Callable[[AnyField], str]) -> str:
        return "\n".join(
            _table(part, markup)
            if isinstance(part, Table)
            else f"<p>{self.inline(part.prompt)}</p>{self.wordings(part)}<div>{markup(part)}</div>"
            for part in self.problem.parts
        )

    def solution_blocks(self) -> list[Block]:
        keys = [] if essay_of(self.problem) else [key_grid(self.problem)]
        return [*keys, *self.problem.solution]

    def solution(self) -> str:
        return self.rubric() + self.blocks(self.solution_blocks())

    def rubric(self) -> str:
        essay = essay_of(self.problem)
        items = [
            f"<li>{self.inline(item.text)} [{round(item.share * self.problem.points, 2):g}]</li>"
            for item in (essay.rubric if essay else ())
        ]
        return f"<ul>{''.join(items)}</ul>" if items else ""

    def blocks(self, blocks: Iterable[Block], *, ruled: bool = True) -> str:
        html = blocks_html(blocks, self.html)
        return self._finished(re.sub("<(td|th)(?=[ >])", rf"<\1{_CELL}", html) if ruled else html)

    def inline(self, text: str) -> str:
        return self._finished(self.html.inline(text))

    def wordings(self, cell: AnyField) -> str:
        """Return the options' full texts as HTML, if the input shows only their short names."""
        if not isinstance(cell, Selection):
            return ""
        if isinstance(cell, Choice) and not self.problem.markdown:
            return ""
        worded = cell.texts.items()
        return "".join(f"<div>{as_text(name)}) {self.inline(text)}</div>" for name, text in worded)

    def _finished(self, html: str) -> str:
        """Escape the HTML, and then add the pictures' folder, whose braces PrairieLearn needs."""
        return _inert(html).replace('<img src="\ufdd0', f'<img src="{self.folder}')


def _formula(latex: str, *, display: bool) -> str:
    """Put LaTeX between the delimiters that MathJax looks for on all three platforms."""
    bare = escape(" ".join(latex.split()), quote=False)
    return f"$${bare}$$" if display else rf"\({bare}\)"


def _words(text: str) -> str:
    """Escape text. PrairieLearn would take the text between two dollar signs for a formula."""
    return escape(text).replace("$", '<span class="mathjax_ignore">$</span>')


def _table(table: Table, markup: Callable[[AnyField], str]) -> str:
    head = "".join(f'<th scope="col"{_CELL}>{as_text(column)}</th>' for column in table.columns)
    rows = (
        "".join(f"<td{_CELL}>{as_text(c) if isinstance(c, str) else markup(c)}</td>" for c in row)
        for row in table.rows
    )
    body = "".join(f"<tr>{row}</tr>\n" for row in [head, *rows])
    return f"<p>{as_text(table.prompt)}</p><table>{body}</table>"
