"""Says what a student has put in each spot of an aligned page.

A spot is empty only if it can be seen and has no trace of ink. A mark has a style only if it is
dark and plainly of that shape. Everything between the two is left for a person.
"""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from problem_bank.paper.layout import Spot

from .alignment import Blank
from .sources import Grey
from .store import PIXELS, Ink
from .strokes import stroke_style

# Lengths are in pixels, areas in square pixels, and darkness is out of 255.
TRACE, DARK = 28, 105
AROUND = 11  # how far outside a tick box its ink is followed
WINDOW = 19 + 2 * AROUND  # the side of a tick box with that much around it
VISIBLE = 0.8  # the share of a box's outline that must be seen
SPECK = 6  # less ink than this is dust
CELL, SLACK = 128, 6  # each cell of the page is aligned by itself, by up to SLACK
FILLED = 0.8  # the least share of a box that a fill covers
MAX_SPILL = 10  # ink well outside a filled bubble is a cross through it
MAX_NEARBY = 60  # more ink than this around an empty box may be a ring drawn round it

_OWN = np.pad(np.ones((WINDOW - 2 * AROUND + 6,) * 2, bool), AROUND - 3)  # the box in its window


class Guide:
    """What is printed on a page, prepared once for all the scans of it.

    The masks of the tick boxes are stacked, with one layer for each box and the paper around it.
    """

    def __init__(self, blank: Blank, spots: Mapping[int, Spot]) -> None:
        self.blank = blank
        self.written = {index: spot for index, spot in spots.items() if spot.kind == "written"}
        self.ticks = [index for index in spots if index not in self.written]
        self.corners = np.array([_corner(spots[index]) for index in self.ticks], int).reshape(-1, 2)
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
        self.away_from_print = cv2.dilate(blank.darkness, disc) < 50
        boxes = np.zeros_like(blank.darkness)
        for index in self.ticks:
            _draw(boxes, spots[index])
        self.clear, self.boxes = self.windows(self.away_from_print), self.windows(boxes) > 0
        self.outline = (self.windows(blank.darkness) > 128) & _OWN
        self.inside, self.outside = self.clear & self.boxes & _OWN, self.clear & ~self.boxes
        self.between = self.clear & (self.windows(cv2.dilate(boxes, disc, iterations=2)) == 0)

    def windows(self, page: Any) -> Any:
        return sliding_window_view(page, _OWN.shape)[self.corners[:, 0], self.corners[:, 1]]


def read_inks(dark: Grey, guide: Guide) -> dict[int, Ink]:
    """Return what is in each spot that is not empty."""
    inks = {index: _written(dark, guide, spot) for index, spot in guide.written.items()}
    shift = cache(partial(_shift, dark, guide.blank.darkness))
    for layer in _not_plainly_empty(dark, guide):
        top, left = guide.corners[layer]
        x, y = shift((left + WINDOW // 2) // CELL, (top + WINDOW // 2) // CELL)
        seen = dark[top + y : top + y + WINDOW, left + x : left + x + WINDOW]
        inks[guide.ticks[layer]] = _ticked(seen, guide, layer)
    return {index: ink for index, ink in inks.items() if ink}


def _not_plainly_empty(dark: Grey, guide: Guide) -> Any:
    """Pass over, all at once, the boxes that are in their place and have no ink in or near them."""

    def count(mask: Any) -> Any:
        return mask.sum(axis=(1, 2), dtype=np.int16)

    seen = guide.windows(dark)
    traces = seen > TRACE
    return np.flatnonzero(
        (count(guide.outline & traces) < VISIBLE * count(guide.outline))
        | (count(guide.inside & traces) >= SPECK // 2)
        | (count(guide.outside & (seen > DARK)) > MAX_NEARBY // 2)
    )


def _shift(dark: Grey, printed: Grey, column: int, row: int) -> tuple[int, int]:
    height, width = dark.shape
    left, top = max(SLACK, column * CELL - 12), max(SLACK, row * CELL - 12)
    right, bottom = min(width - SLACK, left + CELL + 24), min(height - SLACK, top + CELL + 24)
    around = dark[top - SLACK : bottom + SLACK, left - SLACK : right + SLACK]
    scores = cv2.matchTemplate(around, printed[top:bottom, left:right], cv2.TM_CCORR)
    x, y = cv2.minMaxLoc(scores)[3]
    return x - SLACK, y - SLACK


def _ticked(seen: Grey, guide: Guide, layer: int) -> Ink | None:
    clear, inside = guide.clear[layer], guide.inside[layer]
    outline = cv2.dilate(seen, np.ones((3, 3), np.uint8))[guide.outline[layer]]  # a pixel off
    if np.count_nonzero(outline > TRACE) < VISIBLE * outline.size:
        return "hidden"
    within = np.sort(seen[inside])
    traces = np.count_nonzero(within > TRACE)
    if traces < SPECK:
        return "unclear" if _is_ringed((seen > DARK) & guide.outside[layer]) else None
    if np.count_nonzero(within > DARK) < max(SPECK, 0.25 * traces):
        return "faint"
    ink = (seen > max(TRACE, within[-len(within) // 20] // 2)) & clear  # by the pen's own darkness
    if np.count_nonzero(ink & inside) < FILLED * within.size:
        own = _joined(ink & (_OWN | ~guide.boxes[layer]), ~clear, inside)
        return stroke_style(own, clear, inside) or "unclear"
    if within[len(within) // 2] <= DARK:
        return "faint"
    spill = np.count_nonzero(seen[guide.between[layer]] > 2 * TRACE)
    return "unclear" if spill > MAX_SPILL else "fill"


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
    clear = cv2.erode(guide.away_from_print[inner].astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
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


def _corner(spot: Spot) -> tuple[int, int]:
    rows, columns = _area(spot, AROUND)
    return rows.start, columns.start


def _draw(mask: Any, spot: Spot) -> None:
    place = mask[_area(spot, 0)]
    shape = cv2.MORPH_ELLIPSE if spot.is_round else cv2.MORPH_RECT
    place[:] = cv2.getStructuringElement(shape, place.shape[::-1])
