"""Feedback as a cell's output. Styles are inline, and suit a light or a dark theme."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from autograder.portable.results import FailedCase, Fault, LineResult, QuestionResult
from autograder.portable.text import harmless, points, question_lines

from .run_player import run_player

_GOOD, _BAD, _HINT, _DIM = "#2e8b47", "#d9453d", "#c98a00", "#808a99"
_SIGNS = {"passed": ("✓", _GOOD), "failed": ("✗", _BAD), "unread": ("?", _HINT)}
_CELL = 'style="text-align:left;padding:2px 10px"'


def output(
    results: Sequence[QuestionResult], notes: Sequence[str], footnote: str
) -> dict[str, str]:
    """Return the results by media type, as Jupyter stores a cell's output."""
    lines = [text for result in results for _, text in question_lines(result)]
    html = [*map(_question, results), *(_box(_HINT, _prose(note)) for note in notes)]
    html.append(f'<div style="color:{_DIM}">{_prose(footnote)}</div>')
    return {
        "text/plain": harmless("\n".join([*lines, *notes, footnote]).strip()),
        # The classes keep MathJax from reading a student's dollar signs.
        "text/html": f'<div class="tex2jax_ignore mathjax_ignore">{"".join(html)}</div>',
    }


def _question(result: QuestionResult) -> str:
    score = f"{points(result.score)} / {points(result.max_score)}"
    heading = f"<div><strong>{_text(result.title)}: {score}</strong></div>"
    explained: set[str] = set()
    lines = "".join(part for line in result.lines for part in _line(line, explained))
    return _box(_GOOD if result.passed else _BAD, heading + _fault(result.fault) + lines)


def _fault(fault: Fault | None) -> str:
    if not fault:
        return ""
    places = (_block(f"{at.file}, line {at.line}\n    {at.source}") for at in fault.places)
    return _box(
        _HINT, f"<strong>Where to look</strong>{''.join(places)}{_prose(fault.explanation)}"
    )


def _line(line: LineResult, explained: set[str]) -> Iterator[str]:
    sign, colour = _SIGNS.get(line.status, ("–", _DIM))
    score = f"{points(line.score)} / {points(line.max_score)}"
    waits = "; counts once the basic line passes" if line.status == "blocked" else ""
    yield (
        f'<div><span style="color:{colour}">{sign}</span> {_prose(line.text)} '
        f'<span style="color:{_DIM}">({score}{waits})</span></div>'
    )
    yield '<div style="margin-left:1.2em">'
    if line.mistake and line.mistake.slug in explained:
        yield "<div>The same mistake.</div>"
    elif line.counterexample:
        yield f"<div>{_prose(line.counterexample.message)}</div>"
        if mistake := line.mistake:
            explained.add(mistake.slug)
            yield _box(_HINT, f"<strong>{_text(mistake.title)}.</strong> {_prose(mistake.hint)}")
        yield from _counterexample(line.counterexample)
    yield "</div>"


def _counterexample(shown: FailedCase) -> Iterator[str]:
    if drawing := shown.drawing:
        name = f": {_text(shown.case_name)}" if shown.case_name else ""
        yield f'<div style="color:{_DIM}">Smallest failing case{name}</div>'
        yield drawing.html or _block(drawing.text)
        rows = [("", "Yours", "A right one"), *drawing.rows] if drawing.rows else []
        cells = ("".join(f"<td {_CELL}>{_text(text)}</td>" for text in row) for row in rows)
        yield f'<table style="margin-left:0">{"".join(f"<tr>{row}</tr>" for row in cells)}</table>'
    if shown.run:
        yield f'<div style="color:{_DIM}">Your code on this case, step by step</div>'
        yield run_player(shown.run) + "<script>aradPlayer.setUp()</script>"
    for frame in shown.traceback:
        yield _block(f"{frame.file}, line {frame.line}, in {frame.function}\n    {frame.source}")
    if shown.printed:
        yield f'<div style="color:{_DIM}">It printed</div>{_block(shown.printed)}'


def _box(colour: str, html: str) -> str:
    style = f"border-left:4px solid {colour};padding:2px 10px;margin:6px 0;line-height:1.6"
    return f'<div style="{style}">{html}</div>'


def _block(text: str) -> str:
    return f'<pre style="margin:4px 0">{_text(text)}</pre>'


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", _text(text))


def _text(text: str) -> str:
    return escape(harmless(text))
