"""The process in which a student's code runs. It reads one job, answers it and exits."""

import faulthandler
import functools
import marshal
import os
import sys
import threading
from time import process_time, sleep, thread_time
from typing import BinaryIO

from autograder.portable.environment import stand_in_for_the_system
from autograder.portable.job import unpacked
from autograder.portable.limits import MEMORY_BYTES, STUCK_LEEWAY, memory_ceiling, set_limit
from autograder.portable.stopwatch import TICK_SECONDS, Stopwatch

from .rules import follow_the_sandboxs_rules

if sys.platform != "win32":
    import resource

BREAKPOINT = b"breakpoint reached\n"
IDLE_SHARE = 0.02  # of a processor; below it the code is waiting, not computing
# A fast computer gets less time, or code could pass on it and be too slow when it is graded.
LEAST_SHARE = 0.5


def _watch(stopwatch: Stopwatch, watched: int, remarks: BinaryIO) -> None:
    """Drive the stopwatch from a thread, since Windows has no timer signals."""
    before = process_time() - thread_time()
    while True:
        # This thread waits while C code runs, as in `10**10**10`. That of faulthandler does not.
        faulthandler.dump_traceback_later(STUCK_LEEWAY * stopwatch.seconds, file=remarks, exit=True)
        sleep(TICK_SECONDS)
        used = process_time() - thread_time() - before
        before += used
        frame = sys._current_frames()[watched]
        if sys.platform == "darwin" and resource.getrusage(0).ru_maxrss > MEMORY_BYTES:
            stopwatch.stop("memory", frame)  # macOS does not enforce a limit on address space
        stopwatch.tick(used, TICK_SECONDS * (used < IDLE_SHARE * TICK_SECONDS), frame)


def _take(descriptor: int) -> BinaryIO:
    """Take over a stream for the worker, and discard what the student's code writes to it."""
    ours = os.fdopen(os.dup(descriptor), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    return ours


def main() -> None:
    data, allowed_imports, path = marshal.loads(sys.stdin.buffer.read())
    job, answers, remarks = unpacked(data), _take(1), _take(2)
    sys.path.pop()  # the kit's folder, added to find this file

    @functools.cache
    def report_breakpoint() -> None:
        # The judge then runs the case again where there is a keyboard.
        os.write(remarks.fileno(), BREAKPOINT)

    def send(line: bytes) -> None:
        answers.write(line + b"\n")
        answers.flush()

    stopwatch = Stopwatch(job.seconds, LEAST_SHARE, send)
    watching = stopwatch, threading.get_ident(), remarks
    threading.Thread(target=_watch, args=watching, daemon=True).start()
    ceiling = memory_ceiling() if sys.platform == "linux" else 0
    follow_the_sandboxs_rules(allowed_imports, path)
    stand_in_for_the_system(on_breakpoint=lambda *_, **__: report_breakpoint())
    if sys.platform == "linux":
        set_limit(resource.RLIMIT_AS, ceiling)
    try:
        job.perform(send, stopwatch)
    finally:  # as in grading, a job that breaks leaves its cases unanswered
        os._exit(0)
