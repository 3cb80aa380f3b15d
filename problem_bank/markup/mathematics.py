"""LaTeX formulas as MathML for pages, and as drawings of that MathML for paper."""

import re
from functools import lru_cache
from html import unescape
from typing import NamedTuple
from xml.etree.ElementTree import tostring

from ..errors import BankError, require_extra

MAX_FORMULA = 2000  # characters
SIZE = 10.5  # points; it matches the 11-point text of a paper
_LINKS_AND_STYLES = ("href", "style", "class")


class Drawing(NamedTuple):
    """A formula as SVG. Its sizes are in multiples of the text's size."""

    svg: str
    width: float
    depth: float  # below the baseline


@lru_cache(maxsize=1024)
def mathml(latex: str, *, display: bool) -> str:
    """Convert LaTeX to MathML. Raise `BankError` if it would not be shown as it was meant."""
    from latex2mathml.converter import convert_to_element

    if len(latex) > MAX_FORMULA:
        raise BankError(f"A formula can have at most {MAX_FORMULA:,} characters.")
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        raise _unsound(latex, "its braces do not match")
    if "%" in bare:  # LaTeX would drop the rest of the line
        raise _unsound(latex, r"write \% for a percent sign")
    known = re.sub(r"(\\(?:begin|end))\{aligned\}", r"\1{align*}", latex)
    try:
        root = convert_to_element(known, display="block" if display else "inline")
    except Exception:  # the library's errors share no base class
        raise _unsound(latex, "it is not complete LaTeX") from None
    for element in root.iter():
        element.text = unescape(element.text or "")  # the library writes symbols as entities
        if command := re.search(r"\\[A-Za-z]+", element.text):
            raise _unsound(latex, f"Arad does not know {command[0]}")
        for name in _LINKS_AND_STYLES:
            element.attrib.pop(name, None)
    return tostring(root, "unicode", short_empty_elements=False)


@lru_cache(maxsize=1024)
def drawing(latex: str, *, display: bool) -> Drawing:
    require_extra("own-questions", "A formula in a question", "ziamath")
    from ziamath.zmath import Math

    source = mathml(latex, display=display)
    try:
        svg = Math(source, size=SIZE).svgxml()
    except Exception:  # the library asserts what it needs, such as both parts of a fraction
        raise _unsound(latex, "it is not complete LaTeX") from None
    _, top, width, height = map(float, svg.attrib["viewBox"].split())
    return Drawing(tostring(svg, "unicode"), width / 11, (top + height) / 11)


def _unsound(latex: str, cause: str) -> BankError:
    return BankError(f"The formula ${latex.strip()[:80]}$ cannot be typeset: {cause}.")
