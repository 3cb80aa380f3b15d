"""Supplies what Python has on Linux and lacks in WebAssembly, so that harmless calls succeed."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

REPLIES = 2  # the descriptor, which is that of standard error

_LIMITS = ["CPU", "FSIZE", "DATA", "STACK", "CORE", "RSS", "NPROC", "NOFILE", "MEMLOCK", "AS"]


def supply_what_is_missing() -> None:
    """Call this before importing `autograder.portable`, which uses some of it."""
    sys.modules["resource"] = resource = ModuleType("resource")
    vars(resource).update(
        {f"RLIMIT_{name}": number for number, name in enumerate(_LIMITS)},
        RLIM_INFINITY=-1,
        RUSAGE_SELF=0,
        error=OSError,
        getpagesize=lambda: 2**16,
        getrlimit=lambda kind: (-1, -1),
        setrlimit=lambda kind, limits: None,
        getrusage=lambda who: SimpleNamespace(ru_utime=0.0, ru_stime=0.0, ru_maxrss=0),
    )
    vars(time).update(thread_time=time.process_time, thread_time_ns=time.process_time_ns)
    # The monotonic clock is kept by the host's own Python code, and is a hundred times as slow.
    for clock in ("monotonic", "perf_counter"):
        vars(time).update({clock: time.time, f"{clock}_ns": time.time_ns})
    vars(signal).update(ITIMER_REAL=0, ITIMER_VIRTUAL=1, ITIMER_PROF=2)
    vars(threading).update(stack_size=lambda size=0: 0)
    vars(os).update(system=lambda command: -1, cpu_count=lambda: 1)


def look_like_a_64_bit_python() -> None:
    """Students use `sys.maxsize` for infinity, and a path can cost more than 2**31."""
    sys.maxsize = 2**63 - 1


def keep_raw_output_from_the_replies() -> None:
    write = os.write
    vars(os).update(write=lambda file, data: len(data) if file == REPLIES else write(file, data))
    vars(sys).update(stderr=sys.stdout, __stderr__=sys.stdout)


def report_waits(report: Callable[[float], None]) -> None:
    """No other thread runs, so a wait on a queue or an event always lasts its whole timeout."""

    def wait(_condition: Any, timeout: float | None = None) -> bool:
        seconds = float("inf") if timeout is None else max(0, timeout)
        report(seconds)
        time.sleep(seconds)
        return False

    threading.Condition.wait = wait  # type: ignore[assignment]
