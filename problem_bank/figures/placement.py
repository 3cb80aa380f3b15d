"""Places for the nodes of a graph that comes with none.

Only arithmetic, square roots and rounded sines are used, so every machine gives the same result.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import cos, sin, sqrt, tau

Places = dict[str, tuple[float, float]]
LARGEST_RING = 9  # nodes; a ring of more would not fit a screen


def place(names: Sequence[str], pairs: Iterable[tuple[str, str]]) -> Places:
    """Spread nodes so that distances match hop counts (stress layout), the first on the left."""
    links = [(a, b) for a, b in pairs if a != b]
    hops = _hops(names, links)
    far = max(names, key=hops[names[0]].__getitem__)
    tries = []
    for pivot in sorted(names, key=lambda n: -min(hops[names[0]][n], hops[far][n]))[:3]:
        start = {
            name: ((hops[names[0]][name] - hops[far][name]) / 2, hops[pivot][name] + i * 7 % 11 / 9)
            for i, name in enumerate(names)
        }
        tries.append(_relax(start, hops))
        if not _crossings(tries[-1], links):
            break
    best = min(tries, key=lambda places: _crossings(places, links))
    # Among so many edges, a node in the middle leaves no room for their labels.
    is_dense = len(set(map(frozenset, links))) >= 2 * len(names)
    if is_dense and len(names) <= LARGEST_RING and _crossings(best, links):
        return _ring(names)
    return _level(best, names[0], far)


def _ring(names: Sequence[str]) -> Places:
    """Return places on an ellipse, large enough for a label on every chord."""
    radius, turn = 0.28 * len(names), tau / len(names)
    return {
        name: (round(-1.25 * radius * cos(i * turn), 3), round(-radius * sin(i * turn), 3))
        for i, name in enumerate(names)
    }


def _hops(names: Sequence[str], links: list[tuple[str, str]]) -> dict[str, dict[str, int]]:
    near: dict[str, list[str]] = {name: [] for name in names}
    for a, b in links:
        near[a].append(b)
        near[b].append(a)
    table = {}
    for name in names:
        found, queue = {name: 0}, [name]
        for here in queue:
            fresh = {there: found[here] + 1 for there in near[here] if there not in found}
            found |= fresh
            queue += fresh
        table[name] = dict.fromkeys(names, max(2, *found.values())) | found
    return table


def _relax(places: Places, hops: dict[str, dict[str, int]]) -> Places:
    for _ in range(25 if len(places) > 1 else 0):
        for name, (x, y) in places.items():
            sum_x = sum_y = total = 0.0
            for other, (u, v) in places.items():
                if ideal := hops[name][other]:
                    weight = 1 / (ideal * ideal)
                    stretch = ideal / (sqrt((x - u) * (x - u) + (y - v) * (y - v)) or 1)
                    sum_x += weight * (u + stretch * (x - u))
                    sum_y += weight * (v + stretch * (y - v))
                    total += weight
            places[name] = sum_x / total, sum_y / total
    return places


def _crossings(places: Places, links: list[tuple[str, str]]) -> int:
    def side(a: str, b: str, c: str) -> float:
        (ax, ay), (bx, by), (cx, cy) = places[a], places[b], places[c]
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    return sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(links, 2)
    )


def _level(places: Places, first: str, far: str) -> Places:
    """Turn the drawing so that `far` lies to the right of `first`."""
    dx, dy = places[far][0] - places[first][0], places[far][1] - places[first][1]
    length = sqrt(dx * dx + dy * dy)
    across, down = (dx / length, dy / length) if length else (1, 0)
    return {name: (x * across + y * down, y * across - x * down) for name, (x, y) in places.items()}
