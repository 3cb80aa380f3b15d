"""A warm, clean process that forks one worker for each job.

It never reads a job itself, so no worker inherits anything of another submission.
"""

import contextlib
import gc
import importlib
import marshal
import os
import resource
import socket
import sys
from functools import partial
from importlib.machinery import PathFinder
from signal import ITIMER_REAL, SIGALRM, SIGKILL, setitimer, signal
from typing import NoReturn

from autograder.portable.environment import stand_in_for_the_system
from autograder.portable.job import unpacked
from autograder.portable.limits import COMPILED_MODULES, REPLY_BYTES, set_limit
from autograder.portable.stopwatch import Stopwatch

from .confine import Confinement
from .imports import PID_BYTES, AskTheJudge
from .stopwatch import start_ticking

READY = b"ready"
_JUDGE = os.getppid()

JOB_MODULES = [
    "autograder.portable.forbidden",
    "autograder.portable.repair.job",
    "autograder.portable.tracing.job",
]
# Most submissions import some of these.
POPULAR_MODULES = """
    abc bisect collections copy dataclasses enum fractions functools heapq itertools operator queue
    string typing __future__
""".split()  # noqa: SIM905


def main() -> None:
    """Arguments: the control socket, the seccomp filter in hex (or nothing), allowed packages."""
    control = socket.socket(fileno=int(sys.argv[1]))
    # A worker can open no file, so it cannot load a compiled module itself.
    for name in [*COMPILED_MODULES, *JOB_MODULES, *POPULAR_MODULES, *sys.argv[3:]]:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    confinement = Confinement(bytes.fromhex(sys.argv[2])) if sys.argv[2] else None
    if confinement and _fork_and_wait(partial(_rehearse, confinement))[0]:
        control.send(b"the kernel refused a seccomp filter")
        return
    stand_in_for_the_system(on_breakpoint=lambda *_, **__: None)
    sys.meta_path.remove(PathFinder)
    del sys.path[:], sys.argv[1:]
    gc.freeze()  # or each worker's first collection would copy every page
    control.send(READY)
    os.dup2(1, 2)
    while True:
        _, descriptors, _, _ = socket.recv_fds(control, 1, 3)
        if not descriptors:
            return
        outcome = _fork_and_wait(partial(_be_worker, confinement, control, *descriptors))
        for descriptor in descriptors:
            os.close(descriptor)
        control.send(marshal.dumps(outcome))


def _fork_and_wait(child: "partial[NoReturn]") -> tuple[int, float]:
    """The child's exit code, and the processor time that it used."""
    pid = os.fork()
    if not pid:
        try:
            child()
        finally:
            os._exit(1)

    def end_an_orphan(*_: object) -> None:
        if os.getppid() != _JUDGE:
            os.kill(pid, SIGKILL)

    signal(SIGALRM, end_an_orphan)
    setitimer(ITIMER_REAL, 1, 1)
    _, status, usage = os.wait4(pid, 0)
    setitimer(ITIMER_REAL, 0)
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime


def _rehearse(confinement: Confinement) -> NoReturn:
    """Succeeds only if the walls go up and then stop a call that is not on the list."""
    confinement.apply()
    os._exit(os.getppid() > 0)


def _be_worker(
    confinement: Confinement | None,
    control: socket.socket,
    job_file: int,
    reply_file: int,
    imports: int,
) -> NoReturn:
    control.close()
    job = unpacked(os.pread(job_file, os.fstat(job_file).st_size, 0))
    os.close(job_file)
    sys.meta_path.append(AskTheJudge(imports))
    set_limit(resource.RLIMIT_FSIZE, REPLY_BYTES)
    set_limit(resource.RLIMIT_CORE, 0)
    if confinement:
        confinement.apply()

    def send(line: bytes) -> None:
        os.write(reply_file, line + b"\n")

    stopwatch = Stopwatch(job.seconds, 1, send)
    start_ticking(stopwatch)
    os.write(imports, os.getpid().to_bytes(PID_BYTES))
    job.perform(send, stopwatch)
    os._exit(0)
