"""What has been published from an output folder, and how its marks have moved."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from autograder.grading.result_store import TABLES, ResultStore, typed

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

    def add_changes(self, time: str, changes: Iterable[Change]) -> None:
        (run,) = self.database.execute("SELECT coalesce(max(run), 0) + 1 FROM changes").fetchone()
        rows = ((run, time, json.dumps(change)) for change in changes)
        self.database.executemany("INSERT INTO changes VALUES (?, ?, ?)", rows)

    def changes(self, *, latest: bool = False) -> Iterator[tuple[str, Change]]:
        """Each with the time of its run, the latest run first."""
        where = "WHERE run = (SELECT max(run) FROM changes)" if latest else ""
        query = f"SELECT time, value FROM changes {where} ORDER BY run DESC, rowid"
        return ((time, Change(*json.loads(value))) for time, value in self.database.execute(query))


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
