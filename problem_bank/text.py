"""A problem as plain text."""

from collections.abc import Iterable
from itertools import zip_longest
from textwrap import fill
from typing import Any

from .kind import Kind
from .marking import Marks
from .notation import show_list
from .parts import AnyField, Choice, Essay, Order, Selection, Table, Ticks, fields_of
from .problem import OWN, Block, Grid, Problem

WIDTH = 96


def heading(problem: Problem) -> str:
    if problem.kind == OWN:
        return problem.title
    drawn = f"seed {problem.seed}, {problem.difficulty}" if problem.seed else ""
    return f"{problem.title} ({show_list(filter(None, [problem.kind, problem.name, drawn]))})"


def question_text(problem: Problem) -> str:
    """Return the statement, the figure in words, and each part under the id to answer it by."""
    figure = [f"Figure: {problem.figure.alt}"] if problem.figure else []
    asked = []
    for part in problem.parts:
        if isinstance(part, Table):
            asked.append(_wrapped(part.prompt))
        for cell in fields_of(part):
            indent = "  " * isinstance(part, Table)
            asked.append(_wrapped(f"{indent}[{cell.id}] {cell.prompt}{option_hint(cell)}"))
            texts = cell.texts if isinstance(cell, Selection) else {}
            asked += [_wrapped(f"{indent}    {option}) {text}") for option, text in texts.items()]
    return "\n\n".join([_blocks([heading(problem), *problem.statement, *figure]), "\n".join(asked)])


def solution_text(problem: Problem) -> str:
    keys = [_wrapped(f"{cell.id}: {key_text(cell)}") for cell in problem.fields]
    return "\n\n".join(["Answers", "\n".join(keys), "Solution", _blocks(problem.solution)])


def key_text(cell: AnyField) -> str:
    if isinstance(cell, Essay):
        return "marked by a person"
    return " or ".join(cell.shown_keys())


def option_hint(cell: AnyField) -> str:
    """Return the options in brackets, unless the figure or their own wording shows them."""
    if not isinstance(cell, Selection) or cell.on_figure or cell.texts:
        return ""
    how = {Choice: "one of", Ticks: "any of", Order: "in order, from"}[type(cell)]
    return f" ({how} {show_list(cell.options)})"


def marks_text(marks: Marks) -> str:
    lines = []
    for mark in marks.fields:
        score = "?" if mark.score is None else f"{mark.score:.3g}"
        lines.append(_wrapped(f"{mark.id}: {score}/{mark.max_score:.3g}. {mark.feedback}"))
    total = f"Total: {round(marks.score, 2):g} of {round(marks.max_score, 2):g}"
    if marks.unreadable:
        total += f" so far. Not read, so not marked: {show_list(m.id for m in marks.unreadable)}"
    return "\n".join([*lines, total])


def kind_text(kind: Kind[Any]) -> str:
    """Describe the levels, measures and settings that a kind offers."""
    measures = tuple((name, f"{m.low}..{m.high}", m.about) for name, m in kind.measures.items())
    blocks: list[Block] = [
        f"{kind.name}: {kind.title}",
        Grid(("LEVEL", "MEANS"), tuple(kind.levels.items())),
        Grid(("MEASURE", "RANGE", "IS"), measures),
        *(f"Setting {name}: {show_list(values)}" for name, values in kind.settings.items()),
        f"Named problems: {show_list(kind.named())}",
    ]
    return _blocks(blocks) + (f"\n\nType your own like this:\n{kind.syntax}" if kind.syntax else "")


def grid_text(grid: Grid) -> str:
    rows = [grid.columns, *grid.rows]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _wrapped(text: str, indent: str = "      ") -> str:
    return fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n\n".join(_wrapped(b, "") if isinstance(b, str) else grid_text(b) for b in blocks)
