"""Graph layout: edges that miss other nodes, and labels that miss everything."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from .placement import place
from .shapes import Box, Edge, Figure, Form, Label, Node, Point, collide, fit, text_width

Vector = tuple[float, float]
AROUND = ((0, -1), (0, 1), (1, 0), (-1, 0), (0.8, -0.8), (-0.8, -0.8), (0.8, 0.8), (-0.8, 0.8))


class Link(NamedTuple):
    """An edge to draw. Its shape is `START>END` and its label is `START>END.label`."""

    start: str
    end: str
    label: str = ""
    arrow: bool = True
    id: str = ""  # in place of START>END, to tell parallel edges apart


def graph_figure(
    nodes: Sequence[str],
    links: Sequence[Link],
    alt: str,
    *,
    places: Mapping[str, Vector] | None = None,
    forms: Mapping[str, Form] | None = None,
    texts: Mapping[str, str] | None = None,
    notes: Mapping[str, str] | None = None,
    note_room: str = "",
    spacing: int = 100,
) -> Figure:
    """Draw a graph. Each node's id is its name, and its note is the label `NAME.note`.

    `places` are in units of a typical edge, and are worked out if not given. `texts` replace the
    names inside nodes. A crowded drawing is spread out until its labels fit.
    """
    places = places or place(nodes, [link[:2] for link in links])
    for growth in (100, 120, 145, 175, 220, 300):
        scale = spacing * growth / 100
        drawn = {}
        for name in nodes:
            form = (forms or {}).get(name, "circle")
            text = "" if form == "dot" else (texts or {}).get(name, name)
            x, y = (round(coordinate * scale) for coordinate in places[name])
            drawn[name] = Node(name, x, y, text, form, {"dot": 10, "double": 38}.get(form, 34))
        sheet = _Sheet(drawn)
        edges = [sheet.route(link, links) for link in links]
        labels = [
            sheet.write(f"{edge.id}.label", link.label, "", _along(edge, link.label), ink)
            for link, edge, ink in zip(links, edges, sheet.ink, strict=True)
            if link.label
        ]
        for name, note in (notes or {}).items():
            spots = _around(drawn[name], max(text_width(note), text_width(note_room)))
            labels.append(sheet.write(f"{name}.note", note, note_room, spots))
        if not sheet.crowded:
            break
    return fit([*edges, *drawn.values(), *labels], alt)


class _Sheet:
    """What has been drawn so far, and whether anything had to be squeezed in."""

    def __init__(self, nodes: dict[str, Node]) -> None:
        self.nodes = nodes
        self.margins = {name: _grown(node.box(), 6) for name, node in nodes.items()}
        self.boxes = [_grown(node.box(), 1) for node in nodes.values()]
        self.ink: list[tuple[Box, list[Vector]]] = []  # points along each edge
        self.used: set[tuple[str, str, float]] = set()
        roomy = list(self.margins.values())
        self.crowded = any(collide(a, b) for i, a in enumerate(roomy) for b in roomy[:i])

    def route(self, link: Link, links: Sequence[Link]) -> Edge:
        ends = {link.start, link.end}
        twins = sum({other.start, other.end} == ends for other in links) > 1
        others = [box for name, box in self.margins.items() if name not in ends]
        bends = (0.16, -0.16, 0.34, -0.34, 0.55, -0.55, 0.8, -0.8)
        options = []
        for bend in bends if twins or len(ends) == 1 else (0, *bends):
            if (link.start, link.end, bend) in self.used:
                continue
            points = self._loop(link) if len(ends) == 1 else self._arc(link, bend)
            edge = Edge(link.id or f"{link.start}>{link.end}", points, link.arrow)
            ink = _sampled(edge)
            options.append((sum(_touches(box, *ink) for box in others), bend, edge, ink))
            if not options[-1][0]:
                break
        if not options:
            raise ValueError(f"Too many edges join {link.start} and {link.end} to draw.")
        hits, bend, edge, ink = min(options, key=lambda option: option[0])
        self.crowded |= hits > 0
        self.used |= {(link.start, link.end, bend), (link.end, link.start, -bend)}
        self.ink.append(ink)
        return edge

    def _arc(self, link: Link, bend: float) -> tuple[Point, ...]:
        a, b = self.nodes[link.start], self.nodes[link.end]
        x, y = (a.x + b.x) / 2 + bend * (b.y - a.y), (a.y + b.y) / 2 - bend * (b.x - a.x)
        middle = [(round(x), round(y))] if bend else []
        return _rim(a, x - a.x, y - a.y), *middle, _rim(b, x - b.x, y - b.y, 2 * link.arrow)

    def _loop(self, link: Link) -> tuple[Point, ...]:
        node = self.nodes[link.start]
        taken: list[Vector] = [
            (other.x, other.y) for other in self.nodes.values() if other is not node
        ]
        taken += [point for _, points in self.ink for point in points]

        def clearance(way: Vector) -> float:
            x, y = node.x + 50 * way[0], node.y + 50 * way[1]
            return min((abs(x - u) + abs(y - v) for u, v in taken), default=0)

        dx, dy = max(AROUND, key=clearance)
        ways = [(dx - turn * dy, dy + turn * dx) for turn in (-0.5, 0.5)]
        out, back = (_rim(node, *way, 48) for way in ways)
        return _rim(node, *ways[0]), out, back, _rim(node, *ways[1], 2)

    def write(
        self, name: str, text: str, room: str, spots: Iterator[Vector], own: object = None
    ) -> Label:
        """Put a label on the first of `spots` that is clear, or else on the least bad."""
        blank = Label(name, 0, 0, text, room=room)
        left, top, right, bottom = _grown(blank.box(), 1)
        options = []
        for spot in spots:
            x, y = round(spot[0]), round(spot[1])
            box = left + x, top + y, right + x, bottom + y
            hits = 100 * sum(collide(box, other) for other in self.boxes)
            hits += sum(_touches(box, *ink) for ink in self.ink)
            # Beside a second edge, a label could be taken for that edge's.
            rivals = sum(_touches(_grown(box, 8), *ink) for ink in self.ink if ink is not own)
            options.append((hits, rivals, x, y, box))
            if not (hits or rivals):
                break
        hits, _, x, y, box = min(options, key=lambda option: option[:2])
        self.crowded |= hits > 0
        self.boxes.append(box)
        return blank.moved(x, y)


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _unit(dx: float, dy: float) -> Vector:
    length = sqrt(dx * dx + dy * dy)
    return (dx / length, dy / length) if length else (1, 0)


def _rim(node: Node, dx: float, dy: float, beyond: float = 0) -> Point:
    """Return the point where a ray from the centre leaves the node's outline."""
    dx, dy = _unit(dx, dy)
    radius = node.size / 2
    flat = node.width / 2 - radius  # half the straight part of a stretched circle
    if node.form in ("square", "bare"):
        reach = 1 / max(abs(dx) / (flat + radius), abs(dy) / radius)
    elif abs(dx) * radius < abs(dy) * flat:
        reach = radius / abs(dy)
    else:
        reach = flat * abs(dx) + sqrt(max(0, radius * radius - flat * flat * dy * dy))
    return round(node.x + dx * (reach + beyond)), round(node.y + dy * (reach + beyond))


def _sampled(edge: Edge) -> tuple[Box, list[Vector]]:
    box = edge.box()
    count = int(box[2] - box[0] + box[3] - box[1]) // 9 + 2
    if len(edge.points) > 2:
        return box, [edge.at(i / count) for i in range(count + 1)]
    (x, y), (u, v) = edge.points
    return box, [(x + (u - x) * i / count, y + (v - y) * i / count) for i in range(count + 1)]


def _touches(box: Box, extent: Box, points: list[Vector]) -> bool:
    left, top, right, bottom = box
    return collide(box, extent) and any(left < x < right and top < y < bottom for x, y in points)


def _along(edge: Edge, text: str) -> Iterator[Vector]:
    for t in (0.5, 0.38, 0.62, 0.27, 0.73):
        (x, y), (u, v) = edge.at(t), edge.at(t + 0.01)
        dx, dy = _unit(v - y, x - u)
        away = abs(dx) * text_width(text) / 2 + abs(dy) * 6.5 + 4
        yield x + dx * away, y + dy * away
        yield x - dx * away, y - dy * away


def _around(node: Node, width: int) -> Iterator[Vector]:
    across, down = (node.width + width) / 2 + 3, node.size / 2 + 10
    for dx, dy in (*AROUND[:4], *((x, y) for x in (0.7, -0.7, 1, -1) for y in (-1, 1, -0.5, 0.5))):
        yield node.x + dx * across, node.y + dy * down
