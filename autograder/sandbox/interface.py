"""What every sandbox offers."""

import sys
from collections.abc import Callable, Mapping
from typing import Literal, Protocol

from autograder.portable.job import Job, Transcript
from autograder.portable.loader import CompiledModule

# "auto" is the Linux sandbox where that can be had, and otherwise WebAssembly.
SandboxKind = Literal["auto", "linux", "wasm", "none"]

HOST_PYTHON = sys.version_info.minor
MAX_REPLY_LINES = 200_000


class JobRunner(Protocol):
    """Runs one job at a time, each in a new worker, under the limits of `portable/limits.py`."""

    @property
    def kind(self) -> SandboxKind: ...

    @property
    def python(self) -> int:
        """The minor version of the workers' Python, which need not be the judge's."""

    @property
    def close(self) -> Callable[[], object]: ...

    def run(self, job: Job, allowance: float) -> Transcript:
        """Run the job, and stop it after `allowance` seconds in all."""

    def compile_given(self, sources: Mapping[str, str]) -> dict[str, CompiledModule]:
        """Compile the modules that come with an assignment, for the workers' Python."""
