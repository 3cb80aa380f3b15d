"""Opens the files that a copier or a phone made, as grey pictures."""

import hashlib
import io
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from autograder.common.errors import UsageError

Grey = NDArray[np.uint8]

MAX_PAGES = 20_000  # in one file
MAX_MEGAPIXELS = 120
LONG_SIDE = 2340  # pixels: A4 at 200 dpi. Anything twice as fine is reduced
FORMATS = ("JPEG", "PNG", "TIFF", "BMP", "WEBP")
# Pillow has no one error for a damaged file.
_DAMAGE = (pdfium.PdfiumError, OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError)


@dataclass(frozen=True)
class Source:
    """A file of scans."""

    path: Path
    digest: str
    count: int
    is_pdf: bool

    def page_id(self, index: int) -> str:
        return f"{self.digest}-{index:05}"

    def describe(self, index: int) -> str:
        name = self.path.name.encode(errors="replace").decode()
        return f"{name}, page {index + 1}" if self.count > 1 else name


def open_source(path: Path) -> Source:
    with _explained(path):
        with path.open("rb") as file:
            is_pdf = b"%PDF-" in file.read(1024)
            file.seek(0)
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        if is_pdf:
            with closing(pdfium.PdfDocument(path)) as document:
                count = len(document)
        else:
            with Image.open(path, formats=FORMATS) as image:
                # The other frames of a phone's JPEG are previews.
                count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    if count > MAX_PAGES:
        raise UsageError(f"{path} has more than {MAX_PAGES:,} pages. Split it.")
    return Source(path, digest, count, is_pdf)


class PageLoader(ExitStack):
    """Keeps each PDF open until it is closed, since opening a long one is slow."""

    def __init__(self) -> None:
        super().__init__()
        self._document = cache(lambda path: self.enter_context(closing(pdfium.PdfDocument(path))))

    def load(self, source: Source, index: int) -> Grey:
        with _explained(source.path.parent / source.describe(index)):
            if source.is_pdf:
                with closing(self._document(source.path)[index]) as page:
                    return _pdf_page(page)
            with Image.open(source.path, formats=FORMATS) as image:
                image.seek(index)
                return _grey(image)


def render(page: pdfium.PdfPage, scale: float) -> Grey:
    return np.array(page.render(scale, grayscale=True).to_numpy())


def _pdf_page(page: pdfium.PdfPage) -> Grey:
    """A page that is only a picture is taken as it is, which is much quicker than drawing it."""
    if pdfium.raw.FPDFPage_CountObjects(page) == 1 and not pdfium.raw.FPDFPage_GetAnnotCount(page):
        only = next(page.get_objects())
        if (
            isinstance(only, pdfium.PdfImage)
            and (picture := _embedded(only))[::8, ::8].mean() > 100
        ):
            return picture  # a darker one may be a stencil, or a negative that the PDF reverses
    return render(page, LONG_SIDE / max(page.get_size()))


def _embedded(image: pdfium.PdfImage) -> Grey:
    _require_within_limit(*image.get_px_size())
    if image.get_filters() != ["DCTDecode"]:
        return _grey(image.get_bitmap().to_pil())
    with Image.open(io.BytesIO(image.get_data()), formats=["JPEG"]) as jpeg:
        return _grey(jpeg)


def _require_within_limit(width: int, height: int) -> None:
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise Image.DecompressionBombError


def _grey(image: Image.Image) -> Grey:
    _require_within_limit(*image.size)
    image.draft("L", image.size)
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("L").reduce(max(1, max(image.size) // LONG_SIDE)))


@contextmanager
def _explained(name: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise UsageError(f"{name} has over {MAX_MEGAPIXELS} megapixels. Scan at 200 dpi.") from None
    except UnidentifiedImageError:
        raise UsageError(
            f"{name} is not a PDF or a picture in JPEG, PNG, TIFF, BMP or WebP. "
            "If it is a HEIC photo, export it as JPEG."
        ) from None
    except _DAMAGE as error:
        raise UsageError(f"{name} cannot be read. {str(error).rstrip('.')}.") from None
