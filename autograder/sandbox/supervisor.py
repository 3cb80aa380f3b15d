"""Watches a worker from outside, where the student's code cannot interfere."""

import contextlib
import os
import time
from typing import IO

from autograder.portable.limits import PRINTING_LEEWAY, WAITING_SECONDS
from autograder.portable.stopwatch import slowness

LOOK_SECONDS = 0.25


class Supervisor:
    """Kills a worker that has spent its allowance, or that its own stopwatch should have ended.

    It never goes by the clock alone, so a busy machine makes no difference.
    """

    def __init__(self, pid: int, replies: IO[bytes], seconds: float, allowance: float) -> None:
        self.pid = pid
        self.replies = replies
        self.patience = (PRINTING_LEEWAY + 1) * seconds
        self.allowance = allowance
        self.ending = ""  # why it was killed, if it was
        self.waited = 0.0
        self.next_look = time.monotonic() + LOOK_SECONDS
        self.last_reply = 0, 0.0, 0.0  # the bytes written, time used and time waited by then

    def look(self) -> None:
        if self.ending or time.monotonic() < self.next_look:
            return
        import psutil  # it is slow to import, and most jobs end before the first look

        self.next_look = time.monotonic() + LOOK_SECONDS
        with contextlib.suppress(psutil.NoSuchProcess):
            worker = psutil.Process(self.pid)
            self.waited += LOOK_SECONDS * (worker.status() == psutil.STATUS_SLEEPING)
            self.ending = self._reason_to_stop(sum(worker.cpu_times()[:2]))
            if self.ending:
                worker.kill()

    def _reason_to_stop(self, used: float) -> str:
        written = os.fstat(self.replies.fileno()).st_size
        if written != self.last_reply[0]:
            self.last_reply = written, used, self.waited
        silent = used - self.last_reply[1]
        if used + self.waited > self.allowance:
            return "time"
        if silent > self.patience and silent > self.patience * slowness():
            return "time"
        return "sleep" if self.waited - self.last_reply[2] > 2 * WAITING_SECONDS else ""
