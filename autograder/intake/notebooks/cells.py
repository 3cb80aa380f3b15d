"""A notebook's cells as plain Python. Outputs and metadata are never looked at."""

import json
import re
import textwrap
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from autograder.portable.dependencies import COMPILE_ERRORS, parse

MAX_CELLS = 2000
MAX_UNINDENTED = 3000  # lines of code, which limits the number of top-level statements
MAX_CHARACTERS = 2**20  # of code

_PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun", "debug", "python", "python3"}
_CELL_MAGIC = re.compile(r"\A\s*%%(\w+)(.*)")
_UNINDENTED = re.compile(r"^(?:[ \t\f]*\f)?[^\s#]", re.MULTILINE)  # a form feed undoes indentation
_WRAPPER = re.compile(r"^([ \t]*(?:\w[\w, ]{0,80}=[ \t]*)?)%(?:time|prun)[ \t]+", re.MULTILINE)
_RUN = re.compile(r"^%run[ \t]+(?:-i[ \t]+)?(?:\./)?(\w+)(?:\.py)?[ \t]*$", re.MULTILINE)
_NOT_PYTHON = re.compile(
    r"""^([ \t]*) (?: (?:\w[\w,\ ]{0,80}=[ \t]*)? (?: %[a-zA-Z] | !(?!=) ).*  # magic or shell
                    | \?.* | [\w.*]+\?\??[ \t]*                       # a request for help
                    | (?:pip|conda|cd|ls|cat)[ \t]+[\w./~-].*         # a magic without its %
                  )$""",
    re.MULTILINE | re.VERBOSE,
)


class Unreadable(Exception):
    """The message says why, and reads on from the file's name."""


class Cell(NamedTuple):
    label: str  # what a traceback calls it
    text: str
    run: int = 0  # the n of `In [n]`, or 0 if it has not been run
    is_code: bool = True


def read_cells(filename: str, text: str) -> list[Cell]:
    try:
        stored = json.loads(text, strict=False)["cells"]
    except (ValueError, RecursionError, KeyError, TypeError) as error:
        raise Unreadable("is not a notebook, or is cut short. Save it again in Jupyter") from error
    if not isinstance(stored, list) or len(stored) > MAX_CELLS:
        raise Unreadable(f"does not hold a list of at most {MAX_CELLS:,} cells")
    cells = [
        _cell(f"{filename}, cell {number}", cell)
        for number, cell in enumerate(stored, 1)
        if isinstance(cell, dict)
    ]
    return within_limits(cells)


def within_limits(cells: list[Cell]) -> list[Cell]:
    if sum(len(cell.text) for cell in cells if cell.is_code) > MAX_CHARACTERS:
        raise Unreadable("holds more than 1 MB of code")
    if sum(_unindented(cell) for cell in cells if cell.is_code) > MAX_UNINDENTED:
        raise Unreadable(f"holds more than {MAX_UNINDENTED:,} unindented lines of code")
    return _with_prose_that_fits(cells)


def _unindented(cell: Cell) -> int:
    return len(_UNINDENTED.findall(textwrap.dedent(_CELL_MAGIC.sub("", cell.text))))


def _with_prose_that_fits(cells: list[Cell]) -> list[Cell]:
    """Prose is read only in case it is code, so too much of it is passed over, not refused."""
    kept, characters, lines = [], MAX_CHARACTERS, MAX_UNINDENTED
    for cell in cells:
        if not cell.is_code:
            if len(cell.text) > characters or _unindented(cell) > lines:
                continue
            characters, lines = characters - len(cell.text), lines - _unindented(cell)
        kept.append(cell)
    return kept


def _cell(label: str, stored: dict[str, Any]) -> Cell:
    source, count = stored.get("source"), stored.get("execution_count")
    parts = source if isinstance(source, list) else [source]
    text = plain_text("".join(part for part in parts if isinstance(part, str)))
    is_code = stored.get("cell_type", "code") == "code"
    return Cell(label, text, count if isinstance(count, int) else 0, is_code)


def plain_text(text: str) -> str:
    """Convert to Unix line endings, and remove the lone surrogates that JSON can hold."""
    return re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode()


def _parses(text: str) -> bool:
    try:
        return bool(parse(text))
    except COMPILE_ERRORS:
        return False


def as_python(text: str) -> str:
    """Remove the syntax that only IPython understands. Every line keeps its number."""
    if magic := _CELL_MAGIC.match(text):
        if magic[1] not in _PYTHON_CELL_MAGICS and not written_module(text):
            return ""
        text = "\n" * magic[0].count("\n") + text[magic.end() :]
    if text.lstrip("\n").startswith((" ", "\t")):
        text = textwrap.dedent(text)
    if not any(pattern.search(text) for pattern in (_NOT_PYTHON, _WRAPPER)) or _parses(text):
        return text
    text = _RUN.sub(r"from \1 import *", _WRAPPER.sub(r"\1", text))
    return _NOT_PYTHON.sub(r"\1pass", text)


def written_module(text: str) -> str | None:
    """Return the path of the Python file that a `%%writefile` cell makes."""
    magic = _CELL_MAGIC.match(text)
    if magic and magic[1] in ("writefile", "file") and magic[2].strip().endswith(".py"):
        path = PurePosixPath(magic[2].split()[-1])
        return path.name if path.is_absolute() or ".." in path.parts else str(path)
    return None
