"""What every desk shares, whatever it marks: its pages' frame, and who may reach it."""

import logging
import secrets
import threading
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

import flask
import waitress.server
from werkzeug.exceptions import Forbidden

from autograder.common.errors import UsageError
from autograder.gradebook.pages.rendering import environment_with, page_bytes
from problem_bank.figures.player_assets import SCRIPT, STYLE

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 2**20

_HEADERS = {
    # No script runs but the desk's own files, and a page can reach nothing but the desk.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_templates = environment_with("autograder.review")


def new_app(desk: Any, *blueprints: flask.Blueprint) -> flask.Flask:
    """Make a desk's application. A `UsageError` in a view is shown to the marker."""
    app = flask.Flask(__package__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    for kind in (UsageError, OSError):
        app.register_error_handler(kind, _explain)
    for blueprint in blueprints:
        app.register_blueprint(blueprint)

    @app.before_request
    def take_in_changes() -> None:
        flask.g.desk = desk
        if flask.request.blueprint:
            desk.refresh()

    @app.get("/search.js")
    def search_script() -> flask.Response:
        return flask.Response(page("search.js"), mimetype="text/javascript")

    @app.get("/player.js")
    def player_script() -> flask.Response:
        return flask.Response(SCRIPT, mimetype="text/javascript")

    @app.after_request
    def protect(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    return app


def page(template: str, **values: Any) -> bytes:
    values |= {"url_for": flask.url_for, "request": flask.request}
    html = _templates.get_template(template).render(values)
    return page_bytes(html, f"<style>{STYLE}</style>")  # the script is a file here


def _explain(error: Exception) -> tuple[bytes, int]:
    return page("problem.html", problem=str(error)), 409


class Guard:
    """Serves an application under a secret path, to this machine's browser, one request at a time.

    The token is in the path and not in a cookie, since a browser sends its cookies for 127.0.0.1
    to every port, and so to any other program that listens there.
    """

    def __init__(self, app: flask.Flask) -> None:
        self.app = app
        self.token = secrets.token_urlsafe(24)
        self._lock = threading.Lock()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        token, _, path = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if not _is_local(environ):
            return Forbidden("The desk answers only its own pages.")(environ, start)
        if not secrets.compare_digest(token.encode(), self.token.encode()):
            return Forbidden("Open the address that `arad review` printed.")(environ, start)
        with self._lock:
            return self.app(environ | {"SCRIPT_NAME": f"/{token}", "PATH_INFO": f"/{path}"}, start)


def _is_local(environ: WSGIEnvironment) -> bool:
    """Return whether a request comes from the desk's own pages.

    Another site may point its own host name at this machine, or make the browser send a form.
    """
    host, origin = environ.get("HTTP_HOST", ""), environ.get("HTTP_ORIGIN")
    if host.partition(":")[0] not in (LOOPBACK, "localhost"):
        return False
    return origin == f"http://{host}" if origin else environ["REQUEST_METHOD"] in ("GET", "HEAD")


def listen(app: flask.Flask, port: int = 0) -> tuple[Any, str]:
    """Return a server that is ready to `run`, and the address to open."""
    guard = Guard(app)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server: Any = waitress.server.create_server(
            guard, host=LOOPBACK, port=port, max_request_body_size=MAX_REQUEST_BYTES
        )
    except OSError as error:
        raise UsageError(f"Port {port} cannot be used: {error.strerror}.") from error
    return server, f"http://{LOOPBACK}:{server.effective_port}/{guard.token}/"


def back() -> Any:
    """Send the browser back to the page whose form this request is."""
    request = flask.request
    came_from = urlsplit(request.referrer or "")
    is_ours = came_from.path.startswith(f"{request.script_root}/")
    place = f"{came_from.path}?{came_from.query}" if is_ours else f"{request.script_root}/"
    return flask.redirect(place.removesuffix("?"), 303)
