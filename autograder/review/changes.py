"""What a marker can do, each as the rows that it adds to their sheet."""

import re
import secrets
from collections.abc import Iterable, Iterator

from autograder.common.errors import UsageError
from autograder.gradebook import desk_log
from autograder.gradebook.desk_log import UNDO
from autograder.gradebook.staff import ADJUSTMENT, TOTAL
from autograder.gradebook.staff_entries import quoted_line

from .desk import Desk
from .queue import tasks_of
from .sheets import Cells

MAX_COMMENT = 5000  # characters


def new_id(kind: str) -> str:
    """Make an ID that no other marker will make, and that a spreadsheet takes for text."""
    return f"{kind}-{secrets.token_hex(5)}"


def source_line(desk: Desk, student: str, file: str, line: int | None) -> Cells:
    """Describe a line of the student's code, or nothing if no file is named."""
    if not file:
        return {}
    lines = desk.run.code(student).get(file, "").split("\n")
    if not line or not any(lines) or not 1 <= line <= len(lines):
        raise UsageError("Not saved: that line is not in the student's files.")
    return {"file": file, "line": str(line), "code": quoted_line(lines[line - 1])}


def set_points(
    desk: Desk, students: Iterable[str], item: str, points: str, comment: str
) -> Iterator[Cells]:
    """Give points, or withdraw them if blank.

    Teammates get them too, except a total or adjustment.
    """
    if item not in desk.staff.maxima:
        raise UsageError(f"Not saved: there is no item {item!r}.")
    action = desk_log.POINTS if points.strip() or comment.strip() else UNDO + desk_log.POINTS
    cells = {"item": item, "points": points, "comment": _text(comment)}
    whom = students if item in (TOTAL, ADJUSTMENT) else _with_teams(desk, students)
    return _rows(desk, whom, action, cells)


def set_comment(
    desk: Desk, students: Iterable[str], name: str, text: str, line: Cells
) -> Iterator[Cells]:
    """Add a comment, or reword the one with this ID. Blank text withdraws it."""
    if not name and not text.strip():
        raise UsageError("Type a comment first.")
    action = desk_log.COMMENT if text.strip() else UNDO + desk_log.COMMENT
    cells = {"id": name or new_id("comment"), "comment": _text(text), **line}
    return _rows(desk, _with_teams(desk, students), action, cells)


def define_deduction(name: str, item: str, points: str, text: str) -> Cells:
    if not text.strip() or not points.strip():
        raise UsageError("A deduction needs its points, and a reason that the student will read.")
    cells = {"id": name, "item": item, "points": points, "comment": _text(text)}
    return {"action": desk_log.DEDUCTION, **cells}


def delete_deduction(name: str) -> Cells:
    return {"action": UNDO + desk_log.DEDUCTION, "id": name}


def apply_deduction(
    desk: Desk, students: Iterable[str], name: str, line: Cells, *, undo: bool = False
) -> Iterator[Cells]:
    action = UNDO * undo + desk_log.APPLY
    return _rows(desk, _with_teams(desk, students), action, {"id": name, **line})


def settle(desk: Desk, student: str, doubt: str, action: str, comment: str) -> Iterator[Cells]:
    """Release a held mark from one doubt, keep it held, or undo either."""
    if action.removeprefix(UNDO) not in (desk_log.RELEASE, desk_log.KEEP):
        raise UsageError(f"Not saved: there is no action {action!r}.")
    task = next((task for task in tasks_of(desk, student) if task.id == doubt), None)
    if task and action == desk_log.RELEASE and not task.hold.releasable:
        raise UsageError(f"This cannot be accepted as it is. {task.hold.remedy}")
    if task or action.startswith(UNDO):  # or else it has been settled meanwhile
        cells = {"id": doubt, "item": task.hold.title if task else "", "comment": _text(comment)}
        yield from _rows(desk, [student], action, cells)


def _with_teams(desk: Desk, students: Iterable[str]) -> Iterable[str]:
    return dict.fromkeys(member for student in students for member in desk.run.team(student))


def _rows(desk: Desk, students: Iterable[str], action: str, cells: Cells) -> Iterator[Cells]:
    for student in students:
        submission = desk.run.works[student].submission
        yield {"action": action, "student": student, "submission": submission, **cells}


def _text(comment: str) -> str:
    if len(comment) > MAX_COMMENT:
        raise UsageError(f"Not saved: a comment can have at most {MAX_COMMENT:,} characters.")
    return re.sub(r"\r\n?", "\n", comment)
