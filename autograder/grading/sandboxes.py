"""Chooses the sandbox, and starts it."""

import sys
from collections.abc import Callable, Sequence

from autograder.common.errors import UsageError
from autograder.portable.question import GraderError
from autograder.portable.source import compile_given
from autograder.sandbox.interface import HOST_PYTHON, JobRunner, SandboxKind
from autograder.sandbox.launcher import Sandbox
from autograder.sandbox.policy import NoConfinement
from autograder.suite.load import Track, untracked


def open_sandbox(
    kind: SandboxKind, allowed_imports: Sequence[str], track: Track = untracked
) -> JobRunner:
    return start_sandbox(kind, allowed_imports, track)()


def start_sandbox(
    kind: SandboxKind, allowed_imports: Sequence[str], track: Track = untracked
) -> Callable[[], JobRunner]:
    """Start a sandbox in the background, and return a function that waits until it is ready."""

    def instead(error: NoConfinement) -> JobRunner:
        if kind != "auto":
            raise error
        return _webassembly(allowed_imports, track)

    def wait() -> JobRunner:
        try:
            forking.wait_until_ready()
        except NoConfinement as error:
            return instead(error)
        return forking

    try:
        if kind == "wasm":
            ready = _webassembly(allowed_imports, track)
        elif kind == "none" and sys.platform != "linux":
            ready = PlainProcesses(allowed_imports)
        else:
            forking = Sandbox(allowed_imports, confined=kind != "none", wait=False)
            return wait
    except NoConfinement as error:
        ready = instead(error)
    return lambda: ready


def newer_sandbox(sandbox: JobRunner, allowed_imports: Sequence[str]) -> JobRunner | None:
    """A sandbox whose Python is newer than this one's, if there is one for these packages."""
    from autograder.sandbox.wasm.launcher import WasmSandbox

    try:
        return WasmSandbox(allowed_imports) if WasmSandbox.python > sandbox.python else None
    except (UsageError, GraderError):
        return None


def _webassembly(allowed_imports: Sequence[str], track: Track) -> JobRunner:
    from autograder.sandbox.wasm.launcher import WasmSandbox  # Linux seldom needs it

    return WasmSandbox(allowed_imports, track)


class PlainProcesses:
    """What --no-sandbox means on macOS and Windows: the workers of a student's kit."""

    kind: SandboxKind = "none"
    python = HOST_PYTHON
    compile_given = staticmethod(compile_given)

    def __init__(self, allowed_imports: Sequence[str]) -> None:
        from autograder.release.kit.launcher import Launcher

        self.run = Launcher(allowed_imports).run

    def close(self) -> None:
        """No process outlives its job."""
