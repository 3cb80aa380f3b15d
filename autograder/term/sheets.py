"""Reads the CSV files that staff keep, with errors that name the file and the line."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from autograder.errors import UsageError

MAX_BYTES = 50 * 2**20
MAX_TITLE_LINES = 20


@dataclass(frozen=True, slots=True)
class Row:
    place: str  # the file and the line
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, problem: str) -> UsageError:
        return UsageError(f"{self.place}: {problem}.")

    def number(self, column: str) -> float | None:
        text = self[column].replace("−", "-")
        if text and not re.fullmatch(r"[-+]?(\d{1,6}([.,]\d*)?|[.,]\d+)([eE][-+]?0?\d)?", text):
            raise self.error(f"{column} must be a plain number, not {text!r}")
        return float(text.replace(",", ".")) if text else None


def _read_text(path: Path) -> str:
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path} is larger than {MAX_BYTES // 2**20} MB.")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error


def read_sheet(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Row]:
    """The rows below the header that hold anything. Other columns are the staff's own."""
    lines = list(io.StringIO(_read_text(path)))
    if not "".join(lines).strip():
        return
    start, delimiter, header = _find_header(path, lines, required)
    _check_header(path, header, required, optional)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    place = f"{path}, line {start + 1}"
    try:
        for cells in reader:
            row = Row(place, dict(zip(header, map(str.strip, cells), strict=False)))
            if "".join(cells[len(header) :]).strip():
                raise row.error(f"too many cells; put quotes around text that holds {delimiter!r}")
            if any(row.cells.values()) and list(map(_label, cells)) != header:
                yield row
            place = f"{path}, line {start + reader.line_num + 1}"
    except csv.Error as error:
        raise UsageError(f"{place}: a quotation mark is out of place ({error}).") from error


def _find_header(
    path: Path, lines: list[str], required: Sequence[str]
) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:MAX_TITLE_LINES], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            if set(required) <= set(header := list(map(_label, cells))) and len(header) > 1:
                return number, delimiter, header
    raise UsageError(f"{path} needs a header row that names the columns {', '.join(required)}.")


def _check_header(
    path: Path, header: list[str], required: Sequence[str], optional: Sequence[str]
) -> None:
    known = [*required, *optional]
    for column in known:
        if header.count(column) > 1:
            raise UsageError(f"{path} has two columns named {column}.")
        near = get_close_matches(column, [name for name in header if name not in known], 1, 0.8)
        if near and column not in header:
            raise UsageError(f"{path}: rename the column {near[0]!r} to {column}.")


def _label(cell: str) -> str:
    return cell.strip().casefold()
