"""The pages about the whole class: the queue, the students, alike faults, copies and markers."""

import re
from collections.abc import Iterator
from typing import Any

import flask
from flask import request

from autograder.similarity import leads

from . import queue as queues
from .context import current_desk, desk_page
from .desk import Desk
from .names import key_of
from .student_view import located_lines

MAX_EXCERPTS = 30  # on the page of one group
MAX_EXCERPT_LINES = 200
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
    )


@routes.get("/students")
def students() -> Any:
    return desk_page("students.html", markers=queues.markers_of(current_desk()))


@routes.get("/alike")
def alike() -> Any:
    return desk_page("alike.html")


@routes.get("/alike/<key>")
def alike_group(key: str) -> Any:
    desk = current_desk()
    group = desk.run.alike_group(key) or flask.abort(404, "That group is no longer listed.")
    members = [student for student in desk.names.order if student in group.students]
    excerpts = {each: _excerpts(desk, each, group.question) for each in members[:MAX_EXCERPTS]}
    return desk_page("alike_group.html", group=group, members=members, excerpts=excerpts)


def _excerpts(desk: Desk, student: str, question: str) -> Iterator[dict[str, Any]]:
    """Yield each file that answers a question, with the lines that the tests point to.

    Where they point to none, the question's whole function or class is shown.
    """
    located = located_lines(desk.run.result(student), question)
    for name, text in desk.run.code(student).items():
        marked = list(located.get(name, ()))
        if around := marked if located else _definition(text, question):
            yield {"name": name, "text": text, "marked": marked, "around": around}


def _definition(text: str, name: str) -> range:
    """Find the lines of a top-level definition, in code that need not parse."""
    found = re.search(rf"^(def|class) +{re.escape(name)}\b.*(\n([ \t#)].*)?$)*", text, re.MULTILINE)
    if not found:
        return range(0)
    first = text.count("\n", 0, found.start()) + 1
    return range(first, first + min(found[0].rstrip().count("\n") + 1, MAX_EXCERPT_LINES))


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
