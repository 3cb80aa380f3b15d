"""Runs typst, with its own fonts only, so that every machine prints the same pages."""

import json
import re
from base64 import b32encode
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from problem_bank.errors import BankError
from problem_bank.notation import with_powers

from .booklet import Booklet, Section
from .content import content
from .form import values_of
from .layout import Layout, spots_from
from .page_codes import CORNERS, EDGE, NAME_LENGTH, SIDE, SIZES, PageCode, code_svg
from .sizes import Data

if TYPE_CHECKING:
    from typst import Compiler

TEMPLATE = Path(__file__).parent / "template" / "booklet.typ"
# Latin, Greek, Cyrillic, Armenian, Hebrew, Arabic, Georgian, punctuation and mathematics.
_IN_THE_FONTS = re.compile("[\\s -\u06ff\u10a0-\u10ff\u1d00-\u26ff]*")
_CONTROLS = re.compile(r"\\u00(0[0-8bef]|1[0-9a-f])|\\[bf]|(\\\\)")  # as JSON writes them
_MARKERS = """(query(<end>).first().location().page(), query(<spot>).map(marker => {
  let at = marker.location().position()
  marker.value + (page: at.page, x: at.x.pt(), y: at.y.pt())
}))"""


def typeset(booklet: Booklet, *sections: Section) -> bytes:
    """Return a PDF of `sections`, each of which starts on a new page."""
    # Tags let a screen reader describe the figures, but are slow to write for a whole roster.
    tagged = "questions" in sections and not booklet.student
    return _compile(booklet, _data(booklet, sections), {"copy": 0, "pages": []}, tagged=tagged)


def typeset_paper(booklet: Booklet, copy: int = 0) -> tuple[bytes, Layout]:
    """Return a paper with codes in its corners, and the layout by which a scan of it is read."""
    data = _data(booklet, ("questions",))
    name = b32encode(sha256(_template_digest() + data.encode()).digest()).decode()[:NAME_LENGTH]
    # Only typesetting tells how many pages need codes, so a long paper is typeset twice.
    coded, pages = 0, len(booklet.questions) + 4 * booklet.form + 1
    while coded < pages:
        coded = pages
        svgs = [[code_svg(PageCode(name, n + 1, copy), c) for c in CORNERS] for n in range(coded)]
        codes = {"copy": copy, "pages": svgs, "side": SIDE, "edge": EDGE}
        pdf = _compile(booklet, data, codes, tagged=not (booklet.student or copy))
        pages, markers = json.loads(_compiler().eval(_MARKERS))
    spots = tuple(spots_from(markers, values_of(booklet)))
    return pdf, Layout(name, booklet.code, *SIZES[booklet.size], pages, booklet.form, spots)


def _data(booklet: Booklet, sections: tuple[Section, ...]) -> str:
    data = with_powers(json.dumps(content(booklet, sections)))
    return _CONTROLS.sub(lambda found: found[2] or " ", data)  # SVG forbids them


def _compile(booklet: Booklet, data: str, codes: Data, *, tagged: bool) -> bytes:
    from typst import TypstError

    inputs = {"booklet": data, "codes": json.dumps(codes)}
    try:
        pdf = _compiler().compile(sys_inputs=inputs, pdf_tags=tagged)
    except TypstError as error:
        raise BankError(f"{booklet.title} could not be typeset: {error.message}") from None
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _template_digest() -> bytes:
    sources = [path.read_text("utf-8") for path in sorted(TEMPLATE.parent.glob("*.typ"))]
    return sha256("".join([version("typst"), *sources]).encode()).digest()


def can_print(text: str) -> bool:
    """Return whether the fonts have the scripts of `text`. Others come out as empty boxes."""
    return _IN_THE_FONTS.fullmatch(text) is not None


@cache
def _compiler() -> "Compiler":
    from typst import Compiler, Fonts

    return Compiler(str(TEMPLATE), font_paths=Fonts(include_system_fonts=False))
