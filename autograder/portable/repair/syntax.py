"""Sets aside top-level code that does not parse, and guesses at the line that would mend it."""

import keyword
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice, pairwise, product

from ..dependencies import COMPILE_ERRORS, parse
from ..source import block_starts
from .edits import Edit, Sources
from .listing import Listing

MAX_BROKEN_BLOCKS = 10
_MAX_REPARSED_CHARACTERS = 1_500_000  # in trying corrections to one block
_MAX_LINE = 200  # characters
_LINES_OF_OPEN_BRACKET = 8
_ASIDE = "#\x7f"  # makes a line a comment, and keeps the numbers of the others
_CORRECTIONS = [
    (r"$", ":"),
    (r";$", ":"),
    (r":$", ""),
    (r"(?=:?$)", ")"),
    (r"(?=:?$)", "]"),
    (r"(?=:?$)", "}"),
    (r"$", ","),
    (r"[)\]](?=:?$)", ""),
    (r"(?<![=!<>])=(?!=)", "=="),
    (r"=([<>!])", r"\1="),
    (r"\belse if\b", "elif"),
    (r"\belse(?= \w)", "elif"),
    (r"(\w)\+\+", r"\1 += 1"),
    (r"&&", "and"),
    (r"\|\|", "or"),
]
_TOO_FEW_QUOTES = (r'(?<!")""(?!")', r'(?<!")"?$')
_MARKS = ",:)]}([\"'"


def without_broken_blocks(text: str) -> str | None:
    """The text with each block that does not parse made a comment, or None if too many do not."""
    lines = text.split("\n")
    for _ in range(MAX_BROKEN_BLOCKS + 1):
        if (line := _error_line(text := "\n".join(lines))) is None:
            return text
        starts = block_starts(restored(text).split("\n"))
        *above, (first, end) = (b for b in pairwise([*starts, len(lines) - 1]) if b[0] < line)
        # A long string that is never closed takes the next one's quotes, so Python objects later.
        unclosed = (b for b in above if _has_odd_quotes(lines[slice(*b)]))
        first, end = next((b for b in unclosed if _mends(lines, *b, line)), (first, end))
        lines = _set_aside(lines, first, end)
    return None


def _set_aside(lines: list[str], first: int, end: int) -> list[str]:
    return [_ASIDE * (first <= number < end) + line for number, line in enumerate(lines)]


def _has_odd_quotes(lines: list[str]) -> bool:
    return bool(len(re.findall("\"\"\"|'''", "".join(lines))) % 2) and lines[0][:1].isalpha()


def _mends(lines: list[str], first: int, end: int, error: int) -> bool:
    return (_error_line("\n".join(_set_aside(lines, first, end))) or len(lines)) > error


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
        span = listing.line_start(where.start + 1), listing.line_start(where.stop + 1)
        lines = block.split("\n")
        guesses = dict.fromkeys(_guesses(lines, min(_error_line(block) or 1, len(lines)) - 1))
        for index, line in islice(guesses, _MAX_REPARSED_CHARACTERS // len(block)):
            text = "\n".join([*lines[:index], line, *lines[index + 1 :]])
            if _error_line(text) is None:
                yield listing.edit(where.start + 1 + index, "syntax", 0, (*span, text))


def _guesses(lines: list[str], error: int) -> Iterator[tuple[int, str]]:
    """Positions of lines, with what each may have been meant to be. The likeliest come first."""
    if _has_odd_quotes(lines):  # Python may object far from the line
        for (index, line), pattern in product(enumerate(lines), _TOO_FEW_QUOTES):
            if '"' in line:
                yield index, re.sub(pattern, '"""', line, count=1)
    near = [n for n in (error, error - 1) if n >= 0]
    for index in [*near, *range(error + 1, min(error + _LINES_OF_OPEN_BRACKET, len(lines)))]:
        yield from ((index, line) for line in _corrections(lines, index))
    for index in near:
        yield from ((index, line) for line in _retyped(lines[index]))


def _corrections(lines: list[str], index: int) -> Iterator[str]:
    code = lines[index].partition("#")[0].rstrip()
    comment = lines[index][len(code) :]
    for pattern, replacement in _CORRECTIONS if code else ():
        yield re.sub(pattern, replacement, code, count=1) + comment
    near = [line for line in lines[max(index - 8, 0) : index + 3] if line.strip()]
    indents = [line[: -len(line.lstrip())] for line in near]
    for indent in [*indents, "", *(each + "    " for each in indents)] if code else ():
        yield indent + lines[index].lstrip()


def _retyped(line: str) -> Iterator[str]:
    """The line with one keyword respelt, or with one mark added, changed or taken out."""
    tokens = list(re.finditer(r"\w+|\S", line[:_MAX_LINE]))
    for token in tokens:
        before, after = line[: token.start()], line[token.end() :]
        if token[0].isalpha():
            others = get_close_matches(token[0].lower(), keyword.kwlist, 2)
        else:
            others = ["", *(_MARKS if token[0] in _MARKS + ";." else "")]
        yield from (before + other + after for other in others)
    for at in sorted({edge for token in tokens for edge in token.span()}):
        yield from (line[:at] + mark + line[at:] for mark in _MARKS)


def _error_line(text: str) -> int | None:
    try:
        parse(text)
    except COMPILE_ERRORS as error:
        return getattr(error, "lineno", None) or 1
    return None
