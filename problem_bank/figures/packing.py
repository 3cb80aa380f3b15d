"""A trace's frames as compact JSON, in which each step holds only what it changes."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, zip_longest

from .frames import Frame
from .shapes import Edge, Figure


def pack(frames: Sequence[Frame], figure: Figure | None, others: Sequence[str] = ()) -> str:
    """Return a JSON list of `[why, state, marks, texts]`, safe to put inside a script element.

    `others` are the ids of things outside the figure that the frames also mark.
    """
    shapes = [shape for shape in figure.shapes if shape.id] if figure else []
    marks = dict.fromkeys(others, "plain") | {shape.id: shape.mark for shape in shapes}
    texts = {shape.id: shape.text for shape in shapes if not isinstance(shape, Edge)}
    steps = zip(
        (frame.why for frame in frames),
        _states(frames),
        _changes([frame.marks for frame in frames], marks),
        _changes([frame.texts for frame in frames], texts),
        strict=True,
    )
    return json.dumps(list(steps), separators=(",", ":")).replace("<", "\\u003c")


def _changes(steps: list[Mapping[str, str]], base: Mapping[str, str]) -> list[dict[str, str]]:
    """Return what each step changes. The first sets every value that any later step changes."""
    changed = [
        sorted({name for name, _ in before.items() ^ after.items() if name in base})
        for before, after in pairwise(steps)
    ]
    changed.insert(0, sorted({name for names in changed for name in names}))
    return [
        {name: step.get(name, base[name]) for name in names}
        for step, names in zip(steps, changed, strict=True)
    ]


def _states(frames: Sequence[Frame]) -> Iterator[list[object]]:
    before: list[tuple[str, str]] = []
    for frame in frames:
        lines = list(frame.state.items())
        pairs = zip_longest(lines, before[: len(lines)], fillvalue=("", ""))
        yield [_line(line, old) for line, old in pairs]
        before = lines


def _line(line: tuple[str, str], old: tuple[str, str]) -> object:
    """Encode a line of state as 0 if it is unchanged.

    Otherwise give its name, its new ending, and how many old characters come before that.
    """
    if line == old and any(old):
        return 0
    pairs = enumerate(zip(line[1], old[1], strict=False))
    kept = next((i for i, (new, was) in pairs if new != was), min(len(line[1]), len(old[1])))
    return [line[0], line[1][kept:], kept]
