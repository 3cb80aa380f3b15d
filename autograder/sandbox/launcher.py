"""The judge's side of the Linux sandbox."""

import marshal
import os
import signal
import socket
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from autograder.portable.job import Job, Transcript, packed
from autograder.portable.limits import REPLY_BYTES
from autograder.portable.question import GraderError
from autograder.portable.source import compile_given

from .imports import PID_BYTES, serve_imports
from .interface import HOST_PYTHON, MAX_REPLY_LINES, SandboxKind
from .policy import NoConfinement, seccomp_program
from .supervisor import LOOK_SECONDS, Supervisor

# `threading` would have every worker tidy up after other threads, and the zygote has none.
_START = """
import os, sys
sys.path += {!r}
register, os.register_at_fork = os.register_at_fork, lambda **_: None
import threading
os.register_at_fork = register
from autograder.sandbox.zygote import main
main()
"""
# A fixed hash seed makes sets iterate in the same order in a regrade.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}


class Sandbox:
    """Runs one job at a time, each in a new worker process."""

    python = HOST_PYTHON
    compile_given = staticmethod(compile_given)

    def __init__(
        self, allowed_imports: Sequence[str] = (), *, confined: bool = True, wait: bool = True
    ) -> None:
        """Without `wait` it starts in the background, until the caller's `wait_until_ready`."""
        self.kind: SandboxKind = "linux" if confined else "none"
        self.allowed_imports = tuple(allowed_imports)
        self.filter = seccomp_program() if confined else b""
        self._start()
        if wait:
            self.wait_until_ready()

    def _start(self) -> None:
        self.control, theirs = socket.socketpair()
        path = [str(Path(__file__).parents[2]), *filter(None, sys.path)]
        command = [sys.executable, "-S", "-P", "-c", _START.format(path), str(theirs.fileno())]
        kept = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
        with theirs:
            self.zygote = subprocess.Popen(
                [*command, self.filter.hex(), *self.allowed_imports],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=_ENVIRONMENT | kept,
                cwd="/",
                start_new_session=True,
            )
        self.close = weakref.finalize(self, _stop, self.zygote, self.control, os.getpid())

    def wait_until_ready(self) -> None:
        greeting = self.control.recv(200)
        if greeting != b"ready":
            self.close()
            if greeting:
                raise NoConfinement(greeting.decode())
            raise GraderError("The sandbox did not start.")

    def run(self, job: Job, allowance: float) -> Transcript:
        if not self.close.alive:
            self._start()
            self.wait_until_ready()
        with _scratch_file() as job_file, _scratch_file() as reply_file:
            job_file.write(packed(job))
            job_file.flush()
            try:
                supervisor = self._supervise(job_file, reply_file, job.seconds, allowance)
                code, used = marshal.loads(self.control.recv(200))
            except (OSError, EOFError) as error:
                self.close()
                raise GraderError("The sandbox stopped unexpectedly.") from error
            reply_file.seek(0)
            lines = reply_file.read().split(b"\n", MAX_REPLY_LINES)[:-1]
            full = reply_file.tell() >= REPLY_BYTES
        if -code == signal.SIGKILL and not supervisor.ending:  # no worker can signal itself
            raise GraderError("A worker was killed from outside. Is the machine short of memory?")
        ending = supervisor.ending or ("time" if -code == signal.SIGPROF else "died")
        return Transcript(lines, "oversized" if full else ending, used + supervisor.waited)

    def _supervise(
        self, job_file: IO[bytes], reply_file: IO[bytes], seconds: float, allowance: float
    ) -> Supervisor:
        """Start a worker, and hand it modules until it ends."""
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                files = [job_file.fileno(), reply_file.fileno(), theirs.fileno()]
                socket.send_fds(self.control, [b"j"], files)
            if not (pid := ours.recv(PID_BYTES)):
                raise EOFError("The worker ended before it ran any of the student's code.")
            supervisor = Supervisor(int.from_bytes(pid), reply_file, seconds, allowance)
            ours.settimeout(LOOK_SECONDS)
            serve_imports(ours, self.allowed_imports, supervisor.look)
        return supervisor


def _scratch_file() -> IO[bytes]:
    """In memory where possible, so that a full disk cannot pass for a student's crash."""
    if hasattr(os, "memfd_create"):  # conda's builds of Python lack it, even on Linux
        return os.fdopen(os.memfd_create("arad"), "w+b")
    return tempfile.TemporaryFile()


def _stop(zygote: "subprocess.Popen[bytes]", control: socket.socket, owner: int) -> None:
    control.close()
    if os.getpid() == owner and zygote.poll() is None:
        os.killpg(zygote.pid, signal.SIGKILL)
        zygote.wait()
