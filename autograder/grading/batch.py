"""Grades a class, running only the questions that have no valid stored result."""

import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import replace

from autograder.common.disk import digest
from autograder.intake.entries import Entry
from autograder.intake.files import Files, Refused
from autograder.portable.question import PreparedQuestion, RubricLine
from autograder.portable.results import Doubt, LineResult, QuestionResult, Result
from autograder.suite.load import Track, untracked

from .digests import (
    first_version_digest,
    kit_digest,
    program_digest,
    submission_digest,
    suite_digests,
)
from .grader import Grader
from .lenders import right_answers
from .pool import Pool, Task
from .result_store import ResultStore
from .unread import UNKNOWN_PROBLEM

# A commit waits for the disk, so quick results share one. A kill loses only the latest of them.
_COMMIT_SECONDS = 0.5

UNLOCATED = Doubt(
    "The search for the faulty line was stopped, so a slip may not have earned its share.",
    "Grade again. If this stays, mark the question yourself.",
)


class Batch:
    """It holds a few submissions at a time, whatever the size of the class."""

    def __init__(
        self, grader: Grader, result_store: ResultStore, *, fresh: bool = False, locate: bool = True
    ) -> None:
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
        settings = [*self.tests.values(), str(grader.suite.assignment.slip_percent)]
        self._locating = digest(settings) if locate and grader.locates else ""
        self._unlocated: dict[str, set[str]] = {}  # the failed questions of each such submission

    def run(self, entries: Iterable[Entry], pool: Pool, track: Track = untracked) -> None:
        """Mark everyone, and then locate faults, which borrows from the answers that were right."""
        try:
            self._perform(self._tasks(track(list(entries), "Grading")), pool)
            if self._unlocated:
                self._perform(self._locating_tasks(track), pool)
        finally:
            with closing(pool):
                self.result_store.database.commit()

    def _perform(self, tasks: Iterable[Task], pool: Pool) -> None:
        running: dict[Future[Result], Task] = {}
        again: list[Task] = []
        for task in tasks:
            running[pool.submit(task)] = task
            again += self._collect(running, pool, leave=pool.window - 1)
        again += self._collect(running, pool, leave=0)
        for task in again:  # alone, so that only its own files can make it fail
            list(self._collect({pool.submit(task): task}, pool, leave=0))

    def _locating_tasks(self, track: Track) -> Iterator[Task]:
        questions, submissions = set().union(*self._unlocated.values()), self.submissions.values()
        right = right_answers(questions, submissions, self.result_store, self.grader.matcher)
        for submission, failed in track(list(self._unlocated.items()), "Locating faults"):
            files, marked = self.result_store.files(submission), self.result_store.work(submission)
            yield Task(
                submission, files, frozenset(), marked, {name: right[name] for name in failed}
            )

    def _note_unlocated(self, submission: str, work: Result) -> None:
        failed = {q.name for q in work.questions if q.may_have_fault} & self.questions.keys()
        if failed and self._locating and work.located != self._locating:
            self._unlocated[submission] = failed
        else:
            self._unlocated.pop(submission, None)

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
        self._note_unlocated(submission, work)
        return frozenset(name for name, _ in work.settled.items() & self.tests.items())

    def _program(self, files: Files) -> str | None:
        try:
            return program_digest(self.grader.matcher.match(files))
        except Exception:  # the submission is then run, and its result reports the error
            return None

    def _collect(
        self, running: dict[Future[Result], Task], pool: Pool, leave: int
    ) -> Iterator[Task]:
        """Store what has finished, and yield the tasks that deserve another try."""
        while True:
            full = len(running) > leave
            # The result of `wait` is not used, because it omits the futures that Dask cancels.
            wait(running, 1 if full else 0, FIRST_COMPLETED)
            for future in [future for future in running if future.done()]:
                task = running.pop(future)
                outcome = self._outcome(future, pool)
                self._record(task, outcome)
                if outcome.status == "error":
                    yield task
            if time.monotonic() >= self.next_commit:
                self.result_store.database.commit()
                self.next_commit = time.monotonic() + _COMMIT_SECONDS
            if len(running) <= leave:
                return

    def _outcome(self, future: Future[Result], pool: Pool) -> Result:
        if pool.lost(future):
            return self.grader.blank("error", "The process that graded it was killed.")
        return future.result()

    def _record(self, task: Task, outcome: Result) -> None:
        if task.marked:
            if outcome.status == "error":
                return  # the stored marks stand, and the next run searches again
            work = replace(outcome, located=self._locating)
            del self._unlocated[task.submission]
        else:
            work = self._with_kept_results(task, outcome)
            self._note_unlocated(task.submission, work)
        self.result_store.record(task.submission, task.files, work)

    def _with_kept_results(self, task: Task, result: Result) -> Result:
        self.questions_run += sum(question.name in self.questions for question in result.questions)
        settled = {name: tests for name, tests in self.tests.items() if name in task.skip}
        if result.status == "graded":
            settled |= self.tests
        if task.skip and (earlier := self.result_store.work(task.submission)):
            kept = {q.name: q for q in earlier.questions if q.name in task.skip}
            questions = kept | {question.name: question for question in result.questions}
            on_code = [note for note in earlier.notes if note not in earlier.sheet_notes]
            notes = dict.fromkeys(on_code + result.notes)
            result = replace(result, questions=list(questions.values()), notes=list(notes))
        result = self._with_earlier_marks(result, task)
        return replace(result, settled=settled, kit=self.kit)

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
            for question in work.questions
            if question.name in unknown and question.max_score and not question.doubts
            if question.score or name == task.submission  # or its answers may have been unread
        }
        return replace(result, questions=[kept.get(q.name, q) for q in result.questions])

    def result(self, student: str) -> Result:
        """Return what the tests give a student, at today's points."""
        if student in self.unread:
            return replace(self.grader.blank(*self.unread[student]), student=student)
        stored = self.result_store.work(self.submissions[student])
        assert stored, "every submission is stored before any is published"
        if failed := self._unlocated.get(self.submissions[student]):
            doubted = [_in_doubt(q) if q.name in failed else q for q in stored.questions]
            stored = replace(stored, questions=doubted)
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


def _in_doubt(question: QuestionResult) -> QuestionResult:
    return replace(question, doubts=[*question.doubts, UNLOCATED])


def _scaled(question: QuestionResult, points: float) -> QuestionResult:
    scale = points / question.max_score
    lines = [
        replace(line, score=line.score * scale, max_score=line.max_score * scale)
        for line in question.lines
    ]
    return replace(question, lines=lines)


def repriced(question: QuestionResult, prepared: PreparedQuestion) -> QuestionResult:
    """Apply today's points. A line earns all its points or none, so no new run is needed."""
    rubrics = {line.name: line for line in prepared.lines}
    lines = [_repriced_line(line, rubrics[line.name]) for line in question.lines]
    return replace(question, title=prepared.title, lines=lines)


def _repriced_line(line: LineResult, rubric: RubricLine) -> LineResult:
    if (line.text, line.max_score) == (rubric.text, rubric.points):
        return line
    score = rubric.points if line.status == "passed" else 0
    return replace(line, text=rubric.text, score=score, max_score=rubric.points)
