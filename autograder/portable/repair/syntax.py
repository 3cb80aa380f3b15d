"""Sets aside top-level code that does not parse, and guesses at the line that would mend it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..dependencies import COMPILE_ERRORS, parse
from ..source import block_starts
from .edits import Edit, Sources
from .listing import Listing

MAX_BROKEN_BLOCKS = 10
_MAX_MENDED_CHARACTERS = 6000
_ASIDE = "#\x7f"  # makes a line a comment, and keeps the numbers of the others
_CORRECTIONS = [
    (r"$", ":"),
    (r";$", ":"),
    (r":$", ""),
    (r"(?=:?$)", ")"),
    (r"(?=:?$)", "]"),
    (r"[)\]](?=:?$)", ""),
    (r"(?<![=!<>])=(?!=)", "=="),
    (r"=([<>!])", r"\1="),
    (r"\belse if\b", "elif"),
    (r"\belse(?= \w)", "elif"),
    (r"(\w)\+\+", r"\1 += 1"),
    (r"&&", "and"),
    (r"\|\|", "or"),
]


def without_broken_blocks(text: str) -> str | None:
    """The text with each block that does not parse made a comment, or None if too many do not."""
    lines = text.split("\n")
    for _ in range(MAX_BROKEN_BLOCKS + 1):
        if (line := _error_line(text := "\n".join(lines))) is None:
            return text
        starts = block_starts(restored(text).split("\n"))
        first = max(n for n in starts if n < line)
        end = min((n for n in starts if n > first), default=len(lines) - 1)
        lines[first:end] = [_ASIDE + each for each in lines[first:end]]
    return None


def readable(sources: Sources) -> dict[str, str] | None:
    """The program as grading runs it, with its broken blocks set aside. None if it has too many."""
    texts = {file: without_broken_blocks(text + "\n") for file, text in sources.items()}
    return None if None in texts.values() else {file: text or "" for file, text in texts.items()}


def restored(text: str) -> str:
    return re.sub(f"(?m)^(?:{_ASIDE})+", "", text)


def broken_blocks(text: str) -> Iterator[tuple[slice, str]]:
    """The lines of each block that was set aside, and its text."""
    marked, lines = text.split("\n"), restored(text).split("\n")
    for first, end in pairwise([*block_starts(lines), len(lines) - 1]):
        if marked[first].startswith(_ASIDE):
            yield slice(first, end), "\n".join([*lines[first:end], ""])


def syntax_edits(listing: Listing) -> Iterator[Edit]:
    """Edits that bring back a block that was set aside, with one line corrected."""
    for where, block in broken_blocks(listing.text):
        if len(block) > _MAX_MENDED_CHARACTERS:
            continue
        span = listing.line_start(where.start + 1), listing.line_start(where.stop + 1)
        lines = block.split("\n")
        error = min(_error_line("\n".join(lines)) or 1, len(lines))
        for index in range(error - 1, max(error - 3, -1), -1):
            for line in _corrections(lines, index):
                text = "\n".join([*lines[:index], line, *lines[index + 1 :]])
                if _error_line(text) is None:
                    yield listing.edit(where.start + 1 + index, "syntax", 0, (*span, text))


def _corrections(lines: list[str], index: int) -> Iterator[str]:
    code = lines[index].partition("#")[0].rstrip()
    comment = lines[index][len(code) :]
    for pattern, replacement in _CORRECTIONS:
        yield re.sub(pattern, replacement, code, count=1) + comment
    near = [line for line in lines[max(index - 8, 0) : index + 3] if line.strip()]
    for indent in dict.fromkeys([*(line[: -len(line.lstrip())] for line in near), ""]):
        yield indent + lines[index].lstrip()


def _error_line(text: str) -> int | None:
    try:
        parse(text)
    except COMPILE_ERRORS as error:
        return getattr(error, "lineno", None) or 1
    return None
