"""Figures as SVG that browsers and typst both draw: plain attributes, no markers, no CSS."""

from html import escape
from math import sqrt
from typing import NamedTuple

from .frames import Frame
from .shapes import NODE_FONT, Edge, Figure, Label, Mark, Node, Picture

FONTS = "Helvetica, Arial, 'Liberation Sans', 'Libertinus Serif', sans-serif"


class Look(NamedTuple):
    fill: str
    stroke: str
    width: float
    dashes: str
    ink: str  # of text inside a node
    opacity: int = 1


# Any two differ in lightness, weight or dashes, so that none depends on colour.
LOOKS: dict[Mark, Look] = {
    "plain": Look("#fff", "#222", 1.4, "none", "#111"),
    "active": Look("#ffe680", "#111", 3.6, "none", "#111"),
    "waiting": Look("#e6f2ff", "#0b4f9e", 2.4, "6 3", "#111"),
    "done": Look("#ccc", "#222", 1.4, "none", "#111"),
    "chosen": Look("#14532d", "#14532d", 3.6, "none", "#fff"),
    "cut": Look("#fff", "#888", 1.2, "2 4", "#707070"),
    "wrong": Look("#ffd6d6", "#b00020", 4, "3 3", "#111"),
    "hidden": Look("#fff", "#222", 1.4, "none", "#111", 0),
}


def to_svg(figure: Figure, frame: Frame | None = None) -> str:
    """Draw `figure`, as it is in `frame` if one is given. Each shape is a `<g data-id=...>`."""
    marks, texts = (frame.marks, frame.texts) if frame else ({}, {})
    groups = []
    for shape in sorted(figure.shapes, key=lambda shape: not isinstance(shape, Edge)):
        mark = marks.get(shape.id, shape.mark)
        look = LOOKS.get(mark, LOOKS["plain"])
        if isinstance(shape, Edge):
            body = _edge(shape, look)
        elif isinstance(shape, Node):
            body = _node(shape, texts.get(shape.id, shape.text), look)
        else:
            text = texts.get(shape.id, shape.text)
            body = _text(shape, text, shape.size, shape.anchor, "#111")
        hide = "" if look.opacity else ' opacity="0"'
        names = f'class="{shape.type}" data-id="{escape(shape.id)}" data-mark="{mark}"'
        groups.append(f"<g {names}{hide}>{body}</g>")
    size = f'width="{figure.width}" height="{figure.height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="{FONTS}" '
        f'viewBox="0 0 {figure.width} {figure.height}" aria-label="{escape(figure.alt)}">'
        f'<desc>{escape(figure.alt)}</desc><rect {size} fill="#fff"/>{"".join(groups)}</svg>'
    )


def _stroke(look: Look) -> str:
    dashes = "" if look.dashes == "none" else f' stroke-dasharray="{look.dashes}"'
    return f'stroke="{look.stroke}" stroke-width="{look.width}"{dashes}'


def _text(shape: Node | Label, text: str, size: int, anchor: str, ink: str) -> str:
    place = f'x="{shape.x}" y="{shape.y + size * 36 // 100}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{ink}">{escape(text)}</text>'


def _outline(node: Node, inset: int, paint: str) -> str:
    width, height = node.width - 2 * inset, node.size - 2 * inset
    radius = {"square": 0, "bare": 4}.get(node.form, height / 2)
    corner = f'x="{node.x - width / 2:g}" y="{node.y - height / 2:g}"'
    return f'<rect {corner} width="{width}" height="{height}" rx="{radius:g}" {paint}/>'


def _node(node: Node, text: str, look: Look) -> str:
    if isinstance(node, Picture):
        return f'<g transform="translate({node.x} {node.y})">{node.art}</g>'
    if node.form == "dot":
        paint = f'class="tip" fill="{look.stroke}"'
        return f'<circle cx="{node.x}" cy="{node.y}" r="{node.size / 2:g}" {paint}/>'
    bare = ' stroke-opacity="0"' if node.form == "bare" and look is LOOKS["plain"] else ""
    body = _outline(node, 0, f'class="{node.form} body" fill="{look.fill}" {_stroke(look)}{bare}')
    if node.form == "double":
        body += _outline(node, 4, f'class="ring" fill="none" stroke="{look.ink}"')
    return body + _text(node, text, NODE_FONT, "middle", look.ink)


def _edge(edge: Edge, look: Look) -> str:
    start, *rest = (f"{x} {y}" for x, y in edge.points)
    path = f"M{start}{'LQC'[len(rest) - 1]}{' '.join(rest)}"
    line = f'<path class="line" d="{path}" fill="none" {_stroke(look)}/>'
    if not edge.arrow:
        return line
    (u, v), (x, y) = edge.points[-2:]
    length = sqrt((x - u) ** 2 + (y - v) ** 2) or 1
    dx, dy = (x - u) / length, (y - v) / length
    corners = ((2, 0), (-10, 5), (-10, -5))
    tip = " ".join(f"{x + a * dx - b * dy:.1f},{y + a * dy + b * dx:.1f}" for a, b in corners)
    return f'{line}<polygon class="tip" points="{tip}" fill="{look.stroke}"/>'
