"""The figure, overlaid with real buttons and inputs so that it can be answered on."""

from collections.abc import Iterator
from html import escape

from ..figures import Edge, Figure, Label, Node, Shape, to_svg
from ..figures.shapes import Box, collide
from ..parts import AnyField, Number, Selection, Table
from ..problem import Problem
from .form import TYPING

REACH = 5  # how far beyond its outline a shape can be hit
BROAD = 780  # a wider figure would be too small beside the form
SLOT = (38, 19)  # the size of an answer written beside a shape


def board_html(problem: Problem) -> str:
    figure = problem.figure
    if not figure:
        return ""
    shapes = {shape.id: shape for shape in figure.shapes if shape.id}
    targets: dict[str, list[int]] = {}  # the fields that a click on each shape can answer
    slots = []
    taken = [_inked(shape) for shape in figure.shapes if not isinstance(shape, Edge)]
    names = dict(_short_names(problem))
    for place, cell in enumerate(problem.fields):
        if isinstance(cell, Selection) and cell.on_figure:
            for option in filter(shapes.__contains__, cell.options):
                targets.setdefault(option, []).append(place)
        if cell.at in shapes:
            box = _slot_box(shapes[cell.at], figure, taken)
            taken.append(box)
            name = "" if _is_empty_node(shapes[cell.at]) else names.get(cell.id, "")
            slots.append(_slot(cell, place, name, _style(box, figure)))
            owner = cell.at.rpartition(".")[0]  # a note is a small target, so its node serves too
            targets.setdefault(owner if owner in shapes else cell.at, []).append(place)
    reading_order = sorted(targets, key=lambda name: shapes[name].box()[1::-1])
    buttons = "".join(_button(shapes[name], targets[name], figure) for name in reading_order)
    return (
        f'<div class="board{" broad" * (figure.width > BROAD)}" '
        f'style="--width:{figure.width};--height:{figure.height}">'
        f"{to_svg(figure)}{buttons}{''.join(slots)}</div>"
    )


def _short_names(problem: Problem) -> Iterator[tuple[str, str]]:
    """Yield each field's id with its column's name, such as α, if that fits on the figure."""
    for table in (part for part in problem.parts if isinstance(part, Table)):
        for row in table.rows:
            for column, cell in zip(table.columns, row, strict=True):
                if not isinstance(cell, str) and len(column) <= 2:
                    yield cell.id, column


def _inked(shape: Shape) -> Box:
    """Return the box that a shape covers. For an edge, return a small box at its middle."""
    if not isinstance(shape, Edge):
        return shape.box()
    x, y = shape.at(0.5)
    return x - 8, y - 8, x + 8, y + 8


def _is_empty_node(shape: Shape) -> bool:
    return isinstance(shape, Node) and not shape.text


def _slot_box(shape: Shape, figure: Figure, taken: list[Box]) -> Box:
    """Place an input inside its shape if that is empty, or else at the corner that hides least."""
    left, top, right, bottom = _inked(shape)
    x, y = (left + right) / 2, (top + bottom) / 2
    width, height = SLOT
    if isinstance(shape, Label) and not shape.text:
        return left - 2, y - 7.5, max(right + 2, left + width), y + 7.5
    if _is_empty_node(shape) and taken.count(shape.box()) == 1:
        return left + 2, y - height / 2, right - 2, y + height / 2
    corners = [
        (across, down, across + width, down + height)
        for down in (top - height, bottom, y - height / 2)
        for across in (x - width / 2, right, left - width)
    ]
    reach = (left - width, top - height, right + width, bottom + height)  # of all the corners
    points = (s.at(t / 24) for s in figure.shapes if isinstance(s, Edge) for t in range(25))
    lines = [point for point in points if collide(reach, (*point, *point))]

    def hidden(box: Box) -> int:
        outside = min(box) < 0 or box[2] > figure.width or box[3] > figure.height
        crossed = sum(collide(box, (*point, *point)) for point in lines)
        return 100 * outside + 50 * sum(collide(box, other) for other in taken) + crossed

    return min(corners, key=hidden)


def _style(box: Box, figure: Figure) -> str:
    left, top, right, bottom = box
    return (
        f'style="left:{(left + right) / 2 / figure.width:.2%};'
        f"top:{(top + bottom) / 2 / figure.height:.2%};"
        f'width:{(right - left) / figure.width:.2%};height:{(bottom - top) / figure.height:.2%}"'
    )


def _button(shape: Shape, places: list[int], figure: Figure) -> str:
    left, top, right, bottom = _inked(shape)
    style = _style((left - REACH, top - REACH, right + REACH, bottom + REACH), figure)
    text = "" if isinstance(shape, Edge) else shape.text
    name = shape.id if text in ("", shape.id) else f"{shape.id} ({text})"
    return (
        f'<button type="button" class="target" tabindex="-1" data-shape="{escape(shape.id)}" '
        f'data-fields="{" ".join(map(str, places))}" aria-label="{escape(name)}" {style}></button>'
    )


def _slot(cell: AnyField, place: int, name: str, style: str) -> str:
    """Return a field's input on the figure. Only a number can be typed there."""
    locked = "" if isinstance(cell, Number) else " readonly"
    return (
        f'<label class="slot" data-slot="{place}" {style} data-at="{escape(cell.at)}">'
        f"<span>{escape(name)}</span>"
        f'<input {TYPING} tabindex="-1" aria-label="{escape(cell.prompt)}, on the figure"{locked}>'
        "</label>"
    )
