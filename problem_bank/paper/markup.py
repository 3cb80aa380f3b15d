"""A problem's text as data for the template: a string if it is plain, and a tree if Markdown."""

import re

from problem_bank.markup.mathematics import drawing
from problem_bank.markup.pictures import Picture
from problem_bank.markup.tree import Node, parse
from problem_bank.problem import Problem

from .sizes import Data


def marked_up(text: str, problem: Problem, *, inline: bool = True) -> str | Data:
    if not (text and problem.markdown):
        return text
    return _data(parse(text, inline=inline), problem)


def unbroken(text: str, problem: Problem, *, inline: bool = True) -> str | Data:
    """Like `marked_up`, but no line of plain text ends within `b = 10`."""
    if problem.markdown:
        return marked_up(text, problem, inline=inline)
    return re.sub(r"(?<=\w) ([=≤≥≠]) (?=\S)", "\u00a0\\1\u00a0", text)


def _data(node: Node, problem: Problem) -> Data:
    data = node._asdict() | {"children": [_data(child, problem) for child in node.children]}
    if node.tag in ("math", "display"):
        return data | drawing(node.text, display=node.tag == "display")._asdict()
    if node.tag == "img":
        picture = problem.pictures[node.target]
        return data | {"svg": _as_svg(picture), "width": picture.width}
    return data


def _as_svg(picture: Picture) -> str:
    """Wrap a picture in SVG, because the template can be given only text."""
    size = f'width="{picture.width}" height="{picture.height}"'
    image = f'<image {size} href="{picture.data_url}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'
