"""Watches a student's code through `sys.settrace`. This runs beside student code."""

import ast
from collections.abc import Callable, Mapping
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn

from ..attempt import describe
from .steps import Step, View, Watcher
from .values import WIDTH, is_data, shown

MAX_VARIABLES = 12
MAX_DEPTH = 150  # of calls; Python needs room on the stack for the recorder too
STEPS_AROUND = 30  # on each side of a step that is asked for
_CHARACTERS_FOR_EACH_STEP = 500  # on average, among the first steps
_SAMPLE_GROWTH = 1.12  # each step of the sample comes this much later than the one before
_SAMPLE_PATIENCE = 100  # steps to wait for a line of the outermost call, such as a round's end


class _Layout(NamedTuple):
    starts: dict[int, int]  # for each further line of a long statement, its first line
    docstrings: set[int]  # their lines


class Recorder:
    """It keeps the `first` steps, those near step `around`, a thinning sample, and the last.

    `stop` is called once `most_events` lines have begun, and must end the process.
    """

    def __init__(
        self,
        texts: Mapping[str, str],
        first: int,
        around: int | None,
        most_events: int,
        stop: Callable[[], NoReturn],
    ) -> None:
        self.steps: list[Step] = []
        self._functions: set[CodeType] = set()  # those that a kept step is in
        self.watcher: Watcher | None = None
        self._texts, self._first, self._stop = texts, first, stop
        self._near = range(0) if around is None else _steps_near(around)
        self._events_left, self._room = most_events, first * _CHARACTERS_FOR_EACH_STEP
        self._layouts: dict[str, _Layout] = {}
        self._frames: list[FrameType] = []
        self._running: list[int] = []  # the statement that each of those is at, or 0
        self._error: BaseException | None = None  # while it passes through the student's calls
        self._count = self._due = 0
        self._view: View | None = None
        self._last: tuple[Any, ...] | None = None  # a skipped step that may prove to be the last

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        # Lambdas and comprehensions count as part of the line that they are on.
        if code.co_filename not in self._texts or code.co_name.startswith("<"):
            return None
        self._frames.append(frame)
        self._running.append(0)
        self._step("call", frame, self._statement(frame))
        if len(self._frames) > MAX_DEPTH:
            self._cut_off(frame)
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        running = self._running[-1]
        if event == "line":
            self._error = None
            if (line := self._statement(frame)) != running:
                self._running[-1] = line
                if running:
                    self._step("line", frame, running)
            self._events_left -= 1
            if self._events_left < 0:
                self._cut_off(frame)
        elif event == "exception":
            if argument[1] is not self._error and argument[0] not in (StopIteration, GeneratorExit):
                self._error = argument[1]
                self._step("raise", frame, self._statement(frame), argument[1])
        else:
            if self._error is None:
                self._step("return", frame, self._statement(frame), argument)
            del self._frames[-1], self._running[-1]
        return self._on_event

    def finish(self) -> None:
        if self._last:
            self._keep(*self._last)

    def lines_to_list(self) -> list[tuple[str, int]]:
        """Return the file and number of each line of the functions that ran, less docstrings."""
        places = set()
        for code in self._functions:
            file, first = code.co_filename, code.co_firstlineno
            last = max(end or first for _, end, *_ in code.co_positions())
            lines = {*range(first, last + 1)} - self._layouts[file].docstrings
            places |= {(file, line) for line in lines}
        return sorted(places)

    def _cut_off(self, frame: FrameType) -> NoReturn:
        self._keep(self._count, "stop", frame, self._statement(frame), None, self._frames)
        self._stop()

    def _step(self, event: str, frame: FrameType, line: int, value: Any = None) -> None:
        number, outermost = self._count, len(self._frames) == 1
        self._count += 1
        if (
            (number < self._first and self._room > 0)
            or number in self._near
            or number >= self._due + (0 if outermost else _SAMPLE_PATIENCE)
        ):
            self._keep(number, event, frame, line, value, self._frames)
            self._last, self._due = None, int(number * _SAMPLE_GROWTH) + 1
        elif event == "raise" or (event == "return" and outermost):
            self._last = number, event, frame, line, value, self._frames.copy()

    def _keep(
        self, number: int, event: str, at: FrameType, line: int, value: Any, frames: list[FrameType]
    ) -> None:
        code, said = at.f_code, ""
        if event == "raise":
            said = f"{type(value).__name__}: {describe(value)}".removesuffix(": ")
        elif event == "return":
            said = self._shown(value)
        elif event == "call" and frames[1:] and frames[-2].f_code.co_filename == code.co_filename:
            said = str(self._statement(frames[-2]))
        variables = {name: self._shown(each) for name, each in _variables(at).items()}
        view = self._changed_view(frames)
        where = code.co_filename, line, code.co_qualname.rpartition("<locals>.")[2], len(frames)
        self.steps.append(Step(number, event, *where, said, variables, view))
        self._functions.add(code)
        self._room -= sum(map(len, variables.values())) + (len(repr(view)) if view else 0)

    def _shown(self, value: Any) -> str:
        try:
            return shown(value, self._texts)[: 2 * WIDTH]
        except Exception:  # an object may be only half built
            return f"<{type(value).__name__}>"

    def _changed_view(self, frames: list[FrameType]) -> View | None:
        before = self._view
        if self.watcher:
            with suppress(Exception):  # the student's variables can hold anything
                self._view = self.watcher([frame.f_locals for frame in reversed(frames)])
        return self._view if self._view != before else None

    def _statement(self, frame: FrameType) -> int:
        """Return the first line of the statement that is running."""
        file, line = frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno
        if file not in self._layouts:
            self._layouts[file] = _layout(self._texts[file])
        return self._layouts[file].starts.get(line, line)


def _steps_near(number: int) -> range:
    return range(number - STEPS_AROUND, number + STEPS_AROUND)


def _variables(frame: FrameType) -> dict[str, Any]:
    """Return a call's own variables, and then the global ones that its function names."""
    outer = frame.f_globals
    found = dict(frame.f_locals)
    found |= {n: outer[n] for n in frame.f_code.co_names if n in outer and n not in found}
    return dict([pair for pair in found.items() if is_data(pair[1])][:MAX_VARIABLES])


def _layout(text: str) -> _Layout:
    layout = _Layout({}, set())
    try:
        waiting: list[Any] = list(ast.parse(text).body)
    except (SyntaxError, ValueError, RecursionError):
        return layout
    for node in waiting:  # which grows as it is read
        blocks = ("body", "orelse", "finalbody", "handlers", "cases")
        inner = [each for block in blocks for each in getattr(node, block, ())]
        waiting += inner
        if hasattr(node, "lineno") and not isinstance(node, ast.Match):
            end = inner[0].lineno if inner else node.end_lineno + 1
            layout.starts.update(dict.fromkeys(range(node.lineno + 1, end), node.lineno))
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            layout.docstrings.update(range(node.lineno, end))
    return layout
