"""The judge's side of the sandbox."""

import marshal
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from autograder.errors import UsageError
from autograder.portable.attempt import REPLY_BYTES
from autograder.portable.candidate import Transcript
from autograder.portable.job import Job
from autograder.portable.paper import GraderError

from .imports import serve_imports
from .policy import WAYS_OUT, NoConfinement, seccomp_program

MAX_REPLY_LINES = 200_000
# A timeout is in doubt when the worker had less than this share of a processor.
FAIR_SHARE = 0.75

_START = "import sys; sys.path += {!r}; from autograder.sandbox.zygote import main; main()"
# A fixed hash seed makes sets iterate in the same order in a regrade.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}


class Sandbox:
    """Runs one job at a time, each in a new worker."""

    def __init__(
        self, allowed_imports: Sequence[str] = (), *, confined: bool = True, wait: bool = True
    ) -> None:
        """Without `wait` it starts in the background, until the caller's `wait_until_ready`."""
        if os.name != "posix":
            raise UsageError(f"Grading does not run on Windows itself. {WAYS_OUT.split('. ')[0]}.")
        self.allowed_imports = tuple(allowed_imports)
        self.filter = seccomp_program() if confined else b""
        self.doubtful_timeouts = 0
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

    def run(self, job: Job) -> Transcript:
        if not self.close.alive:
            self._start()
            self.wait_until_ready()
        ours, theirs = socket.socketpair()
        with _scratch_file() as job_file, _scratch_file() as reply_file, ours:
            job_file.write(marshal.dumps(tuple(job)))
            job_file.flush()
            began = time.monotonic()
            try:
                with theirs:
                    files = [job_file.fileno(), reply_file.fileno(), theirs.fileno()]
                    socket.send_fds(self.control, [b"j"], files)
                serve_imports(ours, self.allowed_imports)
                code, cpu_seconds = marshal.loads(self.control.recv(200))
            except (OSError, EOFError) as error:
                self.close()
                raise GraderError("The sandbox stopped unexpectedly.") from error
            reply_file.seek(0)
            lines = reply_file.read().split(b"\n", MAX_REPLY_LINES)[:-1]
            if reply_file.tell() >= REPLY_BYTES:
                return Transcript(lines, "oversized")
        killed = -code in (signal.SIGKILL, signal.SIGPROF, signal.SIGXCPU)
        if killed or (lines and lines[-1].startswith(b'["time"')):
            self.doubtful_timeouts += cpu_seconds < FAIR_SHARE * (time.monotonic() - began)
        return Transcript(lines, "time" if killed else "died")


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
