"""The spreadsheets into which students' answers, or their marks, are typed."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.common.sheets import write_sheet
from autograder.portable.text import harmless

from .answer_sheet import read_rows
from .stored import Record

SHEETS = ("answers.xlsx", "answers.csv", "scores.csv")
WHO = ("Student", "Name", "Paper")
TEXT = "@"  # the number format that keeps 1/2 from becoming a date


@cache
def box_order(label: str) -> tuple[int, int, str, int]:
    number, part, place = re.split(r"([a-z]+)\.?", label)
    return int(number), len(part), part, int(place or 0)


def question_of(label: str) -> int:
    return box_order(label)[0]


def all_boxes(record: Record) -> list[str]:
    """List every box that any paper has, since a table's size can differ between papers."""
    return sorted({box for paper in record.papers for box in paper.boxes}, key=box_order)


def write_blank_sheets(folder: Path, record: Record) -> None:
    boxes = all_boxes(record)
    header = [*WHO, *(f"Q{box}" for box in boxes)]
    named = [paper for paper in record.papers if paper.seat.student]
    rows = [[paper.seat.student, paper.seat.name, paper.code] for paper in named]
    write_sheet(folder / "answers.csv", [header, *(row + [""] * len(boxes) for row in rows)])
    questions = [f"Q{number}" for number in range(1, len(record.slots) + 1)]
    unmarked = (row + [""] * len(questions) for row in rows)
    write_sheet(folder / "scores.csv", [[*WHO, *questions], *unmarked])
    _write_workbook(folder / "answers.xlsx", record, header, rows)


def is_filled_in(path: Path, record: Record) -> bool:
    """Whether the sheet written for `record` has been typed in, or might have been."""
    try:
        rows = read_rows(path, [slot.points for slot in record.slots]) if path.exists() else []
    except UsageError:
        return True
    had_students = any(paper.seat.student for paper in record.papers)
    return any(not row.is_blank or (row.student and not had_students) for row in rows)


def _write_workbook(path: Path, record: Record, header: list[str], rows: list[list[str]]) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Answers", "D2"
    for number, texts in enumerate([header, *rows], 1):
        for place, text in enumerate(texts, 1):
            cell = sheet.cell(number, place, harmless(text))
            cell.data_type, cell.number_format = "s", TEXT
    for place in range(1, len(header) + 1):
        column = sheet.column_dimensions[get_column_letter(place)]
        column.number_format, column.width = TEXT, 20 if place <= len(WHO) else 11
        sheet.cell(1, place).font = Font(bold=True)
    boxes = list(enumerate(all_boxes(record), len(WHO) + 1))
    for number, columns in groupby(boxes, lambda box: box_order(box[1])[0]):
        for place, _ in columns:
            sheet.cell(1, place).fill = PatternFill("solid", "DDE8F5" if number % 2 else "FFF2CC")
    unused = PatternFill("solid", "BBBBBB")
    for number, paper in enumerate(record.papers if rows else (), 2):
        own = set(paper.boxes)
        for place in (place for place, box in boxes if box not in own):
            sheet.cell(number, place).fill = unused
    book.save(path)
