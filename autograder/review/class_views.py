"""The pages about the whole class: the queue, the students, alike faults, copies and markers."""

import re
from collections.abc import Iterator
from typing import Any

import flask
from flask import request

from autograder.gradebook.pages.report import Group
from autograder.similarity import leads

from . import queue as queues
from .context import current_desk, desk_page
from .desk import Desk
from .names import key_of
from .student_view import located_lines

MAX_EXCERPTS = 30  # on the page of one group
MAX_PAIRS = 20  # listed for one group of copies

routes = flask.Blueprint("views", __name__)


@routes.get("/")
def queue() -> Any:
    desk, everyone = current_desk(), "all" in request.args
    students = queues.share_of(desk, everyone=everyone)
    groups = queues.queue(desk, students)
    waiting = {task.student for tasks in groups.values() for task in tasks}
    return desk_page(
        "queue.html",
        groups=groups,
        waiting=[student for student in students if student in waiting],
        progress=queues.progress(desk),
        route={"all": 1} if everyone else {},
        unpublished=sum(_has_moved(desk, student) for student in desk.run.works),
    )


def _has_moved(desk: Desk, student: str) -> bool:
    grade, published = desk.grade(student), desk.run.works[student].published
    return (grade.status, grade.score) != (published.status, published.score)


@routes.get("/students")
def students() -> Any:
    return desk_page("students.html", markers=queues.markers_of(current_desk()))


@routes.get("/alike")
def alike() -> Any:
    return desk_page("alike.html")


@routes.get("/alike/<int:number>")
def alike_group(number: int) -> Any:
    desk = current_desk()
    group = next((each for each in desk.alike if each.number == number), None) or flask.abort(404)
    members = {row.summary.student for row in group.rows}
    ordered = [student for student in desk.names.order if student in members]
    excerpts = {
        student: list(_excerpts(desk, student, group)) for student in ordered[:MAX_EXCERPTS]
    }
    return desk_page("alike_group.html", group=group, members=ordered, excerpts=excerpts)


def _excerpts(desk: Desk, student: str, group: Group) -> Iterator[dict[str, Any]]:
    """Yield each file that defines one of the group's questions, with that function's lines."""
    located = located_lines(desk.run.works[student].automatic, *group.questions)
    starts = tuple(f"def {question}(" for question in group.questions)
    for name, text in desk.run.code(student).items():
        marked = list(located.get(name, ()))
        shown, inside = list(marked), False
        for number, line in enumerate(text.split("\n"), 1):
            inside = line.startswith(starts) if re.match(r"[^\s#)]", line) else inside
            shown += [number] if inside and line.strip() else []
        if shown:
            yield {"name": name, "text": text, "marked": marked, "around": shown[:200]}


@routes.get("/copies")
def copies() -> Any:
    out = current_desk().out
    groups = leads.read_groups(out)
    listed = {pair for group in groups for pair in group.pairs}
    others = [pair for pair in leads.read_pairs(out) if pair not in listed]
    return desk_page("copies.html", groups=groups, others=others[:MAX_PAIRS], most=MAX_PAIRS)


@routes.get("/copies/<one>/<other>")
def pair(one: str, other: str) -> Any:
    out = current_desk().out
    pairs = leads.read_pairs(out)
    places = (
        n for n, p in enumerate(pairs) if (key_of(p.student), key_of(p.other)) == (one, other)
    )
    if (place := next(places, None)) is None:
        flask.abort(404, "That pair is no longer listed.")
    found = pairs[place]
    return desk_page(
        "pair.html",
        pair=found,
        comparison=leads.compare(out, found.student, found.other),
        previous=pairs[:place][-1:],
        following=pairs[place + 1 : place + 2],
    )


@routes.get("/markers")
def markers() -> Any:
    desk = current_desk()
    sections = dict(sorted(queues.sections(desk).items()))
    return desk_page("markers.html", progress=queues.progress(desk), sections=sections)
