"""What has been graded and published, in SQLite. Each step is stored whole or not at all."""

import functools
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from pydantic import TypeAdapter

from autograder.errors import UsageError
from autograder.portable.results import Result
from autograder.submissions.files import Files
from autograder.term.changes import Basis, Change

T = TypeVar("T")

FORMAT = 1
_SCHEMA = """
CREATE TABLE IF NOT EXISTS facts (key TEXT PRIMARY KEY, value BLOB);
CREATE TABLE IF NOT EXISTS files (key TEXT PRIMARY KEY, value BLOB);
CREATE TABLE IF NOT EXISTS work (key TEXT PRIMARY KEY, value BLOB);
CREATE TABLE IF NOT EXISTS published (key TEXT PRIMARY KEY, value BLOB);
CREATE TABLE IF NOT EXISTS stamps (key TEXT PRIMARY KEY, value BLOB);
CREATE TABLE IF NOT EXISTS changes (run INTEGER, time TEXT, value TEXT);
"""


@dataclass(frozen=True)
class Work:
    """One submission's result, and digests of what it rests on."""

    result: Result
    settled: dict[str, str]  # the tests, for each question whose result stands
    kit: str = ""
    program: str = ""
    sheet_notes: tuple[str, ...] = ()  # these are made anew whenever anything is run


class Ledger:
    """Work is kept by the submission's digest, so a team's files are graded once.

    A fact is stored at once. All else counts only when the caller commits.
    """

    def __init__(self, path: Path) -> None:
        self.database = sqlite3.connect(path, timeout=60)
        self.database.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
        if self.fact("format") is None:
            self.set_fact("format", FORMAT)
        elif self.fact("format") != FORMAT:
            raise UsageError(f"{path} was written by a newer version of Arad.")

    def fact(self, key: str) -> Any:
        return self._get("facts", key)

    def set_fact(self, key: str, value: Any) -> None:
        with self.database:
            self._put("facts", key, value)

    def files(self, submission: str) -> Files:
        return {PurePosixPath(name): text for name, text in self._get("files", submission).items()}

    def work(self, submission: str) -> Work | None:
        return _typed(Work, self._get("work", submission))

    def record(self, submission: str, files: Files, work: Work) -> None:
        self._put("files", submission, {str(path): text for path, text in files.items()})
        self._put("work", submission, work)

    def published(self, student: str) -> Basis | None:
        return _typed(Basis, self._get("published", student))

    def students(self) -> list[str]:
        return [json.loads(key) for (key,) in self.database.execute("SELECT key FROM published")]

    def publish(self, student: str, basis: Basis | None) -> None:
        if basis:
            self._put("published", student, basis)
        else:
            self.database.execute("DELETE FROM published WHERE key = ?", [json.dumps(student)])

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


_adapter: Any = functools.cache(TypeAdapter)


def _typed(kind: type[T], data: Any) -> T | None:
    value: T | None = data and _adapter(kind).validate_python(data)
    return value
