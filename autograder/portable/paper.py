"""How a failing case is drawn."""

from dataclasses import dataclass, field
from typing import Any

from .run import Run, brief


@dataclass(frozen=True)
class Drawing:
    """A failing case, shown. All is plain text but `html`, whose maker must escape it."""

    text: str  # the case, for a terminal; ASCII
    rows: list[tuple[str, str, str]]  # a label, the student's, and a right one
    html: str = ""  # the case, for a page, in place of `text`
    # A `Figure` to stand beside the student's code in the player, and what its marks mean.
    figure: Any = None
    legend: dict[Any, str] = field(default_factory=dict)


def draw_call(run: Run, right: Run) -> Drawing:
    """The default drawing, for a case that is a tuple of arguments."""
    arguments = run.case if isinstance(run.case, tuple) else [run.case]
    call = f"{run.question}({', '.join(brief(argument, 400) for argument in arguments)})"
    return Drawing(call, [("returns", run.outcome(), right.outcome())])
