"""Graders on a Dask cluster. The suite and the submissions travel with the work."""

import logging
import os
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any
from uuid import uuid4

import distributed

from autograder.common.disk import files_in
from autograder.common.errors import UsageError
from autograder.course.assignment import SETTINGS, Assignment
from autograder.portable.results import Result
from autograder.suite.case_store import RELEASED, CaseStore, default_home, released_files
from autograder.suite.load import load_suite

from .digests import problem_file, suite_digests
from .grader import Grader
from .pool import Task, perform
from .sandboxes import open_sandbox

_Client: Any = distributed.Client  # it has no annotations

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
# Loading a suite, and running the reference, both change the whole process for a moment.
_one_at_a_time = threading.Lock()


class ClusterPool:
    """Dask places the tasks, and runs a dead worker's again on another."""

    def __init__(self, grader: Grader, address: str) -> None:
        # It logs a traceback for each lost connection, which is explained below instead.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self.client = _Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"No Dask scheduler answers at {address}: {error}") from error
        try:
            self.client.wait_for_workers(1, WORKER_SECONDS)
        except TimeoutError as error:
            self.client.close()
            raise UsageError(f"The Dask scheduler at {address} has no workers.") from error
        self.address = address
        self.name = f"arad-{uuid4().hex}"
        try:
            self.client.register_plugin(ShippedSuite(grader), name=self.name)
        except (ImportError, AttributeError) as error:
            self.client.close()
            raise UsageError(f"Install this version of Arad on every worker: {error}") from error
        self.executor = self.client.get_executor(pure=False)
        self.window = max(64, 4 * sum(self.client.nthreads().values()))

    def submit(self, task: Task) -> Future[Result]:
        self._require_scheduler()
        future: Future[Result] = self.executor.submit(_perform, self.name, _Sealed(task))
        return future

    def lost(self, future: Future[Result]) -> bool:
        if future.cancelled() or future.exception():
            self._require_scheduler()
        return future.cancelled() or isinstance(future.exception(), distributed.KilledWorker)

    def _require_scheduler(self) -> None:
        if self.client.status != "running":
            raise UsageError(
                f"The Dask scheduler at {self.address} has gone. Run the same command again: it "
                "carries on from where it stopped."
            )

    def close(self) -> None:
        if self.client.status == "running":
            self.client.unregister_worker_plugin(self.name)
        self.client.close()


class _Sealed:
    """Dask looks inside tuples, dicts and strings for the names of other tasks."""

    def __init__(self, task: Task) -> None:
        self.task = task


class ShippedSuite(distributed.WorkerPlugin):
    """An assignment's folder and its drawn cases, without the secret. Late workers get it too."""

    def __init__(self, grader: Grader) -> None:
        self.assignment = grader.suite.assignment
        self.sandbox = grader.sandbox.kind
        store = CaseStore(default_home())
        self.cases = store.read(store.cases_file(self.assignment))
        self.digests = suite_digests(grader.suite)
        self.released = default_home() / RELEASED
        self.files = {path: path.read_bytes() for path in _needed(self.assignment)}
        self.scratch: tempfile.TemporaryDirectory[str] | None = None
        self.grader: Grader | None = None

    def perform(self, task: Task) -> Result:
        with _one_at_a_time:
            self.grader = self.grader or self._load()
            return perform(self.grader, task)

    def _load(self) -> Grader:
        worker = distributed.get_worker()
        self.scratch = tempfile.TemporaryDirectory(prefix="arad-", dir=worker.local_directory)
        assignment = self._unpack(Path(self.scratch.name, "files").resolve())
        store = CaseStore(Path(self.scratch.name, "store"))
        store.write(store.cases_file(assignment), self.cases)
        suite = load_suite(assignment, store)
        if suite_digests(suite) != self.digests:
            raise UsageError(
                f"The worker at {worker.address} has another version of Arad or of Python, so its "
                "marks could differ. Install the same on every machine."
            )
        return Grader(suite, open_sandbox(self.sandbox, assignment.allowed_imports))

    def _unpack(self, root: Path) -> Assignment:
        def here(path: Path) -> Path:
            return root / Path(os.path.normpath(path)).relative_to(path.anchor)

        for path, content in self.files.items():
            here(path).parent.mkdir(parents=True, exist_ok=True)
            here(path).write_bytes(content)
        written = [
            replace(question, problem=str(here(file))) if file in self.files else question
            for question in self.assignment.written
            for file in [Path(question.problem or "")]
        ]
        parent = self.assignment.parent
        return replace(
            self.assignment,
            parent=parent and replace(parent, folder=here(parent.folder)),
            folder=here(self.assignment.folder),
            own_kinds=tuple(map(here, self.assignment.own_kinds)),
            written=tuple(replace(each, released=here(self.released)) for each in written),
        )

    def teardown(self, worker: distributed.Worker) -> None:
        if self.grader:
            self.grader.sandbox.close()
        if self.scratch:
            self.scratch.cleanup()


def _needed(assignment: Assignment) -> Iterator[Path]:
    """List only the files that grading needs, as the folder may also hold marks or the secret."""
    sides = [assignment.folder / side for side in ("public", "hidden", assignment.reference)]
    top = [*assignment.folder.glob("*.py"), assignment.folder / SETTINGS]
    problems = filter(None, map(problem_file, assignment.written))
    released = (file for question in assignment.written for file in released_files(question))
    inherited = _needed(assignment.parent) if assignment.parent else ()
    return files_in([*inherited, *sides, *top, *assignment.own_kinds, *problems, *released])


def _perform(plugin: str, sealed: _Sealed) -> Result:
    suite = distributed.get_worker().plugins[plugin]
    assert isinstance(suite, ShippedSuite)
    return suite.perform(sealed.task)
