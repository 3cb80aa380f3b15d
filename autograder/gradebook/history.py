"""What has been published from an output folder, and how its marks have moved."""

import contextlib
import functools
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from autograder.course.assignment import Written
from autograder.grading.result_store import TABLES, ResultStore, typed
from autograder.portable.results import QuestionResult, Result

from .changes import Change, GradeRecord


class History(ResultStore):
    """The result store of an output folder, which also keeps each student's published grade."""

    def published(self, student: str) -> GradeRecord | None:
        return typed(GradeRecord, self._get("published", student))

    def students(self) -> list[str]:
        return [json.loads(key) for (key,) in self.database.execute("SELECT key FROM published")]

    def publish(self, student: str, grade_record: GradeRecord) -> None:
        self._put("published", student, grade_record)

    def withdraw(self, student: str) -> None:
        """Take a student out of the class, but remember their last mark in case they come back."""
        self._put("withdrawn", student, self._get("published", student))
        self.database.execute("DELETE FROM published WHERE key = ?", [json.dumps(student)])

    def withdrawn(self, student: str) -> GradeRecord | None:
        return typed(GradeRecord, self._get("withdrawn", student))

    def earlier_lines(
        self, written: Iterable[Written], items: Mapping[str, float]
    ) -> dict[str, float]:
        """Return the stored points of written questions' lines, where they exceed those in `items`.

        A student may have answered an earlier problem than today's, and staff may have marked it.
        """
        worth = {(question.name, round(question.points, 4)) for question in written}
        records = map(self.published, self.students() if worth else [])
        stored = (self.work(each.submission) for each in records if each and each.submission)
        lines = (
            (f"{question.name}.{line.name}", line.max_score)
            for work in filter(None, stored)
            for question in work.questions
            if (question.name, round(question.max_score, 4)) in worth
            for line in question.lines
        )
        return {item: most for item, most in lines if most > items.get(item, -1)}

    def keep_for_desk(self, result: Result, code: dict[str, str]) -> None:
        """Keep what a marker sees of a student: the tests' result at today's points, and code."""
        outlines = [json.dumps(_outline(question), default=vars) for question in result.questions]
        self._put("outlines", result.student, [replace(result, questions=[]), outlines])
        self._put("results", result.student, result)
        self._put("code", result.student, code)

    def result(self, student: str) -> Result | None:
        return typed(Result, self._get("results", student))

    def outline(self, student: str) -> Result | None:
        """Return a result with only what decides the mark, which is quick to read for a class."""
        whole, questions = self._get("outlines", student) or (None, [])
        result = typed(Result, whole)
        return result and replace(result, questions=list(map(_read_outline, questions)))

    def code(self, student: str) -> dict[str, str]:
        return self._get("code", student) or {}

    def add_changes(self, time: str, changes: Iterable[Change]) -> None:
        (run,) = self.database.execute("SELECT coalesce(max(run), 0) + 1 FROM changes").fetchone()
        rows = ((run, time, json.dumps(change)) for change in changes)
        self.database.executemany("INSERT INTO changes VALUES (?, ?, ?)", rows)

    def changes(self, *, latest: bool = False) -> Iterator[tuple[str, Change]]:
        """Yield each change of a mark with the time of its run, the latest run first."""
        where = "WHERE run = (SELECT max(run) FROM changes)" if latest else ""
        query = f"SELECT time, value FROM changes {where} ORDER BY run DESC, rowid"
        return ((time, Change(*json.loads(value))) for time, value in self.database.execute(query))


def _outline(question: QuestionResult) -> QuestionResult:
    lines = [replace(line, failed_cases=0, counterexample=None) for line in question.lines]
    fault = question.fault and replace(question.fault, places=[], edit=[], kind="")
    return replace(question, lines=lines, fault=fault)


@functools.lru_cache(1000)  # most of a class have the same few
def _read_outline(text: str) -> QuestionResult:
    question = typed(QuestionResult, json.loads(text))
    assert question
    return question


def is_readable(path: Path) -> bool:
    """Whether SQLite finds a result store whole, and every row in it can be read."""
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=60)) as database:
            if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return False
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            for table in tables.intersection(TABLES):
                for key, value in database.execute(f"SELECT key, value FROM {table}"):
                    json.loads(key)
                    zlib.decompress(value)  # it ends with a checksum
            if tables:
                for _, _, value in database.execute("SELECT run, time, value FROM changes"):
                    Change(*json.loads(value))
    except (sqlite3.DatabaseError, zlib.error, ValueError, TypeError):
        return False
    return True
