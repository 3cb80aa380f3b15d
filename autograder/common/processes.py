"""Pools of processes, on any operating system."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from .cores import CORES

T = TypeVar("T")
R = TypeVar("R")

# A forked process starts with the suite already loaded. Only Linux can fork safely, so elsewhere
# each process is sent the suite's cases, and collects its tests again.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"

_MOST_ON_WINDOWS = 61

_forked_work: tuple[Callable[[Any], Any], Sequence[Any]]


def process_pool(jobs: int, start: Callable[..., None], *arguments: Any) -> ProcessPoolExecutor:
    """A pool whose processes each call `start`, and end when this one does."""
    count = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    context = multiprocessing.get_context(START_METHOD)
    return ProcessPoolExecutor(count, context, _start, (start, arguments))


def forked_map(function: Callable[[T], R], items: Sequence[T], jobs: int = CORES) -> Iterator[R]:
    """Work as `map` does, in several processes if they can be forked. Only results are pickled."""
    jobs = min(jobs, len(items))
    if jobs < 2 or START_METHOD != "fork" or multiprocessing.current_process().daemon:
        yield from map(function, items)
        return
    pool = process_pool(jobs, _inherit, function, items)
    try:
        yield from pool.map(_call_at, range(len(items)), chunksize=1 + len(items) // (8 * jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def spawned_map(function: Callable[..., R], *columns: Sequence[Any], jobs: int) -> Iterator[R]:
    """Work as `map` does, in new processes. It suits libraries whose threads a fork loses."""
    jobs = min(jobs, len(columns[0]))
    if jobs < 2:
        yield from map(function, *columns)
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(function, *columns)


def _inherit(function: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _forked_work
    _forked_work = function, items


def _call_at(position: int) -> Any:
    function, items = _forked_work
    return function(items[position])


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
