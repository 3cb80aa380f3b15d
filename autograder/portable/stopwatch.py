"""Ends a worker whose case takes too long, and says at which line it was."""

import os
from collections.abc import Callable, Container
from itertools import islice
from time import thread_time
from traceback import walk_stack
from types import FrameType
from typing import NoReturn

from .attempt import reply, student_frames
from .environment import Printed
from .limits import RECURSION_LIMIT, WAITING_SECONDS

TICK_SECONDS = 0.05

# A standard processor runs the loop in `slowness` this many times in this long.
_STANDARD_STEPS, _STANDARD_SECONDS = 340_000, 0.1


def slowness() -> float:
    """How many times slower than a standard processor this one is at the moment.

    Processor time itself grows with load where cores are shared, or where waiting is counted in it.
    """
    began, table = thread_time(), dict[tuple[int, int], int]()
    for step in range(_STANDARD_STEPS):
        table[step % 512, step % 3] = max(step, len(table))
    return (thread_time() - began) / _STANDARD_SECONDS


class Stopwatch:
    """A lap is one case, or one top-level statement. The worker calls `tick` from a timer.

    The limit follows the processor's speed, down to `least_share` of `seconds`.
    """

    def __init__(self, seconds: float, least_share: float, send: Callable[[bytes], object]) -> None:
        self.seconds = seconds
        self.least_share = least_share
        self.send = send
        self.student_files: Container[str] = ()
        self.printed = Printed()
        self.laps = self.lap_last_seen = 0
        self.used = self.waited = 0.0
        self.share = least_share

    def start_lap(self) -> None:
        self.laps += 1

    def tick(self, used: float, waited: float, frame: FrameType | None) -> None:
        """`used` is the processor time since the last tick, and `waited` the time spent blocked."""
        if self.laps != self.lap_last_seen:
            self.lap_last_seen, self.share = self.laps, self.least_share
            self.used = self.waited = 0
            return
        self.used += used
        self.waited += waited
        if self.waited > WAITING_SECONDS:
            self.stop("sleep", frame)
        allowed = self.seconds * self.printed.leeway
        if self.used > allowed * self.share:
            self.share = max(self.least_share, slowness())
            if self.used > allowed * self.share and self.laps == self.lap_last_seen:
                self.stop("time", frame)

    def stop(self, ending: str, frame: FrameType | None) -> NoReturn:
        """It exits, because the student's code could catch an exception."""
        try:
            stack = list(islice(walk_stack(frame), RECURSION_LIMIT))
            frames = student_frames(reversed(stack), self.student_files)
            self.send(reply(ending, printed=self.printed.take(), frames=frames))
        finally:
            os._exit(0)
