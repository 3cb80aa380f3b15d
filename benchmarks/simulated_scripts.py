"""Simulated students who fill in a paper, and simulated copiers and phones that scan it."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from problem_bank.paper.layout import Spot

ZOOM = 200 / 72  # pixels to a point
Picture = Any
Random = np.random.Generator


class Pen:
    """One student's pen or pencil, on one page."""

    def __init__(self, page: Picture, rng: Random) -> None:
        self.page, self.rng = page, rng
        self.grey, self.width = int(rng.integers(10, 110)), int(rng.integers(2, 5))

    def draw(self, spot: Spot, mark: str) -> None:
        """Draw a mark such as `tick`, `fill+strike` or `faint tick`."""
        grey = int(self.rng.integers(170, 210)) if mark.startswith("faint") else self.grey
        left, top = round(spot.x * ZOOM), round(spot.y * ZOOM)
        around = self.page[top - 30 : top + 60, left - 30 : left + 60]
        before = around.copy()
        for shape in mark.removeprefix("faint ").split("+"):
            centre = np.array([spot.x + spot.width / 2, spot.y + spot.height / 2])
            centre += self.rng.normal(0, 0.3 if shape == "fill" else 0.7, 2)
            for path in self._paths(shape, spot):
                points = np.rint((centre + path * 4.75) * ZOOM * 16).astype(np.int32)
                cv2.polylines(self.page, [points], False, grey, self.width, cv2.LINE_AA, 4)
        np.minimum(around, before, out=around)  # pale ink does not hide the print under it

    def write(self, spot: Spot, text: str) -> None:
        at = round((spot.x + 12) * ZOOM), round((spot.y + 17) * ZOOM)
        cv2.putText(self.page, text, at, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX, 1.1, self.grey, 2)

    def _paths(self, shape: str, spot: Spot) -> list[Any]:
        """Return the strokes of a shape, in a box that runs from -1 to 1."""
        rng = self.rng
        if shape == "fill":
            ys = np.linspace(-0.9, 0.9, int(rng.integers(12, 20)))
            xs = np.sqrt(1 - ys**2) if spot.is_round else np.ones_like(ys)
            xs *= (-1) ** np.arange(len(ys)) * rng.uniform(0.85, 1.1, len(ys))
            return [np.stack([xs, ys], axis=1)]
        if shape == "ring":
            turn = np.linspace(0, 6.5, 30)
            return [np.stack([np.cos(turn), np.sin(turn)], axis=1) * rng.uniform(1.5, 1.9, 2)]
        if shape == "scribble":
            return [rng.uniform(-1.7, 1.7, (int(rng.integers(7, 14)), 2))]
        reach = rng.uniform(0.8, 1.7)
        cross = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])
        paths = {
            "tick": np.array([[(-0.7, -0.1), (-0.15, 0.6), (0.3, -0.2), (0.8 * reach, -reach)]]),
            "cross": cross * rng.uniform(0.7, 1.2),
            "strike": cross * rng.uniform(1.4, 2),
        }[shape]
        return list(paths + rng.normal(0, 0.08, paths.shape))


def copier(page: Picture, rng: Random) -> Picture:
    """Skewed, shifted, any way up, a little blurred and noisy."""
    return _compressed(_noisy(cv2.GaussianBlur(_fed(page, rng), (0, 0), 0.7), rng, 4), 70)


def faint_copier(page: Picture, rng: Random) -> Picture:
    pale = 245 - (255 - _fed(page, rng)) * rng.uniform(0.35, 0.6)
    return _compressed(_noisy(_at_dpi(pale.astype(np.uint8), 150), rng, 2), 70)


def phone(page: Picture, rng: Random) -> Picture:
    """In perspective on a desk, bent, and unevenly lit."""
    photo = _photographed(_bent(page, rng, 6), rng, 0.04)
    light = np.linspace(rng.uniform(0.6, 1), rng.uniform(0.6, 1), photo.shape[1], dtype=np.float32)
    return _compressed(_noisy(cv2.GaussianBlur(photo * light, (0, 0), 1), rng, 4), 80)


def black_and_white(page: Picture, rng: Random) -> Picture:
    """A copier that keeps no greys, with dust on its glass."""
    scan = _noisy(cv2.GaussianBlur(_fed(page, rng), (0, 0), 0.6), rng, 8)
    scan = np.where(scan > rng.integers(160, 200), 255, 0).astype(np.uint8)
    for x, y in rng.integers(0, scan.shape[::-1], (300, 2)):
        cv2.circle(scan, (int(x), int(y)), int(rng.integers(0, 2)), 0, -1)
    return scan


def worn_feeder(page: Picture, rng: Random) -> Picture:
    """The sheet slips as it is fed, and has a streak, a folded corner and print showing through."""
    height, width = page.shape
    page = (page * (0.93 + 0.07 * cv2.blur(page[:, ::-1], (5, 5)) / 255)).astype(np.uint8)
    fold = int(rng.integers(150, 400))
    cv2.fillPoly(page, [np.array([(0, 0), (fold, 0), (0, fold)])], 240)
    rows = np.arange(height) + 5 * np.sin(np.arange(height) / rng.uniform(200, 500))
    scan = _fed(page[np.clip(np.rint(rows).astype(int), 0, height - 1)], rng)
    scan[:, int(rng.integers(0, width * 0.9))] = 130
    return _compressed(_noisy(scan, rng, 5), 50)


def coarse_copier(page: Picture, rng: Random) -> Picture:
    """Printed smaller to fit the sheet, and scanned at a low resolution into a small file."""
    padded = cv2.copyMakeBorder(page, 70, 70, 50, 50, cv2.BORDER_CONSTANT, value=255)
    return _compressed(_at_dpi(_fed(padded, rng), int(rng.integers(110, 140))), 35)


def hurried_phone(page: Picture, rng: Random) -> Picture:
    """Held at a steep angle and shaken, with the shadow of a hand on a curled page."""
    photo = _photographed(_bent(page, rng, 14), rng, 0.08)
    shade = np.ones((60, 45), np.float32)
    cv2.circle(shade, (int(rng.integers(45)), int(rng.integers(60))), 16, 0.55, -1)
    photo = photo * cv2.resize(cv2.blur(shade, (3, 3)), photo.shape[::-1])
    return _compressed(_noisy(cv2.blur(photo, (int(rng.integers(2, 5)), 2)), rng, 7), 60)


Damage = Callable[[Picture, Random], Picture]
TUNED_TO: list[Damage] = [copier, faint_copier, phone]
HELD_OUT: list[Damage] = [black_and_white, worn_feeder, coarse_copier, hurried_phone]


def _fed(page: Picture, rng: Random) -> Picture:
    height, width = page.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-1.5, 1.5), 1)
    turn[:, 2] += rng.uniform(-20, 20, 2)
    skewed = cv2.warpAffine(page, turn, (width, height), borderValue=255)
    return np.ascontiguousarray(np.rot90(skewed, int(rng.integers(4))))


def _bent(page: Picture, rng: Random, most: float) -> Picture:
    height, width = page.shape
    xs, ys = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    across, down = (float(n) for n in rng.uniform(-most, most, 2))
    xs, ys = xs + across * np.sin(ys * 4 / height), ys + down * np.sin(xs * 4 / width)
    return cv2.remap(page, xs, ys, cv2.INTER_LINEAR, borderValue=255)


def _photographed(page: Picture, rng: Random, tilt: float) -> Picture:
    square, size = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]), (1950, 2600)
    seen = (0.09 + 0.82 * square + rng.uniform(-tilt, tilt, (4, 2))) * size
    view = cv2.getPerspectiveTransform(np.float32(square * page.shape[::-1]), np.float32(seen))
    return cv2.warpPerspective(page, view, size, borderValue=70)


def _at_dpi(page: Picture, dpi: int) -> Picture:
    return cv2.resize(page, None, fx=dpi / 200, fy=dpi / 200, interpolation=cv2.INTER_AREA)


def _noisy(page: Picture, rng: Random, sigma: float) -> Picture:
    noise = rng.standard_normal(page.shape, np.float32) * sigma
    return np.clip(page + noise, 0, 255).astype(np.uint8)


def _compressed(page: Picture, quality: int) -> Picture:
    return cv2.imdecode(cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 0)
