"""Runs each job in a plain subprocess. It confines nothing: the code is the student's own."""

import contextlib
import marshal
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from autograder.portable.attempt import MAX_FRAMES, reply
from autograder.portable.job import Job, Transcript, packed
from autograder.portable.loader import CompiledModule
from autograder.portable.question import GraderError

from . import worker

_START = f"import sys; sys.path.append(sys.argv.pop()); import {worker.__name__} as w; w.main()"
_DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+) in (\S+)')
# The same as in grading, so that sets iterate in the same order on every run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONPATH": "", "PYTHONINSPECT": ""}


class Launcher:
    def __init__(self, allowed_imports: Sequence[str] = ()) -> None:
        self.allowed_imports = list(allowed_imports)
        self.met_breakpoint = False

    def run(self, job: Job, allowance: float) -> Transcript:
        # An editor's debugger would follow into the worker, and stop there on every case.
        debugger = sys.modules.get("pydevd")
        unfollowed = getattr(debugger, "skip_subprocess_arg_patch", contextlib.nullcontext)
        try:
            with unfollowed():
                done = subprocess.run(
                    [sys.executable, "-S", "-P", "-c", _START, str(Path(__file__).parents[3])],
                    input=marshal.dumps((packed(job), self.allowed_imports, [*map(str, sys.path)])),
                    capture_output=True,
                    env=os.environ | _ENVIRONMENT,
                    timeout=allowance,
                )
        except subprocess.TimeoutExpired as expired:
            return Transcript((expired.stdout or b"").split(b"\n")[:-1], "time", allowance)
        self.met_breakpoint |= worker.BREAKPOINT in done.stderr
        lines, remarks = done.stdout.split(b"\n")[:-1], done.stderr.decode(errors="replace")
        if not lines and "Timeout (" not in remarks and done.returncode == 1:
            raise GraderError(f"Python did not start for the tests.\n{remarks}")
        if "Timeout (" in remarks:
            lines.append(_timed_out(job, remarks))
        return Transcript(lines)


def _timed_out(job: Job, dump: str) -> bytes:
    """Make the reply of a worker that timed out, from faulthandler's dump of its stack."""
    units = [CompiledModule(*unit) for unit in getattr(job, "units", {}).values()]
    student_files = {unit.filename for unit in units if unit.by_student}
    frames = [
        [file, int(line), function]
        for file, line, function in _DUMPED_FRAME.findall(dump)
        if file in student_files
    ]
    return reply("time", frames=frames[:MAX_FRAMES][::-1])
