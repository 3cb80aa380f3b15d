"""Reads the CSV files that staff keep, with errors that name the file and the row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.common.sheets import EmptySheet, read_sheet


@dataclass(frozen=True, slots=True)
class Row:
    path: Path
    line: int
    cells: dict[str, str]

    @property
    def place(self) -> str:
        return f"{self.path}, row {self.line}"

    @property
    def short_place(self) -> str:
        return f"{self.path.name}, row {self.line}"

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, problem: str) -> UsageError:
        return UsageError(f"{self.place}: {problem}.")

    def number(self, column: str) -> float | None:
        text = self[column].replace("−", "-")
        if text and not re.fullmatch(r"[-+]?(\d{1,6}([.,]\d*)?|[.,]\d+)([eE][-+]?0?\d)?", text):
            raise self.error(f"{column} must be a plain number, not {text!r}")
        return float(text.replace(",", ".")) if text else None


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The rows below the header that hold anything. Other columns are the staff's own."""
    try:
        headings, rows = read_sheet(path, lambda cell: cell.casefold() in (*required, *optional))
    except EmptySheet:
        return []
    header = [heading.casefold() for heading in headings]
    if not set(required) <= set(header):
        raise UsageError(f"{path} needs a header row that names the columns {', '.join(required)}.")
    _check_header(path, header, required, optional)
    return [
        Row(path, number, dict(zip(header, cells, strict=True))) for number, cells in rows.items()
    ]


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
