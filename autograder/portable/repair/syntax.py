"""Sets aside top-level code that does not parse, and guesses at the line that would mend it."""

import re
from collections.abc import Iterator

from ..dependencies import COMPILE_ERRORS, parse
from .edits import Edit, Sources
from .listing import Listing

MAX_BROKEN_BLOCKS = 10
_MAX_MENDED_CHARACTERS = 6000
_ASIDE = "#\x7f"  # makes a line a comment, and keeps the numbers of the others
_STARTS_BLOCK = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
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
        starts = [0, *(n for n, each in enumerate(lines) if _STARTS_BLOCK.match(each))]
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


def syntax_edits(listing: Listing) -> Iterator[Edit]:
    """Edits that bring back a block that was set aside, with one line corrected."""
    for block in re.finditer(f"(?m)(?:^{_ASIDE}.*\n)+", listing.text):
        if len(block[0]) > _MAX_MENDED_CHARACTERS:
            continue
        lines = restored(block[0]).split("\n")
        error = min(_error_line("\n".join(lines)) or 1, len(lines))
        for index in range(error - 1, max(error - 3, -1), -1):
            for line in _corrections(lines, index):
                text = "\n".join([*lines[:index], line, *lines[index + 1 :]])
                if _error_line(text) is None:
                    number = listing.line_at(block.start()) + index
                    yield listing.edit(number, "syntax", 0, (*block.span(), text))


def _corrections(lines: list[str], index: int) -> Iterator[str]:
    code = lines[index].partition("#")[0].rstrip()
    comment = lines[index][len(code) :]
    for pattern, replacement in _CORRECTIONS:
        yield re.sub(pattern, replacement, code, count=1) + comment
    near = [line for line in lines[max(index - 8, 0) : index + 3] if line.strip()]
    for indent in dict.fromkeys(line[: -len(line.lstrip())] for line in near):
        yield indent + lines[index].lstrip()


def _error_line(text: str) -> int | None:
    try:
        parse(text)
    except COMPILE_ERRORS as error:
        return getattr(error, "lineno", None) or 1
    return None
