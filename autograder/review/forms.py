"""The desk's forms. Each saves its change at once, and returns to the page that it came from."""

import re
from typing import Any

import flask
from flask import request

from autograder.common.errors import UsageError
from autograder.gradebook.desk_log import ASSIGN

from . import changes, queue
from .context import current_desk, student_with
from .server import back
from .sheets import Cells, marker_name

routes = flask.Blueprint("forms", __name__)


@routes.before_request
def refuse_outdated_page() -> None:
    if request.args.get("files") != current_desk().run.files:
        raise UsageError(
            "Not saved: the class was graded again with other files. Reload this page."
        )


def _field(name: str) -> str:
    return request.form.get(name, "")


def _students() -> list[str]:
    if not (keys := request.form.getlist("student")):
        raise UsageError("Choose at least one student.")
    return list(map(student_with, keys))


def _line() -> Cells:
    number = request.form.get("line", type=int)
    return changes.source_line(current_desk(), _students()[0], _field("file"), number)


@routes.post("/points")
def points() -> Any:
    desk, given = current_desk(), request.form.get("given", _field("points"))
    given, reason = ("", "") if _field("remove") else (given, _field("comment"))
    desk.save(changes.set_points(desk, _students(), _field("item"), given, reason))
    return back()


@routes.post("/comment")
def comment() -> Any:
    desk, text = current_desk(), "" if _field("remove") else _field("comment")
    desk.save(changes.set_comment(desk, _students(), _field("id"), text, _line()))
    return back()


@routes.post("/deduction")
def deduction() -> Any:
    """Change a deduction or delete it. A new one is also given to the form's students."""
    desk, name = current_desk(), _field("id") or changes.new_id("deduction")
    if _field("remove"):
        desk.save([changes.delete_deduction(name)])
        return back()
    rows = [changes.define_deduction(name, _field("item"), _field("points"), _field("comment"))]
    if not _field("id"):
        rows += changes.apply_deduction(desk, _students(), name, _line())
    desk.save(rows)
    return back()


@routes.post("/apply")
def apply() -> Any:
    desk, name = current_desk(), _field("apply") or _field("undo")
    desk.save(changes.apply_deduction(desk, _students(), name, _line(), undo=not _field("apply")))
    return back()


@routes.post("/settle")
def settle() -> Any:
    desk, action, reason = current_desk(), _field("choice"), _field("comment")
    doubts = zip(_students(), request.form.getlist("doubt"), strict=False)
    desk.save(row for each in doubts for row in changes.settle(desk, *each, action, reason))
    return back()


@routes.post("/share")
def share() -> Any:
    desk = current_desk()
    typed = filter(str.strip, re.split(r"[,;\n]", _field("markers")))
    named = zip(request.form.getlist("section"), request.form.getlist("owner"), strict=False)
    chosen = {section: marker_name(owner) for section, owner in named if owner.strip()}
    if not (markers := list(dict.fromkeys(map(marker_name, typed)))):
        raise UsageError("Name at least one marker.")
    if _field("by") == "section":
        shares = queue.share_by_section(desk, markers, chosen)
    else:
        shares = queue.share_evenly(desk, markers)
    moved = sorted(shares.items() - queue.markers_of(desk).items())
    desk.save({"action": ASSIGN, "student": each, "item": marker} for each, marker in moved)
    return back()


@routes.post("/names")
def names() -> Any:
    current_desk().names.hidden = bool(_field("hide"))
    return back()
