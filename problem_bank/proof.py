"""Checks that hold for every problem of every kind, an instructor's own included."""

import json
from collections.abc import Iterator

from .figures import Figure, Frame, Trace, overlaps
from .marking import mark
from .parts import AnyField, Selection, Table, fields_of
from .problem import Problem
from .storage import from_data, to_data


def faults(problem: Problem) -> list[str]:
    """List what is wrong with `problem`. To check that its keys are true takes a second solver."""
    found = [*_marking_faults(problem), *_drawing_faults(problem), *_ending_faults(problem)]
    if not (problem.statement and problem.parts and problem.solution):
        found.append("the statement, the parts or the solution is missing")
    if from_data(json.loads(json.dumps(to_data(problem), allow_nan=False))) != problem:
        found.append("it changes when stored as JSON (use tuples, not lists, and strings in grids)")
    return found


def _marking_faults(problem: Problem) -> Iterator[str]:
    keys = {cell.id: cell.key for cell in problem.fields}
    written = {cell.id: cell.show(cell.key) for cell in problem.fields}
    marks = mark(problem, written)
    yield from (
        f"{m.id}: the key is marked {m.verdict}" for m in marks.fields if m.verdict != "right"
    )
    for cell in problem.fields:
        yield from (f"{cell.id}: {fault}" for fault in _field_faults(cell))
        if cell.follow:
            followed = [
                cell.canonical(answer) for answer in cell.follow.apply(keys, keys, cell.key)
            ]
            if not all(map(cell.is_right, followed)):
                yield f"{cell.id}: following through from the keys gives {followed}, not the key"
    for part in problem.parts:
        cells = fields_of(part)
        for slug in dict.fromkeys(slug for cell in cells for slug in cell.mistakes):
            faulty = {c.id: c.show(c.mistakes[slug]) for c in cells if slug in c.mistakes}
            if not mark(problem, written | faulty).mistakes:
                yield f"{part.id}: the answer that {slug} gives is not recognised"
    yield from _naming_faults(problem, written)


def _naming_faults(problem: Problem, written: dict[str, str]) -> Iterator[str]:
    """Check that a student who makes one mistake all through the problem is told of it."""
    for slug in dict.fromkeys(slug for cell in problem.fields for slug in cell.mistakes):
        faulty = {c.id: c.show(c.mistakes[slug]) for c in problem.fields if slug in c.mistakes}
        told = " ".join(m.feedback for m in mark(problem, written | faulty).fields)
        if problem.misconceptions.get(slug, slug) not in told:
            yield f"{slug} is not named when all the answers show it"


def _ending_faults(problem: Problem) -> Iterator[str]:
    """Check that what a trace's last step writes in the place of an answer is the key."""
    for trace in problem.traces:
        written = dict(_written_answers(problem, trace)) if trace.frames else {}
        for cell in problem.fields:
            if cell.id in written and written[cell.id] not in map(cell.show, cell.accepted):
                yield f"{trace.title} ends with {written[cell.id]!r} for {cell.id}, not the key"


def _written_answers(problem: Problem, trace: Trace) -> Iterator[tuple[str, str]]:
    """Yield the last text that the trace puts on each field's shape, or in its table cell."""
    last = trace.frames[-1]
    for cell in problem.fields:
        if cell.at in last.texts and not trace.figure:
            yield cell.id, last.texts[cell.at].rpartition("=")[2].strip()
    for part in problem.parts:
        if isinstance(part, Table) and trace.table[:1] == (part.columns,):
            places = [
                ((row[0], i), text) for row in trace.table[1:] for i, text in enumerate(row[1:])
            ]
            shown: dict[tuple[object, int], str] = dict(places[: last.filled])
            for heading, *cells in part.rows:
                for i, asked in enumerate(cells):
                    if not isinstance(asked, str):
                        yield asked.id, shown.get((str(heading), i), "")


def _field_faults(cell: AnyField) -> Iterator[str]:
    for answer in cell.also:
        if not cell.is_right(cell.parse(cell.show(answer))):
            yield f"{cell.show(answer)} is not accepted when typed"
    for answer in cell.distractors():
        if cell.is_right(cell.parse(cell.show(answer))):
            yield f"the distractor {cell.show(answer)} is right"


def _drawing_faults(problem: Problem) -> Iterator[str]:
    ids = {shape.id for shape in problem.figure.shapes} if problem.figure else set()
    for cell in problem.fields:
        clicked = cell.options if isinstance(cell, Selection) and cell.on_figure else ()
        yield from (
            f"no shape {name!r}" for name in (cell.at, *clicked) if name and name not in ids
        )
    if problem.figure:
        yield from _figure_faults(problem.figure, (Frame(""),))
    for trace in problem.traces:
        if not trace.frames or not all(frame.why for frame in trace.frames):
            yield f"{trace.title}: every step must say why"
        if figure := trace.figure or problem.figure:
            yield from _figure_faults(figure, trace.frames)


def _figure_faults(figure: Figure, frames: tuple[Frame, ...]) -> Iterator[str]:
    ids = [shape.id for shape in figure.shapes if shape.id]
    if len(set(ids)) < len(ids):
        yield "two shapes share an id"
    if not figure.alt:
        yield "a figure has no text alternative"
    longest: dict[str, str] = {}
    for frame in frames:
        yield from (f"no shape {name!r}" for name in {*frame.marks, *frame.texts}.difference(ids))
        longest |= {k: v for k, v in frame.texts.items() if len(v) >= len(longest.get(k, ""))}
    yield from overlaps(figure, longest)
