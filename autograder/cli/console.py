"""What the commands share: styled output, progress bars and clear errors."""

import functools
import sys
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec

import typer

from autograder.common.errors import UsageError

P = ParamSpec("P")

_COLOURS = {"good": "green", "bad": "red", "hint": "yellow"}


def show(lines: Iterable[tuple[str, str]]) -> None:
    for style, text in lines:
        encoding = sys.stdout.encoding or "utf-8"
        printable = text.encode(encoding, "replace").decode(encoding)
        typer.secho(printable, fg=_COLOURS.get(style), dim=style == "dim")


def track(items: Iterable[Any], description: str, total: int | None = None) -> Iterable[Any]:
    """A progress bar on standard error, when that is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track as progress

    return progress(items, description, total, console=Console(stderr=True), transient=True)


def reports_errors(command: Callable[P, None]) -> Callable[P, None]:
    """Exit 2 for what the user can put right, and 1 for a failure of the grader."""

    @functools.wraps(command)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> None:
        from autograder.portable.question import GraderError

        try:
            command(*args, **kwargs)
        except (UsageError, OSError, GraderError) as error:
            typer.secho(f"Error: {error}", fg="red", err=True)
            raise typer.Exit(1 if isinstance(error, GraderError) else 2) from error

    return guarded
