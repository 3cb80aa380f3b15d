"""The desk of an assignment, put together from its views and its forms."""

import flask

from . import class_views, forms, student_view
from .desk import Desk
from .server import new_app


def assignment_app(desk: Desk) -> flask.Flask:
    app = new_app()

    @app.before_request
    def take_in_changes() -> None:
        flask.g.desk = desk
        if flask.request.blueprint:
            desk.refresh()

    for module in (class_views, student_view, forms):
        app.register_blueprint(module.routes)
    return app
