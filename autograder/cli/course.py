"""`arad init`, `arad new`, `arad course` and the `--course` option."""

import os
from pathlib import Path
from typing import Annotated

import typer

from autograder.course.folder import VARIABLE, find_course

from .console import reports_errors, show


def choose_course(
    course: Annotated[
        Path | None,
        typer.Option(help=f"Your course's folder, when you are not inside it. Or set {VARIABLE}."),
    ] = None,
) -> None:
    if course:
        os.environ[VARIABLE] = str(course.absolute())


@reports_errors
def init(
    folder: Annotated[Path, typer.Argument(help="Made if it does not exist.")] = Path(),
) -> None:
    """Make a private course folder, whose secret gives all staff the same marks."""
    from autograder.course.scaffold import start_course

    if made := start_course(folder):
        _say_made(made, "Run arad from inside that folder. Share it with staff alone.")
    else:
        show([("", f"{folder.resolve()} is already a course. Nothing was changed.")])


@reports_errors
def new(
    name: Annotated[str, typer.Argument(help="Such as week_3, or tree-size for a kind.")],
    kind: Annotated[bool, typer.Option("--kind", help="Start a bank kind instead.")] = False,
) -> None:
    """Start an assignment of your own, as a small one that already works."""
    from autograder.course.scaffold import start_assignment, start_kind

    course = find_course()
    made = (start_kind if kind else start_assignment)(name, course)
    if not kind:
        advice = f"Edit these, then run `arad verify {name}`."
    elif course:
        advice = f"Edit it, then run `arad bank generate {name}` and `arad verify --kind {name}`."
    else:
        advice = f"Edit it, then run `arad bank --kinds {made[0].name} generate {name}`."
    _say_made(made, advice)


@reports_errors
def course(
    name: Annotated[str | None, typer.Argument(metavar="[ASSIGNMENT]", help="One to list.")] = None,
) -> None:
    """Show what your course sets: its assignments, or one's questions and rubric lines."""
    from autograder.course.assignments import find_assignment
    from autograder.course.overview import assignment_lines, course_lines

    show(assignment_lines(find_assignment(name)) if name else course_lines(find_course()))


def _say_made(paths: list[Path], advice: str) -> None:
    show([*(("", f"Wrote {os.path.relpath(path)}") for path in paths), ("hint", advice)])
