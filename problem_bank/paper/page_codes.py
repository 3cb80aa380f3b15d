"""The QR codes in a page's four corners. They name the page, and are its registration marks."""

import re
from typing import NamedTuple

SIZES = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
SIDE, EDGE = 34.0, 17.0  # points: a code's side, and its distance from the paper's edges
CORNERS = range(4)  # in reading order
NAME_LENGTH = 8
_TEXT = re.compile(rf"([A-Z2-7]{{{NAME_LENGTH}}})(\d{{3}})(\d{{4}})([0-3])")


class PageCode(NamedTuple):
    layout: str  # the name of the paper's layout
    page: int  # from 1
    copy: int  # 0 if the copies are not numbered


def code_svg(code: PageCode, corner: int) -> str:
    import zxingcpp

    text = f"{code.layout}{code.page:03}{code.copy:04}{corner}"
    # Sixteen characters fit the smallest QR code even when a quarter of it may be lost.
    barcode = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="Q")
    return barcode.to_svg(add_quiet_zones=False)


def read_code(text: str) -> tuple[PageCode, int] | None:
    """Return the page and the corner that `text` names, or None if it is some other QR code."""
    match = _TEXT.fullmatch(text)
    return match and (PageCode(match[1], int(match[2]), int(match[3])), int(match[4]))


def code_outline(corner: int, width: float, height: float) -> list[tuple[float, float]]:
    """Return the four corners of one code on the page, clockwise from its top left."""
    left = width - EDGE - SIDE if corner % 2 else EDGE
    top = height - EDGE - SIDE if corner // 2 else EDGE
    return [(left, top), (left + SIDE, top), (left + SIDE, top + SIDE), (left, top + SIDE)]
