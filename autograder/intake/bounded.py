"""Runs Arad's own code on a student's text, under limits of time and memory."""

import os
import pickle
import resource
import sys
from collections.abc import Callable
from typing import TypeVar

from autograder.portable.limits import MEMORY_BYTES, memory_ceiling, set_limit

from .files import Refused

T = TypeVar("T")

SECONDS = 20  # of processor time


def bounded(work: Callable[[], T]) -> T:
    """Call `work` in a copy of this process. It must not run any student's code."""
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        try:
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(_outcome(work))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        data = pipe.read()
    if os.waitpid(pid, 0)[1] or not data:
        raise Refused(f"It takes more than {SECONDS} s or {MEMORY_BYTES // 2**20} MB to read.")
    value: T | Exception = pickle.loads(data)
    if isinstance(value, Exception):
        raise value
    return value


def _outcome(work: Callable[[], object]) -> bytes:
    set_limit(resource.RLIMIT_CPU, SECONDS)
    if sys.platform == "linux":
        set_limit(resource.RLIMIT_AS, memory_ceiling())
    try:
        return pickle.dumps(work())
    except MemoryError:
        return b""
    except Exception as error:
        return pickle.dumps(error)
