"""Tables, as spreadsheets and course platforms save them."""

import csv
import io
import itertools
import logging
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from autograder.portable.text import harmless
from problem_bank.decoding import decode

from .disk import write_whole
from .errors import UsageError

MAX_SHEET_BYTES = 50 * 2**20
MAX_ROWS = 200_000
MAX_CELLS = 20_000_000
MAX_TITLE_ROWS = 30

_SAVE_AGAIN = "Save it as CSV UTF-8 or .xlsx."
_INVISIBLE = re.compile("[\u200b\ufeff]")
# What comes along with a table copied from Markdown: a code fence, or the rule under the header.
_MARKDOWN = re.compile(r"(```|~~~)[`~\w]*|:?--+:?|:-:?|-:")

Table = dict[int, list[str]]  # the rows that hold anything, by their numbers


class EmptySheet(UsageError):
    """Nothing is written in it."""


def read_sheet(path: Path, known: Callable[[str], bool]) -> tuple[list[str], dict[int, list[str]]]:
    """Return the header, and each filled row under it by its number, all of one width.

    The header is the row with the most `known` headings, on any sheet and with any separator.
    """
    if path.stat().st_size > MAX_SHEET_BYTES:
        raise UsageError(f"{path} is larger than {MAX_SHEET_BYTES // 2**20} MB.")
    content = path.read_bytes()
    table = (_worksheet if content.startswith(b"PK") else _delimited)(path, content, known)
    if not table:
        raise EmptySheet(f"{path} is empty.")
    place = _header(table, known)[1]
    header, rows = table[place], {}
    _require_within_limits(path, len(table), len(table) * len(header))
    for number, row in table.items():
        if number <= place:
            continue
        if any(row[len(header) :]):
            raise UsageError(
                f"{path}, row {number} has more cells than the header. "
                "Put quotes around a cell that holds a comma."
            )
        if (cells := _padded(row, len(header))) != header:
            rows[number] = cells
    return header, rows


def _header(table: Table, known: Callable[[str], bool]) -> tuple[tuple[int, int], int]:
    """Return the score and the number of the row that looks most like a header."""
    top = itertools.islice(table.items(), MAX_TITLE_ROWS)
    rated = [((sum(map(known, row)), sum(map(bool, row))), number) for number, row in top]
    return max(rated, key=lambda pair: pair[0], default=((0, 0), 0))


def _delimited(path: Path, content: bytes, known: Callable[[str], bool]) -> Table:
    text, guess = decode(content)
    if "\0" in text:
        raise UsageError(f"{path} is not a table that Arad reads. {_SAVE_AGAIN}")
    if guess:
        logging.getLogger(__name__).warning(
            f"{path} does not say what its encoding is, so Arad guessed {guess}. "
            f"Letters outside English may be wrong. {_SAVE_AGAIN}"
        )
    lines = io.StringIO(text, newline="")
    top = list(itertools.islice(lines, MAX_TITLE_ROWS))

    def merit(separator: str) -> tuple[int, int]:
        return _header(_table(path, _records(path, top, separator, strict=False)), known)[0]

    return _table(path, _records(path, itertools.chain(top, lines), max(",;\t|", key=merit)))


def _records(
    path: Path, lines: Iterable[str], separator: str, *, strict: bool = True
) -> Iterator[list[str]]:
    number = 1
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            yield record
            number += 1
    except csv.Error as error:
        place = f"{path}, row {number}"
        raise UsageError(f"{place}: a quote is out of place or left open ({error}).") from error


def _worksheet(path: Path, content: bytes, known: Callable[[str], bool]) -> Table:
    import openpyxl

    tables = []
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MAX_SHEET_BYTES:
            raise UsageError(f"{path} unpacks to more than {MAX_SHEET_BYTES // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):
            book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # the size that it claims may leave rows out
                tables.append(_table(path, sheet.iter_rows(values_only=True)))
    except UsageError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise UsageError(f"{path} is not a valid workbook. Save it as CSV or .xlsx.") from error
    table = max(tables, key=lambda table: _header(table, known)[0], default={})
    if table:  # in a workbook, a column with no heading is not caused by a stray comma
        place = _header(table, known)[1]
        table[place] = _padded(table[place], max(map(len, table.values())))
    return table


def _table(path: Path, rows: Iterable[Sequence[object]]) -> Table:
    table: Table = {}
    cells = 0
    for number, row in enumerate(rows, 1):
        cells += len(row) or 1
        _require_within_limits(path, len(table), cells)
        texts = ["" if cell in (None, "") else _text(cell) for cell in row]
        if not all(map(_MARKDOWN.fullmatch, filter(None, texts))):
            table[number] = texts
    return table


def _require_within_limits(path: Path, rows: int, cells: int) -> None:
    if rows > MAX_ROWS:
        raise UsageError(f"{path} has more than {MAX_ROWS:,} rows.")
    if cells > MAX_CELLS:
        raise UsageError(f"{path} has more than {MAX_CELLS:,} cells.")


def _padded(row: list[str], width: int) -> list[str]:
    return row[:width] + [""] * (width - len(row))


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", str(cell))).strip()


def write_sheet(path: Path, rows: Iterable[Sequence[str]], *, quoted: bool = False) -> None:
    """Whole or not at all. No cell is left for a spreadsheet to run as a formula."""
    write_whole(path, csv_bytes((list(map(_as_text, row)) for row in rows), quoted=quoted))


def csv_bytes(rows: Iterable[Sequence[str]], *, quoted: bool = False) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue().encode(errors="replace")


def _as_text(cell: str) -> str:
    return cell if cell == "-" else as_spreadsheet_text(cell)  # a dash is Moodle's "never"


def as_spreadsheet_text(text: str) -> str:
    """Escape text that starts like a formula, which a spreadsheet would otherwise run."""
    return harmless("'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text)
