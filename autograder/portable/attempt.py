"""Runs a function on one case and writes down what happened. This runs beside student code."""

import builtins
import io
import marshal
import sys
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from traceback import walk_tb
from types import FrameType, SimpleNamespace
from typing import TYPE_CHECKING, Any

from .plain import TooLarge, flatten, to_json

RECURSION_LIMIT = 5000
MAX_PRINTED = 2000  # characters kept from one case
REPLY_BYTES = 16 * 2**20  # from one worker; printed text may take up half
MAX_FRAMES = 8
TRACING_LEEWAY = 5

# After one of these endings, the larger cases of the same group are not tried.
RUNAWAYS = frozenset({"budget", "recursion", "memory", "time", "sleep", "died", "oversized"})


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


class Printed(io.TextIOBase):
    """Standard output and error, of which only the start is kept."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.text = ""
        self.printing_cases = 0  # that came to an end
        self.room = REPLY_BYTES // 2
        self.buffer = SimpleNamespace(write=self._write_bytes, flush=self.flush)

    def _write_bytes(self, data: bytes) -> int:
        return self.write(bytes(data).decode(errors="replace"))

    def write(self, text: str) -> int:
        if len(self.text) <= MAX_PRINTED:
            self.text += text[: MAX_PRINTED + 1]
        return len(text)

    def reconfigure(self, **options: Any) -> None:
        """Accepted and ignored, since scripts often ask for UTF-8 output."""

    @property
    def leeway(self) -> int:
        """By how much to stretch the time limit, so that heavy tracing costs no marks."""
        tracing = self.printing_cases > 2 and len(self.text) > MAX_PRINTED
        return TRACING_LEEWAY if tracing else 1

    def take(self) -> str:
        text, self.text = self.text, ""
        if not text:
            return ""
        self.printing_cases += 1
        kept = text[: MAX_PRINTED if self.room > 0 else 0]
        self.room -= len(to_json(kept))
        return text if kept == text else f"{kept}\n[the rest is cut]"


@contextmanager
def student_environment() -> Iterator[Printed]:
    """No input, capped output, and room for the recursion that the handouts allow."""
    printed, real_print = Printed(), builtins.print

    def print_until_full(*values: Any, file: Any = None, **options: Any) -> None:
        # Not even formatting what would be cut keeps heavy tracing clear of the time limit.
        if (file or sys.stdout) is not printed or len(printed.text) <= MAX_PRINTED:
            real_print(*values, file=file, **options)

    saved = sys.stdin, sys.stdout, sys.stderr, sys.getrecursionlimit()
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), printed, printed
    builtins.print = print_until_full
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        yield printed
    finally:
        builtins.print = real_print
        sys.stdin, sys.stdout, sys.stderr = saved[:3]
        sys.setrecursionlimit(saved[3])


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
