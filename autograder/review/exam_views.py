"""The desk of a scanned exam."""

from collections.abc import Sequence
from typing import Any

import flask

from autograder.common.errors import UsageError
from autograder.exams.scanning.bundles import BLANK
from autograder.exams.scanning.pictures import cut_out, whole_page
from autograder.exams.scanning.store import SET_ASIDE
from problem_bank.page import blocks_html, html_for
from problem_bank.text import key_text

from .exam_desk import ExamDesk
from .server import new_app, page

MAX_SHOWN = 12  # whole pages at once
_MENU = [("exam.boxes", "Boxes", "b"), ("exam.pages", "Pages", "p")]

routes = flask.Blueprint("exam", __name__)


def exam_app(desk: ExamDesk) -> flask.Flask:
    return new_app(desk, routes)


@routes.get("/")
def boxes() -> bytes:
    return _page("exam_boxes.html", progress=list(_desk().progress()))


@routes.get("/box/<label>")
def box(label: str) -> Any:
    """Show one student's box: the one that is asked for, or else the first that waits."""
    desk, query = _desk(), flask.request.args
    students, waiting = desk.students_with(label), desk.waiting(label)
    if not students:
        flask.abort(404, "No scanned script has that box.")
    student = _student_with(query["script"], label) if "script" in query else None
    student = student or next(iter(waiting), None)
    last = _student_with(query["last"], label) if "last" in query else None
    later = desk.labels[desk.labels.index(label) + 1 :] + desk.labels
    return _page(
        "exam_box.html",
        label=label,
        blank=BLANK,
        student=student,
        answer=student and desk.answer(student, label),
        last=last and desk.answer(last, label),
        neighbours=_neighbours(students, student) if student else (None, None),
        counts={"students": len(students), "done": len(students) - len(waiting)},
        next_label=next((other for other in later if other != label and desk.waiting(other)), None),
    )


@routes.get("/box/<label>/all")
def whole_class(label: str) -> bytes:
    desk = _desk()
    scripts = [desk.placed.scripts[student] for student in desk.students_with(label)]
    return _page("exam_class.html", label=label, scripts=scripts)


@routes.post("/box/<label>")
def enter(label: str) -> Any:
    desk, form = _desk(), flask.request.form
    student = _student_with(form["script"], label)
    desk.enter(student, label, form.get("quick") or form["text"].strip())
    students, waiting = desk.students_with(label), desk.waiting(label)
    # Markers who start at different students then keep out of each other's way.
    after = (other for other in students[students.index(student) + 1 :] if other in waiting)
    script = next((desk.placed.scripts[other].key for other in after), None)
    return flask.redirect(
        flask.url_for(".box", label=label, script=script, last=form["script"]), 303
    )


@routes.get("/pages")
def pages() -> bytes:
    return _page("exam_pages.html", most=MAX_SHOWN)


@routes.get("/script/<key>")
def script(key: str) -> bytes:
    student = _student_with(key)
    return _page("exam_script.html", student=student, bundle=_desk().placed.scripts[student])


@routes.post("/pages")
def assign() -> Any:
    desk, form = _desk(), flask.request.form
    chosen = form.getlist("page")
    if not all(map(desk.store.has, chosen)):
        flask.abort(404, "That page is not among the scans.")
    desk.assign(chosen, SET_ASIDE if "aside" in form else form.get("student", "").strip())
    return flask.redirect(flask.url_for(".pages"), 303)


def _desk() -> ExamDesk:
    desk: ExamDesk = flask.g.desk
    return desk


def _student_with(key: str, label: str = "") -> str:
    """Find the student whose script has the page `key`.

    Forms name a page and not a student, so that a corrected ID cannot misdirect an entry.
    """
    for student, bundle in _desk().placed.scripts.items():
        if any(page.id == key for page in bundle.pages) and label in ("", *bundle.printed.boxes):
            return student
    raise UsageError("That script no longer has a student. See the list of pages.")


def _neighbours(students: Sequence[str], student: str) -> tuple[str, str]:
    place = students.index(student)
    return students[place - 1], students[(place + 1) % len(students)]


def _page(template: str, **values: Any) -> bytes:
    desk = _desk()
    return page(
        template,
        desk=desk,
        placed=desk.placed,
        title=desk.record.heading.title,
        marker=desk.marker,
        menu=_MENU,
        cut_out=lambda bundle, label: cut_out(desk.store, bundle, label),
        whole_page=lambda scanned: whole_page(desk.store, scanned),
        blocks_html=blocks_html,
        html_for=html_for,
        key_text=key_text,
        **values,
    )
