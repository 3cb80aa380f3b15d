"""Reads the rows of an answer sheet, as a spreadsheet saved it."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.common.errors import UsageError
from autograder.common.sheets import MAX_TITLE_ROWS, read_sheet
from autograder.intake.platforms.roster import squashed
from problem_bank.decoding import decode

from .cells import PLAIN_FORMULA
from .score_columns import is_score_heading, score_columns

_STUDENT = ("student", "studentid", "id", "sid", "studentnumber", "username", "email")
_NAME = ("name", "fullname", "studentname")
_PAPER = ("paper", "code", "papercode", "version")
_SUMMARIES = ("total", "sum", "average", "mean", "median", "maximum", "pointspossible")  # of marks
_BOX = re.compile(r"(?:q|question)?[ _]?(\d{1,3})[ .(_]*([a-z]{1,2})\)?(?:[ ._]*(\d{1,3}))?")


@dataclass(frozen=True)
class Row:
    where: str  # the file and the row, for messages
    student: str
    name: str
    paper: str
    answers: dict[str, str]  # by the box's label, such as 3a.2
    in_unicode: bool  # whether the file is known to keep any character, such as ∞
    marks: dict[int, str]  # for whole questions, by their numbers
    email: str  # by which the student may be known, if not by this ID
    waiting: dict[str, str] | None = None  # in a scanned row, why a box has still to be read

    @property
    def is_blank(self) -> bool:
        return not (any(self.answers.values()) or any(self.marks.values()) or self.waiting)

    @property
    def may_have_lost_infinity(self) -> bool:
        """Return whether an 8 in this row may have been ∞, which Windows's older CSV saves as 8.

        A marker who types `inf` elsewhere in the row is assumed not to type ∞.
        """
        return not (self.in_unicode or any("inf" in text.lower() for text in self.answers.values()))


def read_rows(path: Path, points: Sequence[float]) -> list[Row]:
    """Read the rows of a sheet. `points` lists what each of the exam's questions is worth."""
    header, rows = read_sheet(path, _is_heading)
    boxes = {place: box for place, heading in enumerate(header) if (box := _box(heading))}
    student, name, paper = (_place(header, role) for role in (_STUDENT, _NAME, _PAPER))
    email, first, last = (_place(header, (role,)) for role in ("email", "firstname", "lastname"))
    scores = score_columns(path, header, points)
    if student is None or not (boxes or scores):
        raise UsageError(
            f"{path} needs the header that `arad exam` wrote: Student, Paper, and then Q1a and so "
            "on for answers, or Q1 and so on for marks."
        )
    for label, columns in Counter(boxes.values()).items():
        if columns > 1:
            raise UsageError(f"{path} has two columns for Q{label}.")
    read = {*boxes, *(place for places in scores.values() for place in places)}
    for (number, place), typed in _as_typed(path).items():
        if number in rows and place in read and not _is_worked_out(typed, rows[number][place]):
            rows[number][place] = typed

    def cell(cells: list[str], place: int | None) -> str:
        # An apostrophe is how a spreadsheet is told that what follows is text.
        return "" if place is None else cells[place].removeprefix("'").strip()

    in_unicode = _is_unicode(path.read_bytes())
    return [
        Row(
            f"{path.name}, row {number}",
            cell(cells, student) or cell(cells, email),
            cell(cells, name) or f"{cell(cells, first)} {cell(cells, last)}".strip(),
            cell(cells, paper),
            {box: cell(cells, place) for place, box in boxes.items()},
            in_unicode,
            {n: _sum([cell(cells, place) for place in places]) for n, places in scores.items()},
            cell(cells, email),
        )
        for number, cells in rows.items()
        if cell(cells, paper) or squashed(cell(cells, student)) not in _SUMMARIES
    ]


def _sum(terms: list[str]) -> str:
    """Join the marks for a question's parts with `+`. A missing one becomes `?`, and not 0."""
    return "+".join(term or "?" for term in terms) if any(terms) else ""


def _is_unicode(content: bytes) -> bool:
    """True of a workbook, UTF-16 and UTF-8. Plain ASCII could have been saved in any encoding."""
    return content.startswith(b"PK") or not (content.isascii() or decode(content).guess)


def _box(heading: str) -> str | None:
    match = _BOX.fullmatch(heading.lower())
    return match and f"{int(match[1])}{match[2]}" + (f".{int(match[3])}" if match[3] else "")


def _is_heading(cell: str) -> bool:
    return _is_question(cell) or squashed(cell) in (*_STUDENT, *_NAME, *_PAPER)


def _is_question(heading: str) -> bool:
    return bool(_box(heading)) or is_score_heading(heading)


def _place(header: list[str], headings: tuple[str, ...]) -> int | None:
    found = list(map(squashed, header))
    return next((found.index(heading) for heading in headings if heading in found), None)


def _is_worked_out(typed: str, shown: str) -> bool:
    """Return whether a cell's formula takes its answer from other cells, and shows a value."""
    fetches = typed.startswith("=") and not PLAIN_FORMULA.fullmatch(typed)
    return fetches and shown[:1] not in ("", "#")


def _as_typed(path: Path) -> dict[tuple[int, int], str]:
    """Return what was typed into each cell that the workbook changed, by row and column."""
    content = path.read_bytes()
    if not content.startswith(b"PK"):
        return {}
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # as in `sheets`: the size that it claims may be wrong
            sheets = [sheet for sheet in book.worksheets if _has_header(sheet)]
            cells: Iterator[Any] = (c for sheet in sheets for row in sheet.rows for c in row)
            typed = {(c.row, c.column - 1): text for c in cells if (text := _typed(c))}
    except Exception as error:  # openpyxl has no one error for a damaged formula or style
        raise UsageError(f"{path} is a damaged workbook. Open it and save it again.") from error
    if len(sheets) > 1:
        raise UsageError(f"{path} has answers on two sheets. Save each as a file.")
    return typed


def _has_header(sheet: Any) -> bool:
    """Return whether a worksheet has a column of students and at least one for a question."""
    rows = sheet.iter_rows(max_row=MAX_TITLE_ROWS, values_only=True)
    texts = ([cell.strip() for cell in row if isinstance(cell, str)] for row in rows)
    return any(_place(row, _STUDENT) is not None and any(map(_is_question, row)) for row in texts)


def _typed(cell: Any) -> str:
    if cell.data_type == "f":  # typing -inf, or =1/3, makes a formula
        return str(cell.value)
    if cell.data_type == "n" and cell.value is not None and "%" in cell.number_format:
        return f"{cell.value * 100:.12g}%"
    return ""
