"""Runs typst, with its own fonts only, so that every machine prints the same pages."""

import json
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from problem_bank.errors import BankError
from problem_bank.notation import with_powers

from .booklet import Booklet, Section
from .content import content

if TYPE_CHECKING:
    from typst import Compiler

TEMPLATE = Path(__file__).parent / "template" / "booklet.typ"
# Latin, Greek, Cyrillic, Armenian, Hebrew, Arabic, Georgian, punctuation and mathematics.
_IN_THE_FONTS = re.compile("[\\s -\u06ff\u10a0-\u10ff\u1d00-\u26ff]*")
_CONTROLS = re.compile(r"\\u00(0[0-8bef]|1[0-9a-f])|\\[bf]|(\\\\)")  # as JSON writes them


def typeset(booklet: Booklet, *sections: Section) -> bytes:
    """A PDF of `sections`, each from a new page."""
    from typst import TypstError

    data = with_powers(json.dumps(content(booklet, sections)))
    printable = _CONTROLS.sub(lambda found: found[2] or " ", data)  # SVG forbids them
    # Tags let a screen reader describe the figures, but are slow to write for a whole roster.
    tagged = "questions" in sections and not booklet.student
    try:
        pdf = _compiler().compile(sys_inputs={"booklet": printable}, pdf_tags=tagged)
    except TypstError as error:
        raise BankError(f"{booklet.title} could not be typeset: {error.message}") from None
    assert isinstance(pdf, bytes)
    return pdf


def can_print(text: str) -> bool:
    """Whether `text` is in scripts that the fonts have. Any other comes out as empty boxes."""
    return _IN_THE_FONTS.fullmatch(text) is not None


@cache
def _compiler() -> "Compiler":
    from typst import Compiler, Fonts

    return Compiler(str(TEMPLATE), font_paths=Fonts(include_system_fonts=False))
