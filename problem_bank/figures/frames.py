"""The steps of a trace, each laid over one figure."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .shapes import Figure, Mark


@dataclass(frozen=True, slots=True)
class Frame:
    """One step: why it happens, the state after it, and how the figure then looks.

    `marks` and `texts` go by shape id. They are whole, not changes since the frame before.
    """

    why: str
    state: dict[str, str] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    filled: int = 0  # how many cells of the trace's table are shown, in reading order
    line: int | None = None  # which row of the trace's code stands out


@dataclass(frozen=True, slots=True)
class Trace:
    """A run to step through. `legend` says what its marks mean.

    `table` is filled in as the run goes on. Its first row and column are headings, always shown.
    `code` has each line's number and text. A row with no number is a heading.
    """

    title: str
    frames: tuple[Frame, ...]
    legend: dict[Mark, str] = field(default_factory=dict)
    figure: Figure | None = None  # if it is not the one that the player is given
    table: tuple[tuple[str, ...], ...] = ()
    code: tuple[tuple[str, str], ...] = ()


class Storyboard:
    """Builds a trace. What is put in `marks`, `texts` and `filled` stays for later steps."""

    def __init__(self) -> None:
        self.marks: dict[str, Mark] = {}
        self.texts: dict[str, str] = {}
        self.filled = 0
        self.frames: list[Frame] = []

    def step(self, why: str, state: Mapping[str, str] | None = None, *active: str) -> None:
        """Add a frame. The shapes named in `active` stand out in this frame only."""
        marks = self.marks.copy()
        for shape in active:
            marks[shape] = "active"
        self.frames.append(Frame(why, dict(state or {}), marks, self.texts.copy(), self.filled))

    def trace(
        self,
        title: str,
        legend: Mapping[Mark, str] | None = None,
        figure: Figure | None = None,
        table: tuple[tuple[str, ...], ...] = (),
    ) -> Trace:
        return Trace(title, tuple(self.frames), dict(legend or {}), figure, table)
