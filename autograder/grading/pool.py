"""Graders in other processes, on this machine."""

import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TYPE_CHECKING, NamedTuple, Protocol

from autograder.intake.files import Files
from autograder.sandbox.launcher import Sandbox
from autograder.suite.load import Suite

from .grader import Grader, StoredResult

if TYPE_CHECKING:
    from autograder.suite.locating import Solutions

JUDGING_SECONDS = 120  # of the judge's own processor time, for one submission

_grader: Grader  # each pool process has its own


class Task(NamedTuple):
    submission: str  # the digest of `files`
    files: Files
    skip: frozenset[str]  # the questions whose stored results still hold
    marked: StoredResult | None = None  # if so, the task is to locate its faults
    solutions: "Solutions" = {}


class Pool(Protocol):
    window: int  # how many tasks to queue, so that no grader waits

    def submit(self, task: Task) -> Future[StoredResult]: ...

    def lost(self, future: Future[StoredResult]) -> bool:
        """Return whether a task that has ended did so because its process died."""

    def close(self) -> None: ...


def perform(grader: Grader, task: Task) -> StoredResult:
    if task.marked:
        return grader.locate(task.files, task.marked, task.solutions)
    return grader.attempt(task.files, task.skip)


class LocalPool:
    """Starts when there is work, and starts again if one of its processes is killed."""

    def __init__(self, grader: Grader, jobs: int) -> None:
        self.jobs = jobs
        self.window = 4 * jobs
        self.arguments = grader.suite, bool(grader.sandbox.filter)
        self.executor: ProcessPoolExecutor | None = None

    def submit(self, task: Task) -> Future[StoredResult]:
        if self.executor:
            try:
                return self.executor.submit(_perform, task)
            except BrokenExecutor:
                self.close()
        # Forked, so that every process starts with the suite already collected and loaded.
        context = multiprocessing.get_context("fork")
        self.executor = ProcessPoolExecutor(self.jobs, context, _start, self.arguments)
        return self.executor.submit(_perform, task)

    def lost(self, future: Future[StoredResult]) -> bool:
        return future.cancelled() or isinstance(future.exception(), BrokenExecutor)

    def close(self) -> None:
        if self.executor:
            self.executor.shutdown(cancel_futures=True)
        self.executor = None


def _start(suite: Suite, confined: bool) -> None:
    global _grader
    gc.freeze()  # or the first collection would copy every page of the parent
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it, with no traceback
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _grader = Grader(suite, Sandbox(suite.assignment.allowed_imports, confined=confined))


def _exit_with_parent() -> None:
    """End this process when its parent ends, or it would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _perform(task: Task) -> StoredResult:
    # No check takes this long on a real reply. The signal ends this process, and not the run.
    signal.setitimer(signal.ITIMER_PROF, JUDGING_SECONDS)
    return perform(_grader, task)
