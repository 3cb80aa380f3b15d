"""Grades a class, running only the questions that have no valid stored result."""

import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import replace

from autograder.intake.entries import Entry
from autograder.intake.files import Files, Refused
from autograder.portable.question import PreparedQuestion, RubricLine
from autograder.portable.results import LineResult, QuestionResult, Result

from .digests import (
    first_version_digest,
    kit_digest,
    program_digest,
    submission_digest,
    suite_digests,
)
from .grader import Grader, StoredResult
from .pool import Pool, Task
from .result_store import ResultStore
from .unread import UNKNOWN_PROBLEM

# A commit waits for the disk, so quick results share one. A kill loses only the latest of them.
_COMMIT_SECONDS = 0.5


class Batch:
    """It holds a few submissions at a time, whatever the size of the class."""

    def __init__(self, grader: Grader, result_store: ResultStore, *, fresh: bool = False) -> None:
        self.grader = grader
        self.result_store = result_store
        self.fresh = fresh
        self.tests = suite_digests(grader.suite)
        self.kit = kit_digest(grader.suite.assignment)
        self.questions = {question.name: question for question in grader.suite.questions}
        self.submissions: dict[str, str] = {}  # each student's digest
        self.unread: dict[str, tuple[str, str]] = {}  # the status and reason, if unreadable
        self.questions_run = 0
        self.next_commit = 0.0

    def run(self, entries: Iterable[Entry], pool: Pool) -> None:
        running: dict[Future[StoredResult], Task] = {}
        again: list[str] = []
        try:
            for task in self._tasks(entries):
                running[pool.submit(task)] = task
                again += self._collect(running, pool, leave=pool.window - 1)
            again += self._collect(running, pool, leave=0)
            for submission in again:  # retry each alone, so that only its own files can fail it
                files = self.result_store.files(submission)
                task = Task(submission, files, self._still_valid(submission, files))
                list(self._collect({pool.submit(task): task}, pool, leave=0))
        finally:
            with closing(pool):
                self.result_store.database.commit()

    def _tasks(self, entries: Iterable[Entry]) -> Iterator[Task]:
        seen = set()
        for entry in entries:
            try:
                files = entry.read()
            except Refused as error:
                self.unread[entry.student] = "missing" if entry.missing else "refused", str(error)
                continue
            except OSError as error:
                self.unread[entry.student] = "error", f"The grader could not read it. {error}"
                continue
            submission = self.submissions[entry.student] = submission_digest(files)
            if submission not in seen:
                seen.add(submission)
                still_valid = frozenset() if self.fresh else self._still_valid(submission, files)
                if len(still_valid) < len(self.tests):
                    yield Task(submission, files, still_valid)

    def _still_valid(self, submission: str, files: Files) -> frozenset[str]:
        """Return the questions whose tests and program are the same as for the stored result."""
        work = self.result_store.work(submission)
        if not work or (work.kit != self.kit and work.program != self._program(files)):
            return frozenset()
        return frozenset(name for name, _ in work.settled.items() & self.tests.items())

    def _program(self, files: Files) -> str | None:
        try:
            return program_digest(self.grader.matcher.match(files))
        except Exception:  # the submission is then run, and its result reports the error
            return None

    def _collect(
        self, running: dict[Future[StoredResult], Task], pool: Pool, leave: int
    ) -> Iterator[str]:
        """Store what has finished, and yield the submissions that deserve another try."""
        while True:
            full = len(running) > leave
            # The result of `wait` is not used, because it omits the futures that Dask cancels.
            wait(running, 1 if full else 0, FIRST_COMPLETED)
            for future in [future for future in running if future.done()]:
                task = running.pop(future)
                outcome = self._outcome(future, pool)
                self._record(task, outcome)
                if outcome.result.status == "error":
                    yield task.submission
            if time.monotonic() >= self.next_commit:
                self.result_store.database.commit()
                self.next_commit = time.monotonic() + _COMMIT_SECONDS
            if len(running) <= leave:
                return

    def _outcome(self, future: Future[StoredResult], pool: Pool) -> StoredResult:
        if pool.lost(future):
            return StoredResult(
                self.grader.blank("error", "The process that graded it was killed.")
            )
        return future.result()

    def _record(self, task: Task, outcome: StoredResult) -> None:
        result = outcome.result
        self.questions_run += sum(question.name in self.questions for question in result.questions)
        settled = {name: tests for name, tests in self.tests.items() if name in task.skip}
        if result.status == "graded":
            settled |= self.tests
        if task.skip and (earlier := self.result_store.work(task.submission)):
            kept = {q.name: q for q in earlier.result.questions if q.name in task.skip}
            questions = kept | {question.name: question for question in result.questions}
            on_code = [note for note in earlier.result.notes if note not in earlier.sheet_notes]
            notes = dict.fromkeys(on_code + result.notes)
            result = replace(result, questions=list(questions.values()), notes=list(notes))
        result = self._with_earlier_marks(result, task)
        work = replace(outcome, result=result, settled=settled, kit=self.kit)
        self.result_store.record(task.submission, task.files, work)

    def _with_earlier_marks(self, result: Result, task: Task) -> Result:
        """Keep a written question's stored marks if the problem that it answers is now unknown."""
        unknown = {q.name: q for q in result.questions if UNKNOWN_PROBLEM in q.doubts}
        if not unknown:
            return result
        names = first_version_digest(task.files), task.submission
        kept = {
            question.name: _scaled(question, unknown[question.name].max_score)
            for name in names
            if (work := self.result_store.work(name))
            for question in work.result.questions
            if question.name in unknown and question.max_score and not question.doubts
            if question.score or name == task.submission  # or its answers may have been unread
        }
        return replace(result, questions=[kept.get(q.name, q) for q in result.questions])

    def result(self, student: str) -> Result:
        """Return what the tests give a student, at today's points."""
        if student in self.unread:
            return replace(self.grader.blank(*self.unread[student]), student=student)
        work = self.result_store.work(self.submissions[student])
        assert work, "every submission is stored before any is published"
        stored = work.result
        result = replace(self.grader.blank(stored.status, stored.reason), student=student)
        if result.status != "graded":
            return result
        return replace(result, questions=self._priced(stored.questions), notes=stored.notes)

    def _priced(self, stored: Sequence[QuestionResult]) -> list[QuestionResult]:
        found = {question.name: question for question in stored}
        return [
            repriced(found[name], self.questions[name]) if name in self.questions else found[name]
            for name in self.tests
            if name in found
        ]


def _scaled(question: QuestionResult, points: float) -> QuestionResult:
    scale = points / question.max_score
    lines = [
        replace(line, score=line.score * scale, max_score=line.max_score * scale)
        for line in question.lines
    ]
    return replace(question, lines=lines)


def repriced(question: QuestionResult, prepared: PreparedQuestion) -> QuestionResult:
    """Apply today's points to a stored result. A line pays all or nothing, so no run is needed."""
    rubrics = {line.name: line for line in prepared.lines}
    lines = [_repriced_line(line, rubrics[line.name]) for line in question.lines]
    return replace(question, title=prepared.title, lines=lines)


def _repriced_line(line: LineResult, rubric: RubricLine) -> LineResult:
    if (line.text, line.max_score) == (rubric.text, rubric.points):
        return line
    score = rubric.points if line.status == "passed" else 0
    return replace(line, text=rubric.text, score=score, max_score=rubric.points)
