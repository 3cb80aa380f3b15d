"""What a student's code finds around it. It is the same in the kit and in grading."""

import builtins
import functools
import io
import os
import signal
import site
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from .limits import MAX_PRINTED, PRINTING_LEEWAY, RECURSION_LIMIT, REPLY_BYTES
from .plain import to_json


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
        return PRINTING_LEEWAY if tracing else 1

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


def stand_in_for_the_system(on_breakpoint: Callable[..., None]) -> None:
    """Make harmless calls succeed without the system's help. This cannot be undone."""
    site.setquit()  # `python -S` has no exit()
    sys.breakpointhook = on_breakpoint
    _add_module("pdb", set_trace=on_breakpoint, Pdb=object)  # doctest extends `Pdb`
    vars(os).update(stat=_no_such_file, lstat=_no_such_file, getcwd=lambda: os.sep)
    vars(signal).update(signal=_do_nothing, alarm=_do_nothing, setitimer=_do_nothing)
    if resource := sys.modules.get("resource"):
        vars(resource).update(setrlimit=_do_nothing)
    _skip_sleeps()
    _run_threads_in_turn()


def _do_nothing(*_arguments: Any) -> int:
    return 0


def _no_such_file(path: Any, **_options: Any) -> NoReturn:
    raise FileNotFoundError(2, "Graded code has no files", path)


def _add_module(name: str, **members: Any) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(members)


def _skip_sleeps() -> None:
    """A sleep returns at once, and moves the clocks forward."""
    slept = 0.0

    def sleep(seconds: float) -> None:
        nonlocal slept
        slept += max(0, seconds)

    def moved(clock: Callable[[], float]) -> Callable[[], float]:
        return lambda: clock() + slept

    clocks = {name: moved(getattr(time, name)) for name in ("time", "monotonic", "perf_counter")}
    vars(time).update(clocks, sleep=sleep)


def _run_threads_in_turn() -> None:
    """A thread runs to its end when it is started, so a run is the same every time.

    A timer or a daemon thread may never end, so it runs only if it is joined.
    """

    def start(thread: threading.Thread) -> None:
        if not thread.daemon and not isinstance(thread, threading.Timer):
            join(thread)

    def join(thread: threading.Thread, timeout: float | None = None) -> None:
        if not vars(thread).get("_has_run"):
            vars(thread)["_has_run"] = True
            thread.run()

    threading.Thread.start, threading.Thread.join = start, join  # type: ignore[assignment]
    _add_module("concurrent.futures.thread", __getattr__=_thread_pool)


@functools.cache
def _thread_pool(name: str) -> type:
    if name != "ThreadPoolExecutor":
        raise AttributeError(name)
    from concurrent.futures import Executor, Future  # slow to import, and seldom wanted

    class ThreadPoolExecutor(Executor):
        def __init__(self, *_arguments: Any, **_options: Any) -> None: ...

        def submit(self, function: Any, /, *arguments: Any, **options: Any) -> Future[Any]:
            future: Future[Any] = Future()
            try:
                future.set_result(function(*arguments, **options))
            except Exception as error:
                future.set_exception(error)
            return future

    return ThreadPoolExecutor
