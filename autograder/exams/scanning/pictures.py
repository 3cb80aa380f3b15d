"""Pictures of a script, for the marking desk and for the student's feedback."""

import base64
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from autograder.common.errors import UsageError
from problem_bank.errors import require_extra

from ..marking import Box
from .bundles import Bundle
from .store import PIXELS, Page, ScanStore

MARGIN = 16  # points around a box, since handwriting runs over its edges
LABEL_ROOM = 60  # points to the right of a tick, where its option is printed


class Area(NamedTuple):
    """A part of a page, in points."""

    left: float
    top: float
    right: float
    bottom: float
    is_written: bool


class MarkedPage(NamedTuple):
    number: int
    url: str
    width: float
    height: float
    boxes: list[tuple[Area, Box]]


def area_of(bundle: Bundle, box: str, page: Page) -> Area:
    spots = [spot for spot in bundle.printed.boxes[box].values() if spot.page == page.number]
    return Area(
        min(spot.x for spot in spots),
        min(spot.y for spot in spots),
        max(spot.x + spot.width for spot in spots),
        max(spot.y + spot.height for spot in spots),
        spots[0].kind == "written",
    )


def cut_out(store: ScanStore, bundle: Bundle, box: str) -> Iterator[str]:
    """Yield each scan of one box, as a data URL."""
    require_extra("scan", "Showing a scanned box", "PIL")
    from PIL import Image

    for page in bundle.pages_with(box):
        left, top, right, bottom, is_written = area_of(bundle, box, page)
        before, after = (MARGIN, MARGIN) if is_written else (3 * MARGIN, LABEL_ROOM)
        right = min(right + after, bundle.printed.layout.width)
        edges = (left - before, top - MARGIN, right, bottom + MARGIN)
        left, top, right, bottom = (round(edge * PIXELS) for edge in edges)
        with Image.open(io.BytesIO(_stored(store.picture(page.id)))) as picture:
            picture.crop((left, top, right, bottom)).save(cut := io.BytesIO(), "JPEG", quality=80)
        yield _url(cut.getvalue())


def whole_page(store: ScanStore, page: Page) -> str:
    return _url(_stored(store.picture(page.id)))


def marked_pages(store: ScanStore, bundle: Bundle, boxes: Sequence[Box]) -> Iterator[MarkedPage]:
    """Yield a student's pages, each once, with the place of each mark."""
    layout, pages_of = bundle.printed.layout, bundle.printed.pages_of
    for page in {page.number: page for page in bundle.pages}.values():
        here = (box for box in boxes if page.number in pages_of.get(box.label, ()))
        areas = [(area_of(bundle, box.label, page), box) for box in here]
        yield MarkedPage(page.number, whole_page(store, page), layout.width, layout.height, areas)


def _stored(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise UsageError(
            f"{path} is missing. Delete the .json file of the same name, and scan the page again."
        ) from None


def _url(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(jpeg).decode()
