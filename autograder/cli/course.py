"""`arad init`, `arad new`, `arad course`, `arad secret` and the `--course` option."""

import os
from pathlib import Path
from typing import Annotated

import typer

from autograder.common.errors import UsageError
from autograder.course.folder import VARIABLE, Course, find_course, own_home

from .console import say, show


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"arad {version('arad')}")
        raise typer.Exit


def choose_course(
    course: Annotated[
        Path | None,
        typer.Option(help=f"Your course's folder, when you are not inside it. Or set {VARIABLE}."),
    ] = None,
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show Arad's version.")
    ] = False,
) -> None:
    if course:
        os.environ[VARIABLE] = str(course.absolute())


def init(
    folder: Annotated[Path, typer.Argument(help="Made if it does not exist.")] = Path(),
) -> None:
    """Make a private course folder, whose secret gives all staff the same marks, or trust one."""
    from autograder.course.scaffold import start_course

    course = Course(folder.resolve())
    made = start_course(folder)
    if course.settings in made:
        _say_made(made, "Run arad from inside that folder. Share it only with staff.")
    elif made:
        _say_made(
            made,
            "The course had no secret, so this is a new one. If the course has been used before, "
            "copy its old secret over this one now, or its hidden cases and exams will differ.",
        )
    else:
        say(f"{course.folder} is a course, and is now trusted. Nothing was changed in it.")


def secret(
    new: Annotated[bool, typer.Option("--new", help="Make another. The old one is saved.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Accept the one that is there.")] = False,
) -> None:
    """Replace the secret that hidden cases and exams are drawn from."""
    from autograder.course.secret import SECRET, keep_secret, replace_secret

    if new == keep:
        raise UsageError("Give one of --new and --keep.")
    course = find_course()
    home = course.folder if course else own_home()
    if keep:
        keep_secret(home)
    elif old := replace_secret(home):
        say(f"The old secret is in {old}. Earlier marks and exams need it.")
    say(f"Hidden cases and exams are now drawn from {home / SECRET}.")


def new(
    name: Annotated[str, typer.Argument(help="Such as week_3, or tree-size for a kind.")],
    kind: Annotated[bool, typer.Option("--kind", help="Start a kind of problem instead.")] = False,
    extends: Annotated[
        str | None, typer.Option(help="A bundled assignment, whose questions it inherits.")
    ] = None,
) -> None:
    """Start an assignment of your own, as a small one that already works."""
    from autograder.course.scaffold import start_assignment, start_kind

    course = find_course()
    if kind and extends is not None:
        raise UsageError("--extends is for an assignment, so it cannot go with --kind.")
    made = start_kind(name, course) if kind else start_assignment(name, course, extends)
    if not kind:
        advice = f"Edit these, then run `arad verify {name}`."
    elif course:
        advice = f"Edit it, then run `arad bank generate {name}` and `arad verify --kind {name}`."
    else:
        advice = f"Edit it, then run `arad bank --kinds {made[0].name} generate {name}`."
    _say_made(made, advice)


def course(
    name: Annotated[str | None, typer.Argument(metavar="[ASSIGNMENT]", help="One to list.")] = None,
) -> None:
    """Show what your course sets: its assignments, or one's questions and rubric lines."""
    from autograder.course.lookup import find_assignment
    from autograder.course.overview import assignment_lines, course_lines

    show(assignment_lines(find_assignment(name)) if name else course_lines(find_course()))


def _say_made(paths: list[Path], advice: str) -> None:
    show([*(("", f"Wrote {os.path.relpath(path)}") for path in paths), ("hint", advice)])
