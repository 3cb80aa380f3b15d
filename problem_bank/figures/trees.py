"""Tree layout."""

from collections.abc import Sequence
from dataclasses import dataclass

from .shapes import Edge, Figure, Form, Label, Node, Shape, fit, text_width

GAP = 10
LINE = 15


@dataclass(frozen=True)
class Branch:
    """A tree to draw. Its shapes are `ID`, `ID.edge` (from its parent) and the labels below.

    `notes` are lines of text, `ID.0`, `ID.1`, ...: under a leaf, beside any other node. A frame
    may rewrite them; `note_room` is the longest it will write. `via` is `ID.via`, on the edge.
    """

    id: str
    text: str = ""
    children: Sequence["Branch"] = ()
    form: Form = "circle"
    notes: Sequence[str] = ()
    room: str = ""
    note_room: str = ""
    via: str = ""


@dataclass
class _Placed:
    offsets: list[int]  # of the children, from this node
    children: list["_Placed"]
    contour: list[tuple[int, int]]  # how far the subtree reaches left and right, on each level


def tree_figure(root: Branch, alt: str, level_height: int = 72) -> Figure:
    """Draw a tree from the top down, with subtrees as close as their labels allow."""
    shapes: list[Shape] = []
    _draw(root, _place(root), 0, 0, level_height, shapes)
    return fit(shapes, alt)


def _node(branch: Branch, x: int = 0, y: int = 0) -> Node:
    return Node(branch.id, x, y, branch.text, branch.form, room=branch.room)


def _place(branch: Branch) -> _Placed:
    half = _node(branch).width // 2
    notes = max(map(text_width, [*branch.notes, branch.note_room])) if branch.notes else 0
    via = text_width(branch.via) + 6 if branch.via else 0
    if not branch.children:
        reach = max(half, notes // 2, via)
        return _Placed([], [], [(-reach, reach)])
    children = [_place(child) for child in branch.children]
    offsets: list[int] = []
    below: list[tuple[int, int]] = []
    for child in children:
        levels = list(zip(below, child.contour, strict=False))
        x = max((taken[1] - own[0] + GAP for taken, own in levels), default=0)
        shared = [(taken[0], own[1] + x) for taken, own in levels]
        deeper = [(left + x, right + x) for left, right in child.contour[len(shared) :]]
        below = shared + deeper + below[len(shared) :]
        offsets.append(x)
    middle = offsets[-1] // 2
    top = (-max(half, via), max(half + notes + 5 * bool(notes), via))
    contour = [top, *((left - middle, right - middle) for left, right in below)]
    return _Placed([x - middle for x in offsets], children, contour)


def _draw(branch: Branch, placed: _Placed, x: int, y: int, drop: int, shapes: list[Shape]) -> None:
    node = _node(branch, x, y)
    half = node.size // 2
    shapes.append(node)
    for line, note in enumerate(branch.notes):
        name, room = f"{branch.id}.{line}", branch.note_room
        if branch.children:
            level = y + line * LINE - (len(branch.notes) - 1) * LINE // 2
            shapes.append(Label(name, x + node.width // 2 + 5, level, note, "start", room=room))
        else:
            shapes.append(Label(name, x, y + half + 11 + line * LINE, note, room=room))
    for child, offset, below in zip(branch.children, placed.offsets, placed.children, strict=True):
        top = y + drop - half
        shapes.append(Edge(f"{child.id}.edge", ((x, y + half), (x + offset, top))))
        if child.via and offset < 0:
            shapes.append(Label(f"{child.id}.via", x + offset - 3, top - 11, child.via, "end"))
        elif child.via:
            shapes.append(Label(f"{child.id}.via", x + offset + 4, top - 11, child.via, "start"))
        _draw(child, below, x + offset, y + drop, drop, shapes)
