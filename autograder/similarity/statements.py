"""Splits Python text into statements, in time that grows only with its length.

Python's own parser is not used. It refuses a file with one syntax error, and some short files take
it minutes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Every repeat is possessive and every closing quote is optional, so nothing is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r"""\#[^\n]*+
    |\"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\")? | '''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?
    |"(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'?""",
    re.VERBOSE | re.DOTALL,
)
_STRING_PREFIX = re.compile(r'\b[bfrtuBFRTU]{1,2}"')
_NEVER_IN_BRACKETS = re.compile(r"\s*+(?:def|class|return|while|elif)\b")
_OPENS_BLOCK = re.compile(r"(?:def|class|if|elif|else|for|while|try|except|finally|with)\b")
_PUNCTUATION = re.compile(r"[][(){};]|:(?!=)")
STRING = '"'  # stands for any string


class Statement(NamedTuple):
    """A simple statement, or the heading of a block, with no comments and no text in strings."""

    code: str
    indent: int
    first_line: int
    last_line: int


def split_source(text: str) -> tuple[list[Statement], list[str]]:
    """Return the statements of a file, and the text of its comments and strings."""
    prose: list[str] = []

    def blank(match: re.Match[str]) -> str:
        prose.append(match[0])
        return "" if match[0][0] == "#" else STRING + "\\\n" * match[0].count("\n")

    code = _STRING_PREFIX.sub(STRING, _STRING_OR_COMMENT.sub(blank, text))
    return [part for line in _logical_lines(code) for part in _parts(line)], prose


def _logical_lines(code: str) -> Iterator[Statement]:
    """Join the lines that brackets or a backslash continue. A bracket left open does no harm."""
    pending: list[str] = []
    depth = number = 0
    for number, line in enumerate(code.split("\n"), 1):
        if pending and _NEVER_IN_BRACKETS.match(line):
            yield _joined(pending, number - 1)
            pending, depth = [], 0
        if pending or line.strip():
            pending.append(line.removesuffix("\\"))
            depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
            if depth <= 0 and not line.endswith("\\"):
                yield _joined(pending, number)
                pending, depth = [], 0
    if pending:
        yield _joined(pending, number)


def _joined(lines: list[str], last_line: int) -> Statement:
    code = " ".join(lines)
    indent = len(code) - len(code.lstrip())
    return Statement(code.strip(), indent, last_line - len(lines) + 1, last_line)


def _parts(line: Statement) -> Iterator[Statement]:
    """Split a line such as `if a: b; c` into its statements."""
    code, indent, first, last = line
    if ";" not in code and code.find(":") in (-1, len(code) - 1):
        yield line
        return
    start = depth = 0
    in_heading = bool(_OPENS_BLOCK.match(code))
    for sign in _PUNCTUATION.finditer(code):
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        if not depth and (sign[0] == ";" or (sign[0] == ":" and in_heading)):
            yield Statement(code[start : sign.start()].strip(), indent, first, last)
            start, indent, in_heading = sign.end(), indent + in_heading, False
    if rest := code[start:].strip():
        yield Statement(rest, indent, first, last)
