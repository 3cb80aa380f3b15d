"""Says what a student has put in each spot of an aligned page.

A spot is empty only if it can be seen and has no trace of ink. A mark has a style only if it is
dark and plainly of that shape. Everything between the two is left for a person.
"""

from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np

from problem_bank.paper.layout import Spot

from .alignment import Blank
from .sources import Grey
from .store import PIXELS, Ink
from .strokes import stroke_style

# Lengths are in pixels, areas in square pixels, and darkness is out of 255.
TRACE, DARK = 28, 105
AROUND = 11  # how far outside a tick box its ink is followed
SPECK = 6  # less ink than this is dust
CELL, SLACK = 128, 6  # each cell of the page is aligned by itself, by up to SLACK
FILLED = 0.8  # the least share of a box that a fill covers
MAX_SPILL = 10  # ink well outside a filled bubble is a cross through it
MAX_NEARBY = 60  # more ink than this around an empty box may be a ring drawn round it


class Guide:
    """What is printed on a page, prepared once for all the scans of it."""

    def __init__(self, blank: Blank, spots: Mapping[int, Spot]) -> None:
        self.blank, self.spots = blank, spots
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
        self.clear = cv2.dilate(blank.darkness, disc) < 50  # away from all print
        self.inside = np.zeros_like(blank.darkness)
        for spot in spots.values():
            if spot.kind != "written":
                _draw(self.inside, spot)
        self.near_box = cv2.dilate(self.inside, disc, iterations=2) > 0


def read_inks(dark: Grey, guide: Guide) -> dict[int, Ink]:
    """Return what is in each spot that is not empty."""
    shifts: dict[tuple[int, int], tuple[int, int]] = {}

    def seen(area: tuple[slice, slice]) -> Grey:
        rows, columns = area
        cell = (columns.start + columns.stop) // 2 // CELL, (rows.start + rows.stop) // 2 // CELL
        if cell not in shifts:
            shifts[cell] = _shift(dark, guide.blank.darkness, *cell)
        x, y = shifts[cell]
        return dark[rows.start + y : rows.stop + y, columns.start + x : columns.stop + x]

    found = {}
    for index, spot in guide.spots.items():
        if spot.kind == "written":
            ink = _written(dark, guide, spot)
        else:
            ink = _ticked(seen(_area(spot, AROUND)), guide, spot)
        if ink:
            found[index] = ink
    return found


def _shift(dark: Grey, printed: Grey, column: int, row: int) -> tuple[int, int]:
    height, width = dark.shape
    left, top = max(SLACK, column * CELL - 12), max(SLACK, row * CELL - 12)
    right, bottom = min(width - SLACK, left + CELL + 24), min(height - SLACK, top + CELL + 24)
    around = dark[top - SLACK : bottom + SLACK, left - SLACK : right + SLACK]
    scores = cv2.matchTemplate(around, printed[top:bottom, left:right], cv2.TM_CCORR)
    x, y = cv2.minMaxLoc(scores)[3]
    return x - SLACK, y - SLACK


def _ticked(seen: Grey, guide: Guide, spot: Spot) -> Ink | None:
    area = _area(spot, AROUND)
    printed, clear, boxes = guide.blank.darkness[area], guide.clear[area], guide.inside[area] > 0
    own = np.zeros_like(boxes)
    own[AROUND - 3 : 3 - AROUND, AROUND - 3 : 3 - AROUND] = True
    outline = cv2.dilate(seen, np.ones((3, 3), np.uint8))[own & (printed > 128)]  # a pixel off
    if np.count_nonzero(outline > TRACE) < 0.8 * outline.size:
        return "hidden"
    inside, between = boxes & own & clear, clear & ~guide.near_box[area]
    within, strong = seen[inside], seen > DARK
    if np.count_nonzero(within > TRACE) < SPECK:
        return "unclear" if _is_ringed(strong & clear & ~boxes) else None
    if np.count_nonzero(within > DARK) < max(SPECK, 0.25 * np.count_nonzero(within > TRACE)):
        return "faint"
    ink = (seen > max(TRACE, 0.5 * float(np.percentile(within, 95)))) & clear
    share = np.count_nonzero(ink & inside) / within.size
    if share >= FILLED:
        if np.median(within) <= DARK:
            return "faint"
        return "unclear" if np.count_nonzero((seen > 2 * TRACE) & between) > MAX_SPILL else "fill"
    return stroke_style(_joined(ink & (own | ~boxes), ~clear, inside), clear, inside) or "unclear"


def _is_ringed(outside: Any) -> bool:
    """Whether there is ink on most sides of a box, which a neighbour's tick does not cause."""
    if np.count_nonzero(outside) <= MAX_NEARBY:
        return False
    sides = outside[:AROUND], outside[-AROUND:], outside[:, :AROUND], outside[:, -AROUND:]
    return sum(bool(np.count_nonzero(side) > SPECK) for side in sides) >= 3


def _joined(ink: Any, hidden: Any, inside: Any) -> Any:
    """Keep the ink that reaches the inside of the box, if need be under the printed lines."""
    grown = cv2.dilate(ink.astype(np.uint8), np.ones((7, 7), np.uint8)) > 0
    _, pieces = cv2.connectedComponents((ink | (grown & hidden)).astype(np.uint8))
    return ink & np.isin(pieces, pieces[ink & inside])


def _written(dark: Grey, guide: Guide, spot: Spot) -> Ink | None:
    inner = _area(spot, -SLACK)
    if not dark[inner].size:
        return "hidden"
    # The number in the corner of a table's box may be a little out of place.
    clear = cv2.erode(guide.clear[inner].astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
    traces = (cv2.blur(dark[inner], (2, 2)) > TRACE) & clear
    if np.count_nonzero(traces) >= 2 * SPECK:
        _, _, pieces, _ = cv2.connectedComponentsWithStats(traces.astype(np.uint8))
        areas = pieces[1:, cv2.CC_STAT_AREA]
        if areas[areas >= SPECK].sum() >= 2 * SPECK:
            return "writing"
    whole, band = dark[_area(spot, SLACK)], 2 * SLACK
    edges = whole[:band], whole[-band:], whole.T[:band], whole.T[-band:]
    return None if all(np.mean(edge.max(axis=0) > TRACE) > 0.7 for edge in edges) else "hidden"


def _area(spot: Spot, margin: int) -> tuple[slice, slice]:
    left, top = round(spot.x * PIXELS), round(spot.y * PIXELS)
    right, bottom = left + round(spot.width * PIXELS), top + round(spot.height * PIXELS)
    return slice(top - margin, bottom + margin), slice(left - margin, right + margin)


def _draw(mask: Any, spot: Spot) -> None:
    place = mask[_area(spot, 0)]
    shape = cv2.MORPH_ELLIPSE if spot.is_round else cv2.MORPH_RECT
    place[:] = cv2.getStructuringElement(shape, place.shape[::-1])
