"""Where the answers are on a printed paper, so that a scan of it can be read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

ID = "ID"  # the label of the grid for a student's ID
NONE = "none"  # the tick that says that no option applies
SIGNS = ("-", "inf")


@dataclass(frozen=True)
class Spot:
    """A box to write in, or one place to tick. Lengths are in points from the page's top left."""

    box: str  # the answer's label, such as 3a.2
    kind: Literal["written", "one", "any", "digit", "sign"]
    page: int
    x: float
    y: float
    width: float
    height: float
    value: str = ""  # what a tick here says, as it would be typed
    place: int = 0  # of a digit: its power of ten, or its column in the ID grid

    @property
    def is_round(self) -> bool:
        return self.kind in ("one", "digit")


@dataclass(frozen=True)
class Layout:
    name: str  # a digest of all that is printed, so that a reworded paper has another
    code: str
    width: float
    height: float
    pages: int
    has_form: bool
    spots: tuple[Spot, ...]
    format: Literal[1] = 1


def spots_from(
    markers: list[dict[str, Any]], values: Mapping[str, Sequence[str]]
) -> Iterator[Spot]:
    """Pair up the template's markers. `values` has, by label, what each option of a box says."""
    for start, end in zip(markers[::2], markers[1::2], strict=True):
        box, kind, index = start["box"], start["kind"], start["index"]
        options = {"written": [""], "digit": "0123456789", "sign": SIGNS}.get(kind) or values[box]
        x, y = start["x"], start["y"]
        place = (round(length, 2) for length in (x, y, end["x"] - x, end["y"] - y))
        left, top, width, height = place
        yield Spot(
            box, kind, start["page"], left, top, width, height, options[index], start["place"]
        )
