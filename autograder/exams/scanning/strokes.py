"""Tells a plain tick or cross from a scribble or a mark that was crossed out."""

from typing import Any, NamedTuple

import cv2
import numpy as np

from .store import Style

# Lengths are in pixels.
MIN_LENGTH = 6  # anything shorter is dust, or a dot where the pen rested
OVERSHOOT = 6  # how far past the inside of its box a mark may go
MAX_HOLLOW = 3
MAX_TICK = 0.62  # the share of its box that a tick may cover
MAX_PEN = 6.5
CURVE = 1.3  # how far a stroke may stray from a straight line
MAX_LEFT_OVER = 0.04  # the share of the ink that two strokes may leave unexplained
ROUNDS = 6


class Stroke(NamedTuple):
    centre: Any  # row and column
    normal: Any

    def sides(self, points: Any) -> Any:
        """Return each point's distance from the line, with a sign for its side."""
        return (points - self.centre) @ self.normal

    def length(self, points: Any) -> float:
        return float(np.ptp(points @ (self.normal[::-1] * (1, -1))) + 1) if len(points) else 0


def stroke_style(ink: Any, clear: Any, inside: Any) -> Style | None:
    """Return the style of a mark, if it has one.

    The masks show its ink, where ink can be told from print, and the inside of its box.
    """
    points, box = np.argwhere(ink), np.argwhere(inside)
    _, _, pieces, _ = cv2.connectedComponentsWithStats((ink & inside).astype(np.uint8))
    if pieces[1:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(initial=0) <= MIN_LENGTH:
        return None
    (top, left), (bottom, right) = box.min(axis=0) - OVERSHOOT, box.max(axis=0) + OVERSHOOT
    rows, columns = points.T
    # Only a tick's tail may go far outside the box, and that is at the top right.
    if rows.max() > bottom or columns.min() < left:
        return None
    if _is_tick(ink, clear) and ink[inside].mean() < MAX_TICK:
        return "tick"
    return "cross" if rows.min() >= top and columns.max() <= right and _is_cross(points) else None


def _is_tick(ink: Any, clear: Any) -> bool:
    """Whether it is one line that dips at most once and ends high on the right.

    Any stroke through such a line makes a hollow: paper that has ink above it, and also either ink
    below it or lower ink on both sides.
    """
    spread = np.logical_or.accumulate
    above, below = spread(ink), spread(ink[::-1])[::-1]
    flanked = spread(below, axis=1) & spread(below[:, ::-1], axis=1)[:, ::-1]
    if np.count_nonzero(clear & ~ink & above & flanked) > MAX_HOLLOW:
        return False
    rows, columns = np.nonzero(ink)
    rise = rows.max() - rows[columns >= columns.max() - 1].mean()
    return bool(rise >= MIN_LENGTH - 1)


def _is_cross(points: Any) -> bool:
    """Whether two thin strokes explain the ink, and each passes through the other."""
    one, other = _two_strokes(points)
    from_one, from_other = one.sides(points), other.sides(points)
    on_one = abs(from_one) <= abs(from_other)
    pen = len(points) / (one.length(points[on_one]) + other.length(points[~on_one]))
    strays = np.minimum(abs(from_one), abs(from_other)) > pen / 2 + CURVE
    if pen > MAX_PEN or strays.mean() > MAX_LEFT_OVER:
        return False
    return _passes(from_one[~on_one], pen / 2 + 1) and _passes(from_other[on_one], pen / 2 + 1)


def _two_strokes(points: Any) -> list[Stroke]:
    """Start from a diagonal cross, and move each stroke to the ink that is nearest to it."""
    strokes = [Stroke(points.mean(axis=0), np.array([1, slope]) / 2**0.5) for slope in (1, -1)]
    for _ in range(ROUNDS):
        nearest = np.argmin([abs(stroke.sides(points)) for stroke in strokes], axis=0)
        strokes = [_fitted(points[nearest == n]) or stroke for n, stroke in enumerate(strokes)]
    return strokes


def _fitted(points: Any) -> Stroke | None:
    if len(points) < 4:
        return None
    centre = points.mean(axis=0)
    normal = np.linalg.eigh((points - centre).T @ (points - centre))[1][:, 0]
    return Stroke(centre, normal if normal.sum() > 0 else -normal)


def _passes(sides: Any, by: float) -> bool:
    """Whether there is ink on both sides of a line."""
    return bool((sides < -by).any() and (sides > by).any())
