"""Runs Arad's own code on a student's text, under limits of time and memory."""

import contextlib
import functools
import os
import pickle
import signal
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from autograder.portable.limits import MEMORY_BYTES, memory_ceiling, set_limit

from .files import Refused

T = TypeVar("T")

SECONDS = 20  # of processor time

_LOOK_SECONDS = 0.02


def bounded(work: "functools.partial[T]") -> T:
    """Call `work` in another process. It must not run any student's code.

    Only Linux can fork safely and limit a process's memory. Elsewhere `work` is pickled.
    """
    data = _in_a_fork(work) if sys.platform == "linux" else _in_a_watched_process(work)
    if not data:
        raise Refused(f"It takes more than {SECONDS} s or {MEMORY_BYTES // 2**20} MB to read.")
    value: T | Exception = pickle.loads(data)
    if isinstance(value, Exception):
        raise value
    return value


def _outcome(work: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps(work())
    except MemoryError:
        return b""
    except Exception as error:
        return pickle.dumps(error)


def _in_a_fork(work: Callable[[], object]) -> bytes:
    import resource

    reading, writing = os.pipe()
    if not (pid := os.fork()):
        try:
            set_limit(resource.RLIMIT_CPU, SECONDS)
            set_limit(resource.RLIMIT_AS, memory_ceiling())
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(_outcome(work))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        data = pipe.read()
    return b"" if os.waitpid(pid, 0)[1] else data


def _in_a_watched_process(work: Callable[[], object]) -> bytes:
    import psutil

    reader, pipe = _reader()
    data = b""
    with contextlib.suppress(EOFError, ConnectionError, psutil.NoSuchProcess):
        pipe.send(work)
        watched = psutil.Process(pipe.recv())
        time_limit = sum(watched.cpu_times()[:2]) + SECONDS
        memory_limit = watched.memory_info().rss + MEMORY_BYTES
        pipe.send("go")
        while (
            sum(watched.cpu_times()[:2]) < time_limit and watched.memory_info().rss < memory_limit
        ):
            if pipe.poll(_LOOK_SECONDS):
                data = pipe.recv_bytes()
                break
    if not data:
        reader.kill()
        _reader.cache_clear()
    return data


@functools.cache
def _reader() -> tuple[Any, Any]:
    """A process and a pipe to it. It is kept, since starting Python takes longer than the work."""
    import multiprocessing

    ours, theirs = multiprocessing.Pipe()
    reader = multiprocessing.get_context("spawn").Process(target=_read, args=[theirs], daemon=True)
    with theirs:
        reader.start()
    return reader, ours


def _read(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it, with no traceback
    with contextlib.suppress(EOFError, ConnectionError):
        while work := pipe.recv():
            pipe.send(os.getpid())
            pipe.recv()  # the limits start from here, with the work's modules loaded
            pipe.send_bytes(_outcome(work))
