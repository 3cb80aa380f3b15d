"""A warm, clean process that forks one worker for each job.

It never reads a job itself, so no worker inherits anything of another submission.
"""

import contextlib
import gc
import importlib
import marshal
import os
import resource
import signal
import socket
import sys
from functools import partial
from importlib.machinery import PathFinder
from typing import NoReturn

from autograder.portable.attempt import REPLY_BYTES
from autograder.portable.job import Job, allow_for_scripts, work

from .confine import Walls, set_limit
from .imports import AskTheJudge
from .stopwatch import SignalStopwatch

CPU_SECONDS = 15  # for all of a question's cases
WALL_SECONDS = 60
READY = b"ready"

# A worker cannot load compiled extensions, so those that students may want are loaded here.
# The pure modules are here only because most submissions import them.
PRELOADED = """
    _blake2 _contextvars _csv _datetime _decimal _lsprof _md5 _pickle _posixsubprocess _sha1 _sha2
    _sha256 _sha3 _sha512 _statistics array binascii cmath fcntl select termios unicodedata zlib
    abc bisect collections copy dataclasses enum fractions functools heapq itertools math operator
    queue string typing __future__
""".split()  # noqa: SIM905


def main() -> None:
    """Arguments: the control socket, the seccomp filter in hex (or nothing), allowed packages."""
    control = socket.socket(fileno=int(sys.argv[1]))
    _preload([*PRELOADED, *sys.argv[3:]])
    walls = Walls(bytes.fromhex(sys.argv[2])) if sys.argv[2] else None
    if walls and _fork_and_wait(partial(_rehearse, walls))[0]:
        control.send(b"the kernel refused a seccomp filter")
        return
    allow_for_scripts(on_breakpoint=lambda *_, **__: None)
    sys.meta_path.remove(PathFinder)
    del sys.path[:], sys.argv[1:]
    gc.freeze()  # or each worker's first collection would copy every page
    control.send(READY)
    os.dup2(1, 2)
    while True:
        _, descriptors, _, _ = socket.recv_fds(control, 1, 3)
        if not descriptors:
            return
        outcome = _fork_and_wait(partial(_be_worker, walls, control, *descriptors))
        for descriptor in descriptors:
            os.close(descriptor)
        control.send(marshal.dumps(outcome))


def _preload(names: list[str]) -> None:
    # `threading` would have every worker tidy up after other threads, and the zygote has none.
    register, os.register_at_fork = os.register_at_fork, lambda **_: None
    importlib.import_module("threading")
    os.register_at_fork = register
    for name in names:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)


def _fork_and_wait(child: "partial[NoReturn]") -> tuple[int, float]:
    """The child's exit code, and the processor time that it used."""
    pid = os.fork()
    if not pid:
        try:
            child()
        finally:
            os._exit(1)
    signal.signal(signal.SIGALRM, lambda *_: os.kill(pid, signal.SIGKILL))
    signal.alarm(WALL_SECONDS)
    _, status, usage = os.wait4(pid, 0)
    signal.alarm(0)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime


def _rehearse(walls: Walls) -> NoReturn:
    """Succeeds only if the walls go up and then stop a call that is not on the list."""
    walls.close_in()
    os._exit(os.getppid() > 0)


def _be_worker(
    walls: Walls | None, control: socket.socket, job_file: int, reply_file: int, imports: int
) -> NoReturn:
    control.close()
    job = Job(*marshal.loads(os.pread(job_file, os.fstat(job_file).st_size, 0)))
    os.close(job_file)
    sys.meta_path.append(AskTheJudge(imports))
    set_limit(resource.RLIMIT_CPU, int(CPU_SECONDS * max(1, job.seconds)))
    set_limit(resource.RLIMIT_FSIZE, REPLY_BYTES)
    set_limit(resource.RLIMIT_CORE, 0)
    if walls:
        walls.close_in()

    def send(line: bytes) -> None:
        os.write(reply_file, line + b"\n")

    work(job, send, partial(SignalStopwatch, job.seconds, send))
    os._exit(0)
