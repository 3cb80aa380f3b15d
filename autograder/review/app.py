"""The desk of an assignment, put together from its views and its forms."""

import flask

from . import class_views, forms, student_view
from .desk import Desk
from .server import new_app


def assignment_app(desk: Desk) -> flask.Flask:
    return new_app(desk, class_views.routes, student_view.routes, forms.routes)
