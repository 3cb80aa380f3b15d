"""Tells a plain tick or cross from a scribble, by fitting two straight strokes to its ink."""

from typing import Any, NamedTuple

import numpy as np

from .store import Style

# Lengths are in pixels.
MIN_LENGTH = 6  # anything shorter is a dot where the pen rested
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


def stroke_style(ink: Any, inside: Any) -> Style | None:
    """Return the style of the mark in the mask `ink`, or None if it has none."""
    if np.ptp(np.argwhere(ink & inside), axis=0).max() < MIN_LENGTH:
        return None
    points = np.argwhere(ink)
    rising, falling = _two_strokes(points)
    from_rising, from_falling = rising.sides(points), falling.sides(points)
    on_rising = abs(from_rising) <= abs(from_falling)
    pen = len(points) / (rising.length(points[on_rising]) + falling.length(points[~on_rising]))
    strays = np.minimum(abs(from_rising), abs(from_falling)) > pen / 2 + CURVE
    if pen > MAX_PEN or strays.mean() > MAX_LEFT_OVER:
        return None
    beyond = pen / 2 + 1.5
    if not (abs(from_rising) > beyond).any() or abs(rising.normal @ falling.normal) > 0.93:
        return "line"
    if _passes(from_rising[~on_rising], beyond):
        return "cross"
    # A tick's short stroke is above its long one, which rises to the right and ends at it.
    is_upright = rising.normal.min() > 0 and from_rising[~on_rising].mean() < 0
    return "tick" if is_upright and not _passes(from_falling[on_rising], beyond + 3) else None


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
