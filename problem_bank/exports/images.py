"""A problem's figure and pictures as image files, which every platform shows."""

from ..figures import Figure, to_svg
from ..markup.pictures import svg_as_png
from ..problem import Problem


def png(figure: Figure) -> bytes:
    return svg_as_png(to_svg(figure))


def picture_files(problem: Problem, html: str) -> dict[str, bytes]:
    """Return those of the problem's pictures that `html` shows, by file name."""
    pictures = problem.pictures.values()
    return {picture.file_name: picture.content for picture in pictures if picture.file_name in html}
