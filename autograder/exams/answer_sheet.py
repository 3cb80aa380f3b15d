"""Reads the rows of an answer sheet, as a spreadsheet saved it."""

import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.errors import UsageError
from autograder.platforms.roster import squashed
from autograder.sheets import read_sheet

_STUDENT = ("student", "studentid", "id", "studentnumber", "username", "email")
_NAME = ("name", "fullname", "studentname")
_PAPER = ("paper", "code", "papercode", "version")
_BOX = re.compile(r"(?:q|question)?[ _]?(\d{1,3})[ .(_]*([a-z]{1,2})\)?(?:[ ._]*(\d{1,3}))?")


@dataclass(frozen=True)
class Row:
    where: str  # the file and the row, for messages
    student: str
    name: str
    paper: str
    answers: dict[str, str]  # by the box's label, such as 3a.2

    @property
    def is_blank(self) -> bool:
        return not any(self.answers.values())


def read_rows(path: Path) -> list[Row]:
    header, rows = read_sheet(path, _is_heading)
    boxes = {place: box for place, heading in enumerate(header) if (box := _box(heading))}
    student, name, paper = (_place(header, role) for role in (_STUDENT, _NAME, _PAPER))
    if student is None or not boxes:
        raise UsageError(
            f"{path} needs the header that `arad exam` wrote: Student, Paper, Q1a and so on."
        )
    labels = list(boxes.values())
    if twice := next((box for box in labels if labels.count(box) > 1), None):
        raise UsageError(f"{path} has two columns for Q{twice}.")
    for (number, place), text in _as_typed(path, header).items():
        if number in rows and place in boxes:
            worked_out = text.startswith("=") and rows[number][place][:1] not in ("", "#")
            rows[number][place] = rows[number][place] if worked_out else text

    def cell(cells: list[str], place: int | None) -> str:
        # An apostrophe is how a spreadsheet is told that what follows is text.
        return "" if place is None else cells[place].removeprefix("'").strip()

    return [
        Row(
            f"{path.name}, row {number}",
            cell(cells, student),
            cell(cells, name),
            cell(cells, paper),
            {box: cell(cells, place) for place, box in boxes.items()},
        )
        for number, cells in rows.items()
    ]


def _box(heading: str) -> str | None:
    match = _BOX.fullmatch(heading.lower())
    return match and f"{int(match[1])}{match[2]}" + (f".{int(match[3])}" if match[3] else "")


def _is_heading(cell: str) -> bool:
    return bool(_box(cell)) or squashed(cell) in (*_STUDENT, *_NAME, *_PAPER)


def _place(header: list[str], headings: tuple[str, ...]) -> int | None:
    found = list(map(squashed, header))
    return next((found.index(heading) for heading in headings if heading in found), None)


def _as_typed(path: Path, header: list[str]) -> dict[tuple[int, int], str]:
    """By row and column, the cells of a workbook whose value is not what was typed into them."""
    import openpyxl

    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        if file.read(2) != b"PK":
            return {}
        typed = []
        for sheet in openpyxl.load_workbook(file, read_only=True).worksheets:
            cells = [cell for row in sheet.iter_rows() for cell in row if cell.value is not None]
            if set(header) - {""} <= {str(cell.value).strip() for cell in cells}:
                typed.append({(c.row, c.column - 1): text for c in cells if (text := _typed(c))})
                if len(typed) > 1:
                    raise UsageError(f"{path} has answers on two sheets. Save each as a file.")
    return typed[0] if typed else {}


def _typed(cell: Any) -> str:
    if cell.data_type == "f":  # typing -inf, or =1/3, makes a formula
        return str(cell.value)
    if cell.data_type == "n" and "%" in cell.number_format:
        return f"{cell.value * 100:.12g}%"
    return ""
