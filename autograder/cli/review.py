"""`arad review`."""

import contextlib
import gc
import getpass
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import say

if TYPE_CHECKING:
    from flask import Flask

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def review(
    out: Annotated[
        Path,
        typer.Argument(
            metavar="MARKS",
            exists=True,
            help="The --out folder of `arad grade`, or a scanned exam.",
        ),
    ],
    marker: Annotated[
        str | None,
        typer.Option(envvar="ARAD_MARKER", help="Your name as a marker. By default, your login."),
    ] = None,
    hide_names: Annotated[
        bool, typer.Option("--hide-names", help="Start with the students' names hidden.")
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port to use. By default, any free one.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open the marking desk in your browser: read code, comment, and settle held marks."""
    # A class is many objects that live to the end, and searching them for garbage finds none.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    import webbrowser

    from autograder.review.server import listen

    marker, is_exam = marker or getpass.getuser(), (out / "exam.json").is_file()
    app, saved = _exam_desk(out, marker) if is_exam else _class_desk(out, marker, hide_names)
    server, address = listen(app, port)
    say(f"The desk is at {address}", style="good")
    say(f"Your work is saved at once, in {saved}. Press Ctrl+C to stop.")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        server.run()
    command = "`arad mark`" if is_exam else "`arad grade` again"
    say(f"Run {command} to put your work into the marks and the feedback.", style="hint")


def _class_desk(out: Path, marker: str, hide_names: bool) -> "tuple[Flask, Path]":
    from autograder.review.app import assignment_app
    from autograder.review.desk import Desk

    desk = Desk(out, marker)
    desk.names.hidden = hide_names
    return assignment_app(desk), desk.sheets.own


def _exam_desk(exam: Path, marker: str) -> "tuple[Flask, Path]":
    from autograder.review.exam_desk import ExamDesk
    from autograder.review.exam_views import exam_app

    desk = ExamDesk(exam, marker)
    return exam_app(desk), desk.store.folder
