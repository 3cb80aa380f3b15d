"""Figures as PNG, which every platform shows."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..figures import Figure, to_svg
from .stem import as_text

if TYPE_CHECKING:
    from typst import Compiler

_PAGE = Path(__file__).with_name("figure.typ")


def png(figure: Figure) -> bytes:
    """At twice the figure's size, so that it stays sharp on dense screens."""
    image = _compiler().compile(sys_inputs={"svg": to_svg(figure)}, format="png", ppi=144)
    assert isinstance(image, bytes)
    return image


def image_tag(figure: Figure, source: str) -> str:
    size = f'width="{figure.width}" style="max-width:100%;height:auto"'
    return f'<p><img src="{source}" alt="{as_text(figure.alt)}" {size}></p>'


@cache
def _compiler() -> "Compiler":
    from typst import Compiler, Fonts

    return Compiler(str(_PAGE), font_paths=Fonts(include_system_fonts=False))
