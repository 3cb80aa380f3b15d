"""Processes that each hold a grader, on any operating system."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

# A forked process starts with the suite already loaded. Only Linux can fork safely, so elsewhere
# each process is sent the suite's cases, and collects its tests again.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_MOST_ON_WINDOWS = 61


def process_pool(jobs: int, start: Callable[..., None], *arguments: Any) -> ProcessPoolExecutor:
    """A pool whose processes each call `start`, and end when this one does."""
    count = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    context = multiprocessing.get_context(START_METHOD)
    return ProcessPoolExecutor(count, context, _start, (start, arguments))


def _start(start: Callable[..., None], arguments: tuple[Any, ...]) -> None:
    gc.freeze()  # or the first collection would copy every page of the parent
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it, with no traceback
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    start(*arguments)


def _exit_with_parent() -> None:
    """An orphan would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
