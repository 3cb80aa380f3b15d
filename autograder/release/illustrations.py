"""A handout's figures and worked examples, which functions in `illustrations.py` make."""

import functools
import re
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from problem_bank.figures import Figure, Label, Node, Shape, Trace, fit, text_width, to_svg

from .kit.contents import RUNTIME

MODULE = "illustrations.py"
FOLDER = f"{RUNTIME}/figures"

Illustration = Figure | Trace


def illustration(assignment: Assignment, name: str) -> Illustration:
    """Return what the function `name` makes. An extension's function hides its parent's."""
    for each in reversed(assignment.lineage):
        path = each.folder / MODULE
        if path.exists() and callable(make := getattr(assignment.import_file(path), name, None)):
            made = _made_once(make)
            if isinstance(made, Figure) or (
                isinstance(made, Trace) and made.figure and made.frames
            ):
                return made
            raise UsageError(f"{path}: {name} must return a Figure, or a Trace that has a figure.")
    raise UsageError(f"The handout shows {name!r}, which {assignment.folder / MODULE} must define.")


@functools.cache
def _made_once(make: Callable[[], object]) -> object:
    return make()


def as_markdown(name: str, shown: Illustration) -> str:
    """Show a figure as an image. Show a trace as its last picture and a table of its steps."""
    figure = shown.figure if isinstance(shown, Trace) else shown
    assert figure
    image = f"![{_plain(figure.alt)}]({FOLDER}/{name}.svg)"
    if isinstance(shown, Figure):
        return image
    return (
        f"**Worked example.** {_plain(shown.title)}.\n\n{image}\n\n"
        f"<details><summary>All the steps, as a table</summary>\n\n{_steps(shown)}\n\n</details>"
    )


def shown_in(assignment: Assignment, text: str) -> dict[str, Illustration]:
    """Return the illustrations that a rendered handout shows, by their images' paths in the kit."""
    found = re.findall(rf"\]\(({FOLDER}/(\w+)\.svg)\)", text)
    return {path: illustration(assignment, name) for path, name in found}


def as_svg(shown: Illustration) -> str:
    """Draw a figure, or the last step of a trace with a legend of the marks that it has."""
    if isinstance(shown, Figure):
        return to_svg(shown)
    figure, last = shown.figure, shown.frames[-1]
    assert figure
    legend: list[Shape] = []
    x, y = 16, figure.height + 12
    for mark, meaning in shown.legend.items():
        if mark in last.marks.values():
            legend += [Node("", x, y, size=16, mark=mark), Label("", x + 14, y, meaning, "start")]
            x += text_width(meaning) + 36
    return to_svg(fit([*figure.shapes, *legend], figure.alt), last)


def _steps(trace: Trace) -> str:
    """List the steps, and then any table that they fill. Rare parts of the state are left out."""
    counts = Counter(key for frame in trace.frames for key in frame.state)
    keys = [key for key, count in counts.items() if count > len(trace.frames) / 2]
    rows = [["Step", "What happens", *keys]] + [
        [str(number), frame.why, *(frame.state.get(key, "") for key in keys)]
        for number, frame in enumerate(trace.frames, 1)
    ]
    return "\n\n".join(map(_table, filter(None, [rows, trace.table])))


def _table(rows: Sequence[Sequence[str]]) -> str:
    heading, *body = (f"| {' | '.join(map(_plain, row))} |" for row in rows)
    return "\n".join([heading, "|---" * len(rows[0]) + "|", *body])


def _plain(text: str) -> str:
    """Make text safe for one line of Markdown, in which it must stay text."""
    return re.sub(r"[\\`*_|$\[\]]", r"\\\g<0>", escape(" ".join(text.split()), quote=False))
