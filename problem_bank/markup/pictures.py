"""Image files, read into a form that paper, pages and platforms can all show."""

import io
from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ..errors import BankError, require_extra

if TYPE_CHECKING:
    from typst import Compiler

MAX_BYTES = 20_000_000
MAX_PIXELS = 1400  # on the longer side; a larger image is scaled down, as every paper holds a copy
MAX_WIDTH, MAX_HEIGHT = 600, 400  # as it is shown, in CSS pixels
_PPI = 144  # a CSS pixel is 1/96 of an inch
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


@dataclass(frozen=True)
class Picture:
    format: Literal["png", "jpeg"]
    base64: str
    width: int  # as it is shown
    height: int

    @property
    def content(self) -> bytes:
        return b64decode(self.base64)

    @property
    def file_name(self) -> str:
        """Return a name that reveals nothing, since the original name might reveal the answer."""
        return f"{sha256(self.base64.encode()).hexdigest()[:16]}.{self.format}"

    @property
    def data_url(self) -> str:
        return f"data:image/{self.format};base64,{self.base64}"


def read_picture(path: Path) -> Picture:
    require_extra("own-questions", "An image in a question", "PIL")
    from PIL import Image, ImageOps

    if not path.is_file():
        raise BankError(f"There is no image file {path}. An image must be a file on this computer.")
    if path.stat().st_size > MAX_BYTES:
        raise BankError(f"{path} is larger than {MAX_BYTES // 10**6} MB.")
    is_svg = path.suffix.lower() == ".svg"
    try:
        content = svg_as_png(path.read_text("utf-8-sig")) if is_svg else path.read_bytes()
        opened = Image.open(io.BytesIO(content), formats=_FORMATS)
        image = ImageOps.exif_transpose(opened)
    except Exception:  # each decoder has errors of its own
        raise BankError(f"{path} is not a sound PNG, JPEG, GIF, WebP or SVG image.") from None
    zoom = min(96 / _PPI if is_svg else 1, MAX_WIDTH / image.width, MAX_HEIGHT / image.height)
    width, height = (max(1, round(zoom * side)) for side in image.size)
    is_photo = opened.format in ("JPEG", "MPO")
    image = image.convert("RGB" if is_photo else "RGBA")
    image.thumbnail((MAX_PIXELS, MAX_PIXELS))
    saved = io.BytesIO()
    image.save(saved, "jpeg" if is_photo else "png", quality=88)
    return Picture(
        "jpeg" if is_photo else "png", b64encode(saved.getvalue()).decode(), width, height
    )


def svg_as_png(svg: str) -> bytes:
    """Render an SVG with extra pixels, so that it stays sharp on dense screens."""
    image = _compiler().compile(sys_inputs={"svg": svg}, format="png", ppi=_PPI)
    assert isinstance(image, bytes)
    return image


@cache
def _compiler() -> "Compiler":
    from typst import Compiler, Fonts

    page = Path(__file__).with_name("figure.typ")
    return Compiler(str(page), font_paths=Fonts(include_system_fonts=False))
