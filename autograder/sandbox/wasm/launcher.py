"""The judge's side of the WebAssembly sandbox."""

import contextlib
import marshal
import os
import subprocess
import weakref
from binascii import a2b_base64
from collections.abc import Mapping, Sequence
from typing import Any

from autograder.portable.job import CasesJob, Job, Transcript, packed
from autograder.portable.limits import SUBMISSION_SECONDS
from autograder.portable.loader import CompiledModule
from autograder.portable.question import GraderError

from ..interface import MAX_REPLY_LINES, SandboxKind
from .build import Track, python_command, worker_image
from .guest.given import CompileGivenJob

PYTHON = 14  # componentize-py holds CPython 3.14

_HOST = "from autograder.sandbox.wasm.host import main; main()"
_STOPPED = b'["time"'


class WasmSandbox:
    """Runs one job at a time, each in a new WebAssembly instance."""

    kind: SandboxKind = "wasm"
    python = PYTHON

    def __init__(
        self, allowed_imports: Sequence[str] = (), track: Track = lambda steps, _: steps
    ) -> None:
        self.image = worker_image(allowed_imports, track)
        if self._start():  # it may have been compiled for another processor, in a shared folder
            self.image.unlink()
            self.image = worker_image(allowed_imports, track)
            self._restart()

    def _start(self) -> str:
        """Start the host, and return why it cannot use the image, if it cannot."""
        command = python_command(_HOST, self.image)
        self.host = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.close = weakref.finalize(self, _stop, self.host, os.getpid())
        if objection := str(self._ask(b"")):
            self.close()
        return objection

    def _restart(self) -> None:
        if objection := self._start():
            raise GraderError(f"The WebAssembly sandbox did not start. {objection}")

    def compile_given(self, sources: Mapping[str, str]) -> dict[str, CompiledModule]:
        lines = self.run(CompileGivenJob(dict(sources)), SUBMISSION_SECONDS).lines
        if not lines:
            raise GraderError(f"The assignment's own files do not compile in Python 3.{PYTHON}.")
        # This worker ran none of the student's code, so its reply can be unmarshalled.
        units = marshal.loads(a2b_base64(lines[0]))
        return {name: CompiledModule(*unit) for name, unit in units.items()}

    def run(self, job: Job, allowance: float) -> Transcript:
        transcript = self._run(job, allowance, None)
        if transcript.ending == "time" and isinstance(job, CasesJob):
            transcript.lines.extend(self._last_words(job, transcript, allowance))
        return transcript

    def _last_words(self, job: Job, ended: Transcript, allowance: float) -> list[bytes]:
        """Run the job again, to learn the line that it was on when its fuel ran out."""
        if ended.seconds >= allowance:
            return []
        again = self._run(job, ended.seconds, len(ended.lines)).lines
        return [line for line in again[len(ended.lines) :][:1] if line.startswith(_STOPPED)]

    def _run(self, job: Job, allowance: float, watch_from: int | None) -> Transcript:
        if not self.close.alive:
            self._restart()
        request = packed(job), job.seconds, allowance, watch_from
        replies, ending, seconds, host_goes_on = self._ask(marshal.dumps(request))
        if not host_goes_on:
            self.close()
        return Transcript(replies.split(b"\n", MAX_REPLY_LINES)[:-1], ending, seconds)

    def _ask(self, request: bytes) -> Any:
        assert self.host.stdin and self.host.stdout
        try:
            self.host.stdin.write(request)
            self.host.stdin.flush()
            return marshal.load(self.host.stdout)
        except (OSError, EOFError) as error:
            self.close()
            raise GraderError("The WebAssembly sandbox stopped unexpectedly.") from error


def _stop(host: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        host.kill()
        with contextlib.suppress(OSError), host:  # this closes its pipes, and waits for it
            pass
