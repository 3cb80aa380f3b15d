"""What the commands share: styled output, progress bars and clear errors."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

import typer
from typer.core import TyperGroup

from autograder.common.errors import UsageError
from problem_bank.errors import BankError

MAX_LISTED = 20

_COLOURS = {"good": "green", "bad": "red", "hint": "yellow"}


def show(lines: Iterable[tuple[str, str]]) -> None:
    for style, text in lines:
        encoding = sys.stdout.encoding or "utf-8"
        printable = text.encode(encoding, "replace").decode(encoding)
        typer.secho(printable, fg=_COLOURS.get(style), dim=style == "dim")


def say(*lines: str, style: str = "") -> None:
    """Show lines that may hold a student's text, which must not control the terminal."""
    from autograder.portable.text import harmless

    show((style, harmless(line)) for line in lines)


def note(notices: Sequence[str]) -> None:
    """Show the first few notices, and count the rest."""
    more = [f"And {len(notices) - MAX_LISTED} more."] if len(notices) > MAX_LISTED else []
    say(*notices[:MAX_LISTED], *more, style="hint")


def track(items: Iterable[Any], description: str, total: int | None = None) -> Iterable[Any]:
    """A progress bar on standard error, when that is a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track as progress

    return progress(items, description, total, console=Console(stderr=True), transient=True)


class Commands(TyperGroup):
    """Any command exits 2 for what the user can put right, and 1 for a failure of the grader."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # the reader has had enough, and typer exits quietly
        except Exception as error:
            from autograder.portable.question import GraderError  # it is slow to import

            if not isinstance(error, UsageError | BankError | OSError | GraderError):
                raise
            typer.secho(f"Error: {error}", fg="red", err=True)
            raise typer.Exit(1 if isinstance(error, GraderError) else 2) from error
