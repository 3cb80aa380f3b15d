"""The images that a handout shows. No other file beside the handout goes into a kit."""

import mimetypes
import posixpath
import re
from collections.abc import Container, Iterator
from urllib.parse import unquote, urlsplit

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment

_SOURCE = re.compile(r"""<img\b[^>]*?\ssrc=["']?((?<=")[^"]*|(?<=')[^']*|[^\s>]+)""", re.I)


def handout_images(assignment: Assignment, text: str, in_kit: Container[str]) -> dict[str, bytes]:
    """Return each image that the handout's text shows and the kit lacks, by its path."""
    links = (urlsplit(link) for link in _links(text))
    paths = {posixpath.normpath(unquote(x.path)) for x in links if not (x.scheme or x.netloc)}
    return {path: _read(assignment, path) for path in sorted(paths) if path not in in_kit}


def _links(text: str) -> Iterator[str]:
    from markdown_it import MarkdownIt  # grading imports this module, and reads no Markdown

    for block in MarkdownIt("js-default", {"html": True}).parse(text):
        for token in [block, *(block.children or ())]:
            if token.type == "image":
                yield str(token.attrs["src"])
            elif token.type.startswith("html_"):
                yield from _SOURCE.findall(re.sub(r"(?s)<!--.*?-->", "", token.content))


def _read(assignment: Assignment, path: str) -> bytes:
    problem = "which is not there. Put it beside the handout, or correct its name"
    if path.partition("/")[0].casefold() in ("", "..", "hidden", "samples", assignment.reference):
        problem = "which is in a place that students do not get. Move it beside the handout"
    elif not (mimetypes.guess_type(path.lower())[0] or "").startswith("image/"):
        problem = "which is not an image. Use a PNG, JPEG, GIF or SVG file"
    else:
        for each in reversed(assignment.lineage):
            if (each.folder / path).is_file():
                return (each.folder / path).read_bytes()
    raise UsageError(f"{assignment.folder / 'handout.md'} shows {path}, {problem}.")
