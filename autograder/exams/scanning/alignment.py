"""Finds a page in a picture, and lays it exactly over the paper as it was printed.

The corner codes give the page's place. Patches of the printed paper then correct for a sheet that
did not lie flat. A page is returned as its darkness: 0 for the paper, and 255 for black print.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from problem_bank.paper.page_codes import PageCode, code_outline, read_code

from .sources import Grey
from .store import PIXELS

Points = NDArray[np.float32]
Corners = dict[int, Points]  # where each of a page's codes is in the picture

SHRINK = 4  # patches are matched on a smaller picture
PATCH, REACH = 40, 7  # pixels there: a patch's side, and how far it is looked for
MIN_AGREEMENT = 0.7  # the share of the patches that must fit one smooth bend
MIN_CONTRAST = 50  # between the print and the paper, out of 255


class Blank:
    """A page as it was printed."""

    def __init__(self, picture: Grey) -> None:
        self.darkness: Grey = 255 - picture
        self.size = picture.shape[1], picture.shape[0]

    def code_outline(self, corner: int) -> Points:
        width, height = (length / PIXELS for length in self.size)
        return np.array(code_outline(corner, width, height), np.float32) * PIXELS

    @cached_property
    def patches(self) -> list[tuple[int, int, Grey]]:
        """Squares with enough detail, both across and down, to be found again."""
        small = _shrunk(self.darkness)
        starts = (range(REACH + 18, n - PATCH - REACH - 16, PATCH) for n in small.shape)
        found = ((x, y, small[y : y + PATCH, x : x + PATCH]) for y, x in product(*starts))
        return [(x, y, patch) for x, y, patch in found if _detail(patch) > 2500]


def find_codes(picture: Grey) -> dict[PageCode, Corners]:
    """Return each page whose codes are in the picture. Harder searches are made only if needed."""
    found: dict[PageCode, Corners] = defaultdict(dict)
    for view, left, top, zoom in _views(picture):
        for barcode in zxingcpp.read_barcodes(
            view, zxingcpp.BarcodeFormats(zxingcpp.QRCode), False, False, False
        ):
            if named := read_code(barcode.text):
                at = barcode.position
                ends = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
                outline = np.array([(p.x / zoom + left, p.y / zoom + top) for p in ends], "float32")
                found[named[0]].setdefault(named[1], outline)
        if found and all(len(corners) == 4 for corners in found.values()):
            break
    return dict(found)


def _views(picture: Grey) -> Iterator[tuple[Grey, int, int, float]]:
    height, width = picture.shape
    side = min(height, width) // 5
    for top, left in product((0, height - side), (0, width - side)):
        if side:
            yield picture[top : top + side, left : left + side], left, top, 1
    yield picture, 0, 0, 1
    even: Any = cv2.normalize(
        _darkness(cv2.GaussianBlur(picture, (3, 3), 0)), np.empty(0), 0, 255, cv2.NORM_MINMAX
    )
    yield 255 - even, 0, 0, 1
    if max(height, width) < 2000:
        larger: Any = cv2.resize(picture, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        yield larger, 0, 0, 2


def is_empty(picture: Grey) -> bool:
    """Whether it is the unused back of a sheet. Its edges are left out, for their shadows."""
    height, width = picture.shape
    inner = picture[height // 25 : height - height // 25, width // 25 : width - width // 25]
    dark = _darkness(cv2.blur(inner, (3, 3)))
    return bool(inner.mean() > 128 and np.count_nonzero(dark > 45) < inner.size / 20_000)


def aligned(picture: Grey, corners: Corners, blank: Blank) -> Grey | None:
    """Return the page's darkness in the place of `blank`, or None if the two do not match."""
    printed = np.concatenate([blank.code_outline(corner) for corner in corners])
    for transform in _transforms(np.concatenate(list(corners.values())), printed):
        flat = cv2.warpPerspective(picture, transform, blank.size, borderMode=cv2.BORDER_REPLICATE)
        dark = _darkness(flat)
        black = np.median([_black(dark, blank.code_outline(corner)) for corner in corners])
        if black >= MIN_CONTRAST:
            dark = cv2.convertScaleAbs(dark, alpha=255 / float(black))
            if (unbent := _unbent(dark, blank, printed)) is not None:
                return unbent
    return None


def _transforms(seen: Points, printed: Points) -> Iterator[Any]:
    """Yield ways to map the scan onto the printed page, the likeliest first.

    With fewer than four corner codes, an estimate of perspective is unreliable.
    """
    codes = len(seen) // 4
    perspective = cv2.findHomography(seen, printed)[0] if codes > 1 else None
    if codes == 4 and perspective is not None:
        yield perspective
        return
    estimate = cv2.estimateAffine2D if codes > 2 else cv2.estimateAffinePartial2D
    if (affine := estimate(seen, printed, ransacReprojThreshold=30)[0]) is not None:
        yield np.vstack([affine, (0, 0, 1)])
    if perspective is not None:
        yield perspective


def _darkness(picture: Any) -> Any:
    """Measure each pixel against the paper around it, which takes out shadows and grey paper."""
    height, width = picture.shape
    small = cv2.blur(picture[::4, ::4], (3, 3))[::2, ::2]
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    return cv2.bitwise_not(cv2.divide(picture, cv2.resize(paper, (width, height)), scale=255))


def _black(dark: Grey, outline: Points) -> float:
    (left, top), (right, bottom) = outline[0].astype(int), outline[2].astype(int)
    return float(np.percentile(dark[top:bottom, left:right], 85))


def _unbent(dark: Grey, blank: Blank, anchors: Points) -> Grey | None:
    small, (width, height) = _shrunk(dark), blank.size
    centres = [(SHRINK * (x + PATCH / 2), SHRINK * (y + PATCH / 2)) for x, y, _ in blank.patches]
    moves = [_move(small, *patch) for patch in blank.patches]
    places = np.array([*centres, *anchors]) / blank.size
    shifts = SHRINK * np.array([*moves, *np.zeros_like(anchors)])
    terms = _cubic(places[:, 0], places[:, 1])
    bend, weights = np.zeros((terms.shape[1], 2)), np.ones(len(places))
    for tolerance in (12, 8, 5, 3, 2):  # pixels. A patch that was matched wrongly loses its weight
        weighted = terms.T * weights
        bend = np.linalg.solve(weighted @ terms + 0.02 * np.eye(len(bend)), weighted @ shifts)
        errors = np.linalg.norm(terms @ bend - shifts, axis=1)
        weights = 1 / (1 + (errors / tolerance) ** 2) ** 2
    if centres and np.mean(errors[: len(centres)] < 5) < MIN_AGREEMENT:
        return None
    if np.abs(terms @ bend).max() < 2.5:
        return dark
    xs, ys = np.meshgrid(*[(np.arange(32) + 0.5) / 32] * 2)
    across, down = cv2.split((_cubic(xs, ys) @ bend).astype(np.float32))
    columns = cv2.resize(across, blank.size) + np.arange(width, dtype=np.float32)
    rows = cv2.resize(down, blank.size) + np.arange(height, dtype=np.float32)[:, None]
    return np.asarray(cv2.remap(dark, columns, rows, cv2.INTER_LINEAR), np.uint8)


def _cubic(x: Any, y: Any) -> Any:
    x, y = 2 * x - 1, 2 * y - 1
    return np.stack([x**i * y**j for i in range(4) for j in range(4 - i)], axis=-1)


def _move(small: Grey, x: int, y: int, patch: Grey) -> tuple[float, float]:
    """Return how far a patch is from its place, to a fraction of a pixel."""
    around = small[y - REACH : y + PATCH + REACH, x - REACH : x + PATCH + REACH]
    scores = cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED)
    column, row = cv2.minMaxLoc(scores)[3]
    return _peak(scores[row], column) - REACH, _peak(scores[:, column], row) - REACH


def _peak(scores: Any, best: int) -> float:
    if not 0 < best < len(scores) - 1:
        return best
    before, at, after = map(float, scores[best - 1 : best + 2])
    return best + (after - before) / (2 * (2 * at - before - after) + 1e-9)


def _shrunk(picture: Grey) -> Any:
    height, width = (length // SHRINK for length in picture.shape)
    whole = picture[: height * SHRINK, : width * SHRINK]
    return cv2.GaussianBlur(
        cv2.resize(whole, (width, height), None, 0, 0, cv2.INTER_AREA), (3, 3), 0
    )


def _detail(patch: Grey) -> int:
    return min(int(np.abs(np.diff(patch.astype(int), axis=axis)).sum()) for axis in (0, 1))
