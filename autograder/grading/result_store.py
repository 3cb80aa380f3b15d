"""What has been graded and published, in SQLite. Each step is stored whole or not at all."""

import contextlib
import copy
import functools
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from pydantic import TypeAdapter

from autograder.common.errors import UsageError
from autograder.gradebook.changes import Change, GradeRecord
from autograder.intake.files import Files
from autograder.portable.results import Result

T = TypeVar("T")

FORMAT = 1
_TABLES = ("facts", "files", "work", "public_work", "published", "withdrawn", "stamps")
_SCHEMA = "CREATE TABLE IF NOT EXISTS changes (run INTEGER, time TEXT, value TEXT);" + "".join(
    f"CREATE TABLE IF NOT EXISTS {table} (key TEXT PRIMARY KEY, value BLOB);" for table in _TABLES
)


@dataclass(frozen=True)
class Work:
    """One submission's result, and digests of what it rests on."""

    result: Result
    settled: dict[str, str]  # the tests, for each question whose result stands
    kit: str = ""
    program: str = ""
    sheet_notes: tuple[str, ...] = ()  # these are made anew whenever anything is run


class ResultStore:
    """Work is kept by the submission's digest, so a team's files are graded once.

    A fact is stored at once. All else counts only when the caller commits.
    """

    def __init__(self, path: Path) -> None:
        self.database = sqlite3.connect(path, timeout=60)
        self._work = "work"
        self.database.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
        if self.fact("format") is None:
            self.set_fact("format", FORMAT)
        elif self.fact("format") != FORMAT:
            raise UsageError(f"{path} was written by a newer version of Arad.")

    def for_public_tests(self) -> "ResultStore":
        """The same result store, but with the results of the public tests as its work."""
        view = copy.copy(self)
        view._work = "public_work"
        return view

    def fact(self, key: str) -> Any:
        return self._get("facts", key)

    def set_fact(self, key: str, value: Any) -> None:
        with self.database:
            self._put("facts", key, value)

    def files(self, submission: str) -> Files:
        return {PurePosixPath(name): text for name, text in self._get("files", submission).items()}

    def work(self, submission: str) -> Work | None:
        return _typed(Work, self._get(self._work, submission))

    def record(self, submission: str, files: Files, work: Work) -> None:
        self._put("files", submission, {str(path): text for path, text in files.items()})
        self._put(self._work, submission, work)

    def published(self, student: str) -> GradeRecord | None:
        return _typed(GradeRecord, self._get("published", student))

    def students(self) -> list[str]:
        return [json.loads(key) for (key,) in self.database.execute("SELECT key FROM published")]

    def publish(self, student: str, grade_record: GradeRecord) -> None:
        self._put("published", student, grade_record)

    def withdraw(self, student: str) -> None:
        """Take a student out of the class, but remember their last mark in case they come back."""
        self._put("withdrawn", student, self._get("published", student))
        self.database.execute("DELETE FROM published WHERE key = ?", [json.dumps(student)])

    def withdrawn(self, student: str) -> GradeRecord | None:
        return _typed(GradeRecord, self._get("withdrawn", student))

    def stamp(self, folder: str) -> str | None:
        return _typed(str, self._get("stamps", folder))

    def set_stamp(self, folder: str, stamp: str) -> None:
        self._put("stamps", folder, stamp)

    def add_changes(self, time: str, changes: Iterable[Change]) -> None:
        (run,) = self.database.execute("SELECT coalesce(max(run), 0) + 1 FROM changes").fetchone()
        rows = ((run, time, json.dumps(change)) for change in changes)
        self.database.executemany("INSERT INTO changes VALUES (?, ?, ?)", rows)

    def changes(self, *, latest: bool = False) -> Iterator[tuple[str, Change]]:
        """Each with the time of its run, the latest run first."""
        where = "WHERE run = (SELECT max(run) FROM changes)" if latest else ""
        query = f"SELECT time, value FROM changes {where} ORDER BY run DESC, rowid"
        return ((time, Change(*json.loads(value))) for time, value in self.database.execute(query))

    # Keys and values go through JSON, which can hold any name that a file system can.
    def _get(self, table: str, key: str) -> Any:
        query = f"SELECT value FROM {table} WHERE key = ?"
        row = self.database.execute(query, [json.dumps(key)]).fetchone()
        return row and json.loads(zlib.decompress(row[0]))

    def _put(self, table: str, key: str, value: Any) -> None:
        packed = zlib.compress(json.dumps(value, default=vars).encode())
        self.database.execute(f"REPLACE INTO {table} VALUES (?, ?)", [json.dumps(key), packed])


def is_readable(path: Path) -> bool:
    """Whether SQLite finds a result store whole, and every row in it can be read."""
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=60)) as database:
            if database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return False
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            for table in tables.intersection(_TABLES):
                for key, value in database.execute(f"SELECT key, value FROM {table}"):
                    json.loads(key)
                    zlib.decompress(value)  # it ends with a checksum
            if tables:
                for _, _, value in database.execute("SELECT run, time, value FROM changes"):
                    Change(*json.loads(value))
    except (sqlite3.DatabaseError, zlib.error, ValueError, TypeError):
        return False
    return True


_adapter: Any = functools.cache(TypeAdapter)


def _typed(kind: type[T], data: Any) -> T | None:
    value: T | None = data and _adapter(kind).validate_python(data)
    return value
