"""Grades a class in parallel."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from pathlib import Path

from autograder.feedback.records import Summary, write_student
from autograder.portable.results import Result
from autograder.sandbox.launcher import Sandbox
from autograder.submissions.classes import Entry
from autograder.suite.load import Suite

from .grader import Grader

_grader: Grader  # each pool process has its own


def grade_class(grader: Grader, entries: list[Entry], out: Path, jobs: int) -> Iterator[Summary]:
    """Write each student's feedback under `out`, and yield their marks as they come."""
    # Forked, so that every process starts with the suite already collected and loaded.
    pool = ProcessPoolExecutor(
        min(jobs, len(entries)),
        multiprocessing.get_context("fork"),
        _start,
        (grader.suite, bool(grader.sandbox.filter)),
    )
    futures = {pool.submit(_grade_in_pool, entry, out): entry for entry in entries}

    def outcomes() -> Iterator[Summary]:
        again = []
        try:
            for future in as_completed(futures):
                if isinstance(future.exception(), BrokenExecutor) or not future.result():
                    again.append(futures[future])
                elif summary := future.result():
                    yield summary
        finally:
            pool.shutdown(cancel_futures=True)
        for entry in again:  # alone, now that the machine is quiet
            yield write_student(_grade(grader, entry), out)

    return outcomes()


def _start(suite: Suite, confined: bool) -> None:
    global _grader
    _grader = Grader(suite, Sandbox(suite.assignment.allowed_imports, confined=confined))


def _grade_in_pool(entry: Entry, out: Path) -> Summary | None:
    result = _grade(_grader, entry)
    return None if _grader.deserves_retry else write_student(result, out)


def _grade(grader: Grader, entry: Entry) -> Result:
    if entry.path and not entry.problem:
        return grader.grade(entry.student, entry.path)
    assignment = grader.suite.assignment
    return Result(entry.student, assignment.name, assignment.points, "refused", entry.problem)
