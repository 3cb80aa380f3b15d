"""The page on which one student's work is marked."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import flask
from flask import request

from autograder.gradebook.desk_log import APPLY
from autograder.gradebook.grades import Grade
from autograder.portable.results import Result

from . import queue
from .context import current_desk, desk_page, student_with
from .desk import Desk

MAX_LINES = 5000  # of one file; the rest is shown only where there is something to say

routes = flask.Blueprint("student", __name__)


@routes.get("/students/<key>")
def show(key: str) -> Any:
    desk, student = current_desk(), student_with(key)
    grade, code = desk.explained_grade(student), desk.run.code(student)
    route = {name: request.args[name] for name in ("task", "group", "all") if name in request.args}
    previous, following = _neighbours(desk, student, route)
    tested = list(zip(grade.automatic.questions, grade.result.questions, strict=False))
    full_marks = [now for was, now in tested if was.score == now.score == now.max_score]
    return desk_page(
        "student.html",
        student=student,
        known=desk.run.works[student].student,
        team=desk.run.team(student),
        grade=grade,
        code=code,
        full_marks=full_marks,
        to_look_at=[now for _, now in tested if now not in full_marks],
        located=located_lines(grade.automatic),
        remarks=grade.remarks_beside(code),
        tasks=queue.tasks_of(desk, student),
        to_mark=_items_to_mark(desk, student, grade),
        uses=Counter(row["id"] for row in desk.log.current(APPLY)),
        route=route,
        previous=previous,
        following=following,
        max_lines=MAX_LINES,
    )


def _neighbours(desk: Desk, student: str, route: dict[str, str]) -> tuple[str | None, str | None]:
    """Find the students before and after, in the list that the marker came from.

    In the queue, the next is the next who still waits, going round to the start.
    """
    students = queue.share_of(desk, everyone="all" in route or "task" not in route)
    if "group" in route:
        group = desk.run.alike_group(route["group"])
        students = [each for each in students if group and each in group.students]
    place = students.index(student) if student in students else 0
    before, after = students[:place], [each for each in students[place:] if each != student]
    if "task" not in route:
        return next(reversed(before), None), next(iter(after), None)

    def waits(each: str) -> bool:
        return bool(queue.waiting_tasks(desk, each, route["task"]))

    visited = (each for each in reversed(before) if waits(each) or desk.entries(each).decisions)
    return next(visited, None), next(filter(waits, after + before), None)


def _items_to_mark(desk: Desk, student: str, grade: Grade) -> list[str]:
    """List the items that only a person can mark, whether or not one has."""
    if grade.result.status != "graded":
        return desk.entries(student).disputed
    unread = [
        f"{question.name}.{line.name}"
        for question in grade.automatic.questions
        for line in question.lines
        if line.status == "unread"
    ]
    own = [line.name for line in desk.policy.rubric]
    return list(dict.fromkeys([*unread, *own, *desk.entries(student).disputed]))


def located_lines(result: Result, *only: str) -> dict[str, dict[int, list[str]]]:
    """Say what the tests found at each line, by file: in all questions, or in `only` these."""
    found: dict[str, dict[int, list[str]]] = defaultdict(dict)
    for question, file, line, text in dict.fromkeys(_findings(result)):
        if question in only or not only:
            found[file].setdefault(line, []).append(f"`{question}`: {text}")
    return dict(found)


def _findings(result: Result) -> Iterator[tuple[str, str, int, str]]:
    for question in result.questions:
        if fault := question.fault:
            for rank, place in enumerate(fault.places):
                text = "This line is also suspect." if rank else fault.explanation
                yield question.name, place.file, place.line, text
        for line in question.lines:
            if line.counterexample and line.counterexample.traceback:
                frame = line.counterexample.traceback[-1]
                yield question.name, frame.file, frame.line, line.counterexample.message
