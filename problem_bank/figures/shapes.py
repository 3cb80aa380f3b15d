"""A figure as data: nodes, edges and labels, in whole pixels from the top left."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Literal

Point = tuple[int, int]
Box = tuple[float, float, float, float]  # left, top, right, bottom
Form = Literal["circle", "square", "double", "dot", "bare"]
# A tint has no look of its own. The page's style gives it a colour, such as a step of a heat scale.
Tint = Literal["t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8", "t9"]
Mark = Literal["plain", "active", "waiting", "done", "chosen", "cut", "wrong", "hidden", Tint]

NODE_FONT = 15
MARGIN = 8


@lru_cache(maxsize=4096)
def text_width(text: str, size: int = 13) -> int:
    """Return a width in pixels that is enough for `text` in the usual sans-serif fonts."""
    hundredths = sum(
        34 if c in " .,:;'|!iljI()[]" else 100 if c in "MWmw%" or c > "ӿ" else 76 if c < "a" else 62
        for c in text.translate(_AS_DIGITS)
    )
    return hundredths * size // 100 + 1


_AS_DIGITS = str.maketrans(dict.fromkeys("0123456789−-/", "o"))


@dataclass(frozen=True, slots=True)
class Node:
    """An outline centred on (x, y), with text inside. It grows sideways to fit the text."""

    id: str
    x: int
    y: int
    text: str = ""
    form: Form = "circle"
    size: int = 34
    room: str = ""  # the longest text that a frame will put here
    mark: Mark = "plain"
    type: Literal["node"] = "node"

    @property
    def width(self) -> int:
        inside = max(text_width(self.text, NODE_FONT), text_width(self.room, NODE_FONT))
        return max(self.size, inside + (16 if self.form == "double" else 8))

    def box(self) -> Box:
        across, down = self.width / 2, self.size / 2
        return self.x - across, self.y - down, self.x + across, self.y + down

    def moved(self, dx: int, dy: int) -> "Node":
        x, y = self.x + dx, self.y + dy
        return Node(self.id, x, y, self.text, self.form, self.size, self.room, self.mark)


@dataclass(frozen=True, slots=True)
class Picture(Node):
    """A node that is drawn as `art`, which is SVG with its origin at the node's centre."""

    art: str = ""

    def moved(self, dx: int, dy: int) -> "Picture":
        return replace(self, x=self.x + dx, y=self.y + dy)


@dataclass(frozen=True, slots=True)
class Edge:
    """A line through two points, or a Bézier curve with three or four."""

    id: str
    points: tuple[Point, ...]
    arrow: bool = False
    mark: Mark = "plain"
    type: Literal["edge"] = "edge"

    def at(self, t: float) -> tuple[float, float]:
        """Return the point that is a fraction `t` of the way along the edge."""
        points: Sequence[tuple[float, float]] = self.points
        while len(points) > 1:
            pairs = zip(points, points[1:], strict=False)  # noqa: RUF007
            points = [(x + t * (u - x), y + t * (v - y)) for (x, y), (u, v) in pairs]
        return points[0]

    def box(self) -> Box:
        curve = [self.at(t / 8) for t in range(9)] if len(self.points) > 2 else self.points
        xs, ys = zip(*curve, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def moved(self, dx: int, dy: int) -> "Edge":
        return Edge(self.id, tuple((x + dx, y + dy) for x, y in self.points), self.arrow, self.mark)


@dataclass(frozen=True, slots=True)
class Label:
    """One line of text, whose middle is at height y."""

    id: str
    x: int
    y: int
    text: str = ""
    anchor: Literal["start", "middle", "end"] = "middle"
    size: int = 13
    room: str = ""  # the longest text that a frame will put here
    mark: Mark = "plain"
    type: Literal["label"] = "label"

    def box(self) -> Box:
        width = max(text_width(self.text, self.size), text_width(self.room, self.size))
        left = self.x - {"start": 0, "middle": width / 2, "end": width}[self.anchor]
        return left, self.y - self.size / 2, left + width, self.y + self.size / 2

    def moved(self, dx: int, dy: int) -> "Label":
        x, y = self.x + dx, self.y + dy
        return Label(self.id, x, y, self.text, self.anchor, self.size, self.room, self.mark)


Shape = Node | Edge | Label


@dataclass(frozen=True, slots=True)
class Figure:
    """A drawing. `alt` says in words everything that a reader needs from it."""

    width: int
    height: int
    alt: str
    shapes: tuple[Shape, ...]


def fit(shapes: Iterable[Shape], alt: str) -> Figure:
    """Return the smallest figure that holds `shapes`, wherever they were placed."""
    shapes = list(shapes)
    lefts, tops, rights, bottoms = zip(*(shape.box() for shape in shapes), strict=True)
    dx, dy = MARGIN - int(min(lefts)), MARGIN - int(min(tops))
    moved = tuple(shape.moved(dx, dy) for shape in shapes)
    return Figure(int(max(rights)) + dx + MARGIN, int(max(bottoms)) + dy + MARGIN, alt, moved)


def board(
    rows: Sequence[Sequence[str]], name: str = "", x: int = 0, y: int = 0, size: int = 36
) -> list[Node]:
    """Return a grid of squares, with the first centred on (x, y).

    Each id is `name` followed by `row,column`, counted from 0.
    """
    return [
        Node(f"{name}{row},{column}", x + column * size, y + row * size, text, "square", size)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]


def collide(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def overlaps(figure: Figure, texts: Mapping[str, str] | None = None) -> list[str]:
    """List the shapes that collide, and the texts that do not fit, once `texts` are written in."""
    faults, boxes = [], []
    for shape in figure.shapes:
        if isinstance(shape, Edge):
            continue
        shown = replace(shape, text=(texts or {}).get(shape.id, shape.text), room="")
        if isinstance(shape, Node):
            boxes.append((shape.id, shape.box()))
            if text_width(shown.text, NODE_FONT) > shape.width:
                faults.append(f"{shown.text!r} spills out of {shape.id}")
        elif shown.text:
            boxes.append((shape.id or shown.text, shown.box()))
    for name, (left, top, right, bottom) in boxes:
        if left < 0 or top < 0 or right > figure.width or bottom > figure.height:
            faults.append(f"{name} leaves the figure")
    pairs = combinations(boxes, 2)
    return faults + [f"{a} overlaps {b}" for (a, one), (b, other) in pairs if collide(one, other)]
