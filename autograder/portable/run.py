"""What a check is given: one case, its key, and what the student's code did on it."""

import functools
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar

from . import plain
from .attempt import RUNAWAYS

T = TypeVar("T")

_ENDINGS = {
    "budget": "It went far past the number of calls that any correct solution needs here.",
    "recursion": "It recursed without end.",
    "memory": "It ran out of memory.",
    "time": "It was still running at the time limit.",
    "sleep": "It slept, or waited for something that never came.",
    "died": "It ended the Python process without returning.",
    "oversized": "Its answer is far too large, or holds itself.",
    "unreadable": "It interfered with the grader, which could not read its answer.",
    "missing": "The function is not defined.",
}
_NAMED_ERRORS = {
    "NotImplementedError": "not-implemented",
    "NameError": "undefined-name",
    "ModuleNotFoundError": "import-not-allowed",
}


class Failure(AssertionError):
    """A check's verdict on one case. A bare `assert` serves as well.

    `mistake` names what this very case proves. `kind` is what is compared with the
    known faulty variants; give one when the message depends on how ties were broken.
    """

    def __init__(self, message: str, *, mistake: str | None = None, kind: str | None = None):
        super().__init__(message)
        self.mistake = mistake
        self.kind = message if kind is None else kind


class Run:
    """`case` and `key` are the grader's own. The rest is what the worker claims."""

    def __init__(self, question: str, case: Any, key: Any, reply: bytes) -> None:
        self.question = question
        self.case = case
        self.key = key
        self.derived: dict[object, Any] = {}
        try:
            self._read(plain.loads(reply.decode()))
        except (ValueError, TypeError, OverflowError, KeyError, RecursionError):
            self._read(["unreadable", None, [], "", "", "", []])

    def _read(self, fields: Any) -> None:
        ending, self._answer, record, printed, error_type, message, frames = fields
        if ending not in ("returned", "raised") and ending not in _ENDINGS:
            raise ValueError(ending)
        self.ending: str = ending
        self.returned: bool = ending == "returned"
        self.record = SimpleNamespace(**dict(record))
        self.printed = str(printed)[:4000]
        self.error_type = str(error_type)[:100]
        self.error_message = str(message)[:300]
        self.frames = [
            (str(file), int(line) % 2**31, str(name)[:100]) for file, line, name in frames[:20]
        ]

    @property
    def answer(self) -> Any:
        """What the function returned. If it did not return, reading this fails the check."""
        if not self.returned:
            raise self.why_no_answer()
        return self._answer

    def why_no_answer(self) -> Failure:
        if self.ending == "raised":
            said = f"{self.error_type}: {self.error_message}".removesuffix(": ")
            mistake = _NAMED_ERRORS.get(self.error_type)
            return Failure(f"It raised {said}", mistake=mistake, kind=self.error_type)
        kind = (
            "runaway" if self.ending in RUNAWAYS - {"sleep", "died", "unreadable"} else self.ending
        )
        return Failure(_ENDINGS[self.ending], kind=kind)

    def outcome(self) -> str:
        """The answer, or the lack of one, in a few words."""
        return brief(self._answer) if self.returned else "(no answer)"


def brief(value: Any, width: int = 160) -> str:
    try:
        shown = repr(value)
    except RecursionError:
        return "(a value that is nested too deeply)"
    return shown if len(shown) <= width else shown[: width - 3] + "..."


def once_per_run(analyse: Callable[[Run], T]) -> Callable[[Run], T]:
    """Lets several checks share one analysis of a run."""

    @functools.wraps(analyse)
    def remembered(run: Run) -> T:
        if analyse not in run.derived:
            run.derived[analyse] = analyse(run)
        result: T = run.derived[analyse]
        return result

    return remembered
