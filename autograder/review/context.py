"""What every view of an assignment's desk needs from the current request."""

from typing import Any

import flask

from autograder.gradebook.desk_log import DEDUCTION
from autograder.gradebook.staff import ADJUSTMENT

from .desk import Desk
from .names import key_of
from .server import page

_MENU = [
    ("views.queue", "Queue", "q"),
    ("views.students", "Students", "s"),
    ("views.alike", "Alike faults", "a"),
    ("views.copies", "Copies", "o"),
    ("views.markers", "Markers", "w"),
]


def current_desk() -> Desk:
    desk: Desk = flask.g.desk
    return desk


def student_with(key: str) -> str:
    student = current_desk().names.by_key.get(key)
    return student or flask.abort(404, "That student is not in the class.")


def desk_page(template: str, **values: Any) -> bytes:
    desk = current_desk()
    return page(
        template,
        desk=desk,
        title=desk.run.snapshot.title,
        marker=desk.sheets.marker,
        menu=_MENU,
        names=desk.names,
        key_of=key_of,
        student_url=lambda student, **route: flask.url_for(
            "student.show", key=key_of(student), **route
        ),
        # A form names the files that its page showed, in case a later run has replaced them.
        form_url=lambda name: flask.url_for(f"forms.{name}", files=desk.run.files),
        deductions=list(desk.log.current(DEDUCTION)),
        deductible=_deductible(desk),
        **values,
    )


def _deductible(desk: Desk) -> list[str]:
    """List the items that a deduction can come off, the likeliest first."""
    questions = [item for item in desk.run.snapshot.items if "." not in item]
    return [*(line.name for line in desk.policy.rubric), ADJUSTMENT, *questions]
