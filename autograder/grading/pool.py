"""Graders in other processes, on this machine."""

import os
import signal
import threading
import time
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TYPE_CHECKING, NamedTuple, Protocol

from autograder.common.processes import process_pool
from autograder.intake.files import Files
from autograder.portable.results import Result
from autograder.sandbox.interface import SandboxKind
from autograder.suite.load import Suite

from .grader import Grader
from .sandboxes import open_sandbox

if TYPE_CHECKING:
    from autograder.suite.locating import Solutions

JUDGING_SECONDS = 120  # of the judge's own processor time, for one submission

_grader: Grader  # each pool process has its own
_deadline = float("inf")  # in processor time


class Task(NamedTuple):
    submission: str  # the digest of `files`
    files: Files
    skip: frozenset[str]  # the questions whose stored results still hold
    marked: Result | None = None  # if so, the task is to locate its faults
    solutions: "Solutions" = {}


class Pool(Protocol):
    window: int  # how many tasks to queue, so that no grader waits

    def submit(self, task: Task) -> Future[Result]: ...

    def lost(self, future: Future[Result]) -> bool:
        """Return whether a task that has ended did so because its process died."""

    def close(self) -> None: ...


def perform(grader: Grader, task: Task) -> Result:
    if task.marked:
        return grader.locate(task.files, task.marked, task.solutions)
    return grader.attempt(task.files, task.skip)


class LocalPool:
    """Starts when there is work, and starts again if one of its processes is killed."""

    def __init__(self, grader: Grader, jobs: int) -> None:
        self.jobs = jobs
        self.window = 4 * jobs
        self.arguments = grader.suite, grader.sandbox.kind
        self.executor: ProcessPoolExecutor | None = None

    def submit(self, task: Task) -> Future[Result]:
        if self.executor:
            try:
                return self.executor.submit(_perform, task)
            except BrokenExecutor:
                self.close()
        self.executor = process_pool(self.jobs, _start, *self.arguments)
        return self.executor.submit(_perform, task)

    def lost(self, future: Future[Result]) -> bool:
        return future.cancelled() or isinstance(future.exception(), BrokenExecutor)

    def close(self) -> None:
        if self.executor:
            self.executor.shutdown(cancel_futures=True)
        self.executor = None


def _start(suite: Suite, sandbox: SandboxKind) -> None:
    global _grader
    _grader = Grader(suite, open_sandbox(sandbox, suite.assignment.allowed_imports))
    if not hasattr(signal, "setitimer"):
        threading.Thread(target=_exit_at_the_deadline, daemon=True).start()


def _exit_at_the_deadline() -> None:
    """Stand in for the timer signal that Windows lacks."""
    while time.process_time() < _deadline:
        time.sleep(1)
    os._exit(1)


def _perform(task: Task) -> Result:
    # No check takes this long on a real reply. The timer ends this process, and not the run.
    global _deadline
    _deadline = time.process_time() + JUDGING_SECONDS
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, JUDGING_SECONDS)
    return perform(_grader, task)
