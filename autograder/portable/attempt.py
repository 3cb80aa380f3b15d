"""Runs a function on one case and writes down what happened. This runs beside student code."""

import marshal
from collections.abc import Callable, Container, Iterator
from traceback import walk_tb
from types import FrameType
from typing import TYPE_CHECKING, Any

from .environment import Printed
from .plain import TooLarge, flatten, to_json

MAX_FRAMES = 8

# After one of these endings, the judge skips the larger cases of the same group.
RUNAWAYS = frozenset(
    {"budget", "recursion", "memory", "time", "sleep", "died", "oversized", "unreadable"}
)


class OverBudget(BaseException):
    """Raised by a harness to end a runaway. `except Exception` does not catch it."""


class Record:
    """What a harness saw. Its attributes must be plain data; checks read them as `run.record`."""

    if TYPE_CHECKING:

        def __setattr__(self, name: str, value: Any) -> None: ...
        def __getattr__(self, name: str) -> Any: ...

    def over_budget(self) -> OverBudget:
        """The error to raise. The case is lost even if the student's code swallows it."""
        self.overspent = True
        return OverBudget()


# Calls the student's function on a case, and returns the answer.
Harness = Callable[[Any, Any, Record], Any]


def call_with_arguments(function: Any, case: Any, record: Record) -> Any:
    """The default harness: a case is a tuple of arguments."""
    arguments = marshal.loads(marshal.dumps(case))
    answer = function(*arguments)
    record.changed_arguments = arguments != case
    return answer


def attempt(
    harness: Harness, function: Any, case: bytes, printed: Printed, student_files: Container[str]
) -> tuple[str, bytes]:
    """How the call ended, and the reply that describes it. `case` is marshalled."""
    record, answer = Record(), None
    ending, error_type, message, frames = "returned", "", "", []
    try:
        answer = flatten(harness(function, marshal.loads(case), record))
    except BaseException as error:
        ending, error_type, message = _ending_for(error), type(error).__name__, describe(error)
        frames = student_frames(walk_tb(error.__traceback__), student_files)
    seen = vars(record)
    if seen.pop("overspent", False):
        ending, answer = "budget", None
    try:
        return ending, reply(ending, answer, seen, printed.take(), error_type, message, frames)
    except (TooLarge, MemoryError):
        ending = ending if ending in RUNAWAYS else "oversized"
        return ending, reply(ending, frames=frames)


def reply(
    ending: str,
    flat_answer: Any = None,
    record: dict[str, Any] | None = None,
    printed: str = "",
    error_type: str = "",
    message: str = "",
    frames: list[list[Any]] | None = None,
) -> bytes:
    """One line of JSON. `run.Run` reads it."""
    seen = [[name, flatten(value)] for name, value in record.items()] if record else []
    return to_json([ending, flat_answer, seen, printed, error_type, message, frames or []]).encode()


def describe(error: BaseException) -> str:
    try:
        return str(error)[:300]
    except Exception:
        return ""


def student_frames(
    stack: Iterator[tuple[FrameType, int]], student_files: Container[str]
) -> list[list[Any]]:
    """The distinct `[file, line, function]` of the student's own frames, outermost first."""
    places = dict.fromkeys(
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in stack
        if frame.f_code.co_filename in student_files
    )
    return [list(place) for place in places][-MAX_FRAMES:]


def _ending_for(error: BaseException) -> str:
    if isinstance(error, RecursionError):
        return "recursion"
    if isinstance(error, MemoryError):
        return "memory"
    return "oversized" if isinstance(error, TooLarge) else "raised"
