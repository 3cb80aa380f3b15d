"""The process in which a student's code runs. It reads one job, answers it and exits."""

import faulthandler
import functools
import marshal
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, BinaryIO

from ..portable.attempt import Printed
from ..portable.job import Job, allow_for_scripts, stop_worker, work

BREAKPOINT = b"breakpoint reached\n"
TICK_SECONDS = 0.05
IDLE_SHARE = 0.02  # of a processor; below it the code is waiting, not computing
SLEEP_SECONDS = 2.0  # on end
PATIENCE = 15  # times a case's limit, by the clock on the wall
STUCK_SECONDS = 2.0  # beyond a case's limit, within one operation


class Watchdog:
    """A thread that ends the process, so that no `except` can stop it, and says at which line."""

    def __init__(
        self,
        seconds: float,
        send: Callable[[bytes], object],
        remarks: BinaryIO,
        student_files: set[str],
        printed: Printed,
    ) -> None:
        self.seconds = seconds
        self.send = send
        self.remarks = remarks
        self.student_files = student_files
        self.printed = printed
        self.watched = threading.get_ident()
        self.start_lap()
        self._arm_backstop()
        threading.Thread(target=self._watch, daemon=True).start()

    def start_lap(self) -> None:
        self.lap = time.process_time(), time.monotonic()

    def _watch(self) -> None:
        idle, before = 0.0, time.process_time() - time.thread_time()
        while True:
            time.sleep(TICK_SECONDS)
            self._arm_backstop()
            now = time.process_time() - time.thread_time()
            idle = idle + TICK_SECONDS if now - before < IDLE_SHARE * TICK_SECONDS else 0
            before = now
            processor, wall = self.lap
            waited = time.monotonic() - wall
            if min(idle, waited) > SLEEP_SECONDS:
                self._stop("sleep")
            seconds = self.seconds * self.printed.leeway
            if time.process_time() - processor > seconds or waited > PATIENCE * seconds:
                self._stop("time")

    def _arm_backstop(self) -> None:
        # This thread waits while C code runs, as in `10**10**10`. That of faulthandler does not.
        faulthandler.dump_traceback_later(
            self.seconds + STUCK_SECONDS, file=self.remarks, exit=True
        )

    def _stop(self, ending: str) -> None:
        frame = sys._current_frames()[self.watched]
        stop_worker(ending, frame, self.student_files, self.printed, self.send)


class AllowedImports:
    """Finds the installed packages that the assignment allows. No other is on the path."""

    def __init__(self, names: Sequence[str], path: list[str]) -> None:
        self.names = names
        self.path = path

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self.path) if name in self.names else None


def _take(descriptor: int) -> BinaryIO:
    """The stream for our own use. What the student's code writes to it is thrown away."""
    ours = os.fdopen(os.dup(descriptor), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    return ours


def main() -> None:
    fields, allowed_imports, path = marshal.loads(sys.stdin.buffer.read())
    job, answers, remarks = Job(*fields), _take(1), _take(2)
    sys.path.pop()  # the kit's folder, added to find this file
    sys.meta_path.append(AllowedImports(allowed_imports, path))

    @functools.cache
    def report_breakpoint() -> None:
        # The judge then runs the case again where there is a keyboard.
        os.write(remarks.fileno(), BREAKPOINT)

    allow_for_scripts(on_breakpoint=lambda *_, **__: report_breakpoint())

    def send(line: bytes) -> None:
        answers.write(line + b"\n")
        answers.flush()

    work(job, send, lambda files, printed: Watchdog(job.seconds, send, remarks, files, printed))
    os._exit(0)
