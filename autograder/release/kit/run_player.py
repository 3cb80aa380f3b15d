"""A run of a student's own code in the step player, for feedback pages and notebooks."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from autograder.portable.tracing.steps import CodeRun, ListedLine, Step, View
from problem_bank.figures import Edge, Figure, Frame, Label, Node, Trace, trace_player
from problem_bank.figures.svg import LOOKS

_SHAPES: dict[str, Any] = {"node": Node, "edge": Edge, "label": Label}
_DEPARTS = "The run first goes wrong here: with your code put right, it differs from here on."


def run_player(run: CodeRun) -> str:
    """Return HTML that opens where the run departs from the repaired one, or else at its end."""
    code = list(_code(run.listing))
    rows = {(line.file, line.line): row for row, (line, *_) in enumerate(code) if line}
    frames = tuple(_frames(run, rows))
    legend: Any = run.legend
    lines = tuple((number, text) for _, number, text in code)
    trace = Trace("Your code", frames, legend, _figure(run.figure), code=lines)
    numbers = [step.number for step in run.steps]
    start = numbers.index(run.departure) if run.departure in numbers else -1
    return trace_player([trace], start=start, pace=1.5)


def _code(listing: list[ListedLine]) -> Iterator[tuple[ListedLine | None, str, str]]:
    """Yield the rows of the listing, with a heading for each file or cell."""
    for place, lines in groupby(listing, lambda line: line.place):
        yield None, "", place
        yield from ((line, str(line.number), line.text) for line in lines)


def _figure(data: dict[str, Any] | None) -> Figure | None:
    if not data:
        return None
    shapes = tuple(_SHAPES[shape["type"]](**shape) for shape in data["shapes"])
    return Figure(data["width"], data["height"], data["alt"], shapes)


def _frames(run: CodeRun, rows: dict[tuple[str, int], int]) -> Iterator[Frame]:
    numbers = {(line.file, line.line): line.number for line in run.listing}
    view, expected = View({}, {}, {}), 0
    calls: dict[int, dict[str, str]] = {}  # the variables last seen at each depth
    for step in run.steps:
        view, place = step.view or view, (step.file, step.line)
        if skipped := max(step.number - expected, 0):
            calls.clear()
        before = step.variables if step.event == "call" else calls.get(step.depth, step.variables)
        changed = [name for name, value in step.variables.items() if before.get(name) != value]
        calls[step.depth], expected = step.variables, step.number + 1
        sentences = [
            f"{skipped:,} steps are left out." * (skipped > 1),
            _what_happened(step, numbers, changed),
            _DEPARTS * (step.number == run.departure),
            _ending(run) * (step is run.steps[-1]),
        ]
        marks: Any = {shape: mark for shape, mark in view.marks.items() if mark in LOOKS}
        why, state = " ".join(filter(None, sentences)), view.facts | step.variables
        yield Frame(why, state, marks, view.texts, line=rows.get(place))


def _what_happened(step: Step, numbers: dict[tuple[str, int], int], changed: list[str]) -> str:
    line = numbers.get((step.file, step.line), step.line)
    function = f"{step.function}()" + (f", {step.depth} calls deep," if step.depth > 1 else "")
    if step.event == "call":
        caller = step.value.isdecimal() and numbers.get((step.file, int(step.value)))
        return f"Line {caller} calls {step.function}()." if caller else f"{function} begins."
    if step.event == "return":
        return f"{function} returns {step.value} at line {line}."
    if step.event == "raise":
        return f"Line {line} raises {step.value.rstrip('.')}."
    if step.event == "stop":
        return f"It is at line {line}, and goes on. The later steps are not shown."
    return f"Line {line} has run" + (f", and has changed {', '.join(changed)}." if changed else ".")


def _ending(run: CodeRun) -> str:
    return "" if run.steps[-1].event == "raise" and "It raised" in run.ending else run.ending
