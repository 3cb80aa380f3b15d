"""Drives a worker's stopwatch from a timer signal."""

import resource
from signal import ITIMER_PROF, ITIMER_REAL, SIGALRM, setitimer, signal
from time import process_time
from types import FrameType

from autograder.portable.limits import STUCK_LEEWAY
from autograder.portable.stopwatch import TICK_SECONDS, Stopwatch

from . import imports


def start_ticking(stopwatch: Stopwatch) -> None:
    """A student's code can stop these timers. The judge's `Supervisor` then ends the worker."""
    last_time, last_waits = process_time(), _voluntary_waits()

    def tick(_signal: int, frame: FrameType | None) -> None:
        nonlocal last_time, last_waits
        used = process_time() - last_time
        # Waiting for a busy processor is not voluntary, so load never counts as being blocked.
        blocked = _voluntary_waits() > last_waits and not _importing(frame)
        setitimer(ITIMER_PROF, 0)
        try:
            stopwatch.tick(used, max(0, TICK_SECONDS - used) * blocked, frame)
        finally:  # the tick itself may be what runs out of memory or of frames
            wind_up()
            last_time, last_waits = process_time(), _voluntary_waits()

    def wind_up() -> None:
        setitimer(ITIMER_REAL, TICK_SECONDS)
        # Ticks wait while C code runs, as in `10**10**10`. This signal kills without Python's help.
        setitimer(ITIMER_PROF, STUCK_LEEWAY * stopwatch.seconds)

    signal(SIGALRM, tick)
    wind_up()


def _voluntary_waits() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def _importing(frame: FrameType | None) -> bool:
    """Whether the worker is waiting for the judge to hand it a module."""
    return frame is not None and frame.f_globals is vars(imports)
