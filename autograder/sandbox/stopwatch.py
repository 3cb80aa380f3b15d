"""Ends a worker that computes or sleeps too long, and says at which line."""

import resource
import signal
import time
from collections.abc import Callable
from types import FrameType

from autograder.portable.attempt import Printed
from autograder.portable.job import stop_worker

TICK_SECONDS = 0.05
SLEEP_SECONDS = 1.0  # in one question


class SignalStopwatch:
    """Student code can disarm it; the kernel's limits and the zygote's alarm then still hold."""

    def __init__(
        self,
        seconds: float,
        send: Callable[[bytes], object],
        student_files: set[str],
        printed: Printed,
    ) -> None:
        self.seconds = seconds
        self.send = send
        self.student_files = student_files
        self.printed = printed
        self.laps = self.lap_last_seen = 0
        self.lap_began = self.last_tick = time.process_time()
        self.last_waits = _voluntary_waits()
        self.slept = 0.0
        signal.signal(signal.SIGALRM, self.tick)
        signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)
        self._arm_backstop()

    def start_lap(self) -> None:
        self.laps += 1

    def tick(self, _signal: int, frame: FrameType | None) -> None:
        now, waits = time.process_time(), _voluntary_waits()
        if self.laps != self.lap_last_seen:
            self.lap_last_seen, self.lap_began = self.laps, now
        # Waiting for a busy processor is not voluntary, so load never counts as sleep.
        if waits > self.last_waits and not _importing(frame):
            self.slept += max(0, TICK_SECONDS - (now - self.last_tick))
        self.last_tick, self.last_waits = now, waits
        if now - self.lap_began > self.seconds * self.printed.leeway:
            self._stop("time", frame)
        if self.slept > SLEEP_SECONDS:
            self._stop("sleep", frame)
        self._arm_backstop()

    def _arm_backstop(self) -> None:
        # Ticks wait while C code runs, as in `10**10**10`. This signal kills without Python's help.
        signal.setitimer(signal.ITIMER_PROF, self.seconds + 2 * TICK_SECONDS)

    def _stop(self, ending: str, frame: FrameType | None) -> None:
        stop_worker(ending, frame, self.student_files, self.printed, self.send)


def _voluntary_waits() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def _importing(frame: FrameType | None) -> bool:
    """Whether the worker is waiting for the judge to hand it a module."""
    return frame is not None and frame.f_globals.get("__name__") == "autograder.sandbox.imports"
