"""Tables, as spreadsheets and course platforms save them."""

import csv
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from autograder.errors import UsageError
from autograder.portable.text import harmless

MAX_SHEET_BYTES = 50 * 2**20
MAX_ROWS = 200_000
MAX_TITLE_ROWS = 30

Table = list[list[str]]


class EmptySheet(UsageError):
    """Nothing is written in it."""


def read_sheet(path: Path, known: Callable[[str], bool]) -> tuple[list[str], dict[int, list[str]]]:
    """The header, and each filled row under it by its number, all of one width.

    The header is the row with the most `known` headings, on any sheet and with any separator.
    """
    if path.stat().st_size > MAX_SHEET_BYTES:
        raise UsageError(f"{path} is larger than {MAX_SHEET_BYTES // 2**20} MB.")
    content = path.read_bytes()
    if content.startswith(b"PK"):
        table = max(_worksheets(path, content), key=lambda t: _header(t, known)[0], default=[])
    else:
        table = _delimited(path, content, known)
    if len(table) > MAX_ROWS:
        raise UsageError(f"{path} has more than {MAX_ROWS:,} rows.")
    if not any(map(any, table)):
        raise EmptySheet(f"{path} is empty.")
    place = _header(table, known)[1]
    header, rows = table[place], {}
    for number, row in enumerate(table[place + 1 :], place + 2):
        if any(row[len(header) :]):
            raise UsageError(
                f"{path}, row {number} has more cells than the header. "
                "Put quotes round a cell that holds a comma."
            )
        if any(row) and row != header:
            rows[number] = (row + [""] * len(header))[: len(header)]
    return header, rows


def _header(table: Table, known: Callable[[str], bool]) -> tuple[tuple[int, int], int]:
    """How much the likeliest row looks like a header, and its place."""
    merits = [(sum(map(known, row)), sum(map(bool, row))) for row in table[:MAX_TITLE_ROWS]]
    return (max(merits), merits.index(max(merits))) if merits else ((0, 0), 0)


def _delimited(path: Path, content: bytes, known: Callable[[str], bool]) -> Table:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if text is None or "\0" in text:
        raise UsageError(f"{path} is not a table that Arad reads. Save it as CSV UTF-8 or .xlsx.")
    lines = io.StringIO(text, newline="").readlines()

    def merit(separator: str) -> tuple[int, int]:
        top = csv.reader(lines[:MAX_TITLE_ROWS], delimiter=separator, skipinitialspace=True)
        return _header(_tidy(top), known)[0]

    rows: list[list[str]] = []
    try:
        separator = max(",;\t|", key=merit)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        rows.extend(itertools.islice(reader, MAX_ROWS + 1))
    except csv.Error as error:
        place = f"{path}, row {len(rows) + 1}"
        raise UsageError(f"{place}: a quote is out of place or left open ({error}).") from error
    return _tidy(rows)


def _worksheets(path: Path, content: bytes) -> list[Table]:
    import openpyxl

    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MAX_SHEET_BYTES:
            raise UsageError(f"{path} unpacks to more than {MAX_SHEET_BYTES // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return [_tidy(sheet.iter_rows(values_only=True)) for sheet in book.worksheets]
    except UsageError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise UsageError(f"{path} is not a sound workbook. Save it as CSV or .xlsx.") from error


def _tidy(rows: Iterable[Sequence[object]]) -> Table:
    return [list(map(_text, row)) for row in itertools.islice(rows, MAX_ROWS + 1)]


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = unicodedata.normalize("NFC", "" if cell is None else str(cell))
    return re.sub("[\u200b\ufeff]", "", text).strip()


def write_sheet(path: Path, rows: Iterable[Sequence[str]], *, quoted: bool = False) -> None:
    """Whole or not at all. No cell is left for a spreadsheet to run as a formula."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}")
    with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL)
        writer.writerows(map(_as_text, row) for row in rows)
    draft.replace(path)


def _as_text(cell: str) -> str:
    return cell if cell == "-" else as_spreadsheet_text(cell)  # a dash is Moodle's "never"


def as_spreadsheet_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return harmless("'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text)
