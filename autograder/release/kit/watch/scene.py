"""What an assignment's scenes are made of, and how they reach the student's code."""

import traceback
from argparse import Namespace
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, get_args

from problem_bank.figures.shapes import Tint

TINTS: tuple[Tint, ...] = get_args(Tint)


class Stop(BaseException):
    """The scene cannot go on, for the reason given. No `except Exception` can swallow this."""


@dataclass(frozen=True)
class Answers:
    """The package that holds the student's answers."""

    package: str

    def get(self, module: str, name: str) -> Any:
        """Return the function or class `name`, from the student's file `module`."""
        try:
            found = getattr(import_module(f"{self.package}.{module}"), name, None)
        except ModuleNotFoundError as error:
            if error.name != f"{self.package}.{module}":
                raise
            found = None
        if found is None:
            raise Stop(f"This needs {name}, which was not found in your answers.")
        return found

    def explain(self, error: BaseException) -> str:
        """Tell the student why their code ended with `error`, and where."""
        if isinstance(error, Stop) or (isinstance(error, SystemExit) and str(error)[1:]):
            return str(error)
        traceback.clear_frames(error.__traceback__)  # they may hold all the memory that there is
        stack = list(traceback.walk_tb(error.__traceback__))
        if isinstance(error, NotImplementedError):
            name = stack[-1][0].f_code.co_qualname.removesuffix(".__init__")
            return f"Nothing to watch yet: write {name}, then try again."
        calls = [(f.f_code.co_filename, line, f.f_code.co_name) for f, line in stack]
        if isinstance(error, SyntaxError):
            calls.append((error.filename or "", error.lineno or 1, "<module>"))
        said = error.msg if isinstance(error, SyntaxError) else str(error)[:300]
        what = f"{type(error).__name__}: {said}" if said else type(error).__name__
        return f"The run ended with {what}{self.place(calls)}"

    def place(self, calls: Iterable[tuple[str, int, str]]) -> str:
        """Name the innermost of the student's lines. A call is a file, a line and a function."""
        for file, line, function in reversed(list(calls)):
            path, inside = Path(file), f", in {function}" * (function != "<module>")
            if path.suffix == ".ipynb":  # its lines are counted across cells
                return f"\nIn {path.name}{inside}"
            if path.parent.name == self.package.rpartition(".")[2] and path.is_absolute():
                source = traceback.FrameSummary(file, line, function).line
                return f"\nAt {path.parent.name}/{path.name}, line {line}{inside}:\n    {source}"
        return ""


@dataclass(frozen=True)
class Scene:
    """One tab of the page. `draw` runs the student's code and returns HTML, and `style` is CSS.

    A scene with `reply` is served. Its script may POST a text to the page's own address, which
    reaches `reply` as `options.request`. The response is JSON: `{"result": ...}` with what `reply`
    returned, or `{"message": ...}` if it failed.
    """

    title: str
    draw: Callable[[Answers, Namespace], str]
    style: str = ""
    reply: Callable[[Answers, Namespace], object] | None = None


def tint(share: float) -> Tint:
    """Return the step of a colour scale for a `share` from 0 to 1."""
    return TINTS[int(min(max(share, 0), 0.99) * len(TINTS))]


def tint_style(within: str, colours: str) -> str:
    """Return CSS that fills each tint with one of `colours`, inside the selector `within`."""
    return "".join(
        f"{within} [data-mark={name}] .body{{fill:{colour}}}"
        for name, colour in zip(TINTS, colours.split(), strict=False)
    )
