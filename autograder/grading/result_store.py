"""What has been graded, in SQLite. Each step is stored whole or not at all."""

import copy
import functools
import json
import sqlite3
import zlib
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from pydantic import TypeAdapter

from autograder.common.errors import UsageError
from autograder.intake.files import Files
from autograder.portable.results import Result

T = TypeVar("T")

FORMAT = 1
TABLES = (
    *("facts", "files", "work", "public_work", "published", "withdrawn", "stamps"),
    *("results", "outlines", "code"),
)
_SCHEMA = "CREATE TABLE IF NOT EXISTS changes (run INTEGER, time TEXT, value TEXT);" + "".join(
    f"CREATE TABLE IF NOT EXISTS {table} (key TEXT PRIMARY KEY, value BLOB);" for table in TABLES
)


class ResultStore:
    """A result is kept by the submission's digest, so a team's files are graded once.

    A fact is stored at once. All else counts only when the caller commits.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.database = sqlite3.connect(path, timeout=60)
        self._work = "work"
        start = "PRAGMA query_only = ON" if read_only else f"BEGIN; {_SCHEMA} COMMIT;"
        self.database.executescript(start)
        if self.fact("format") is None:
            self.set_fact("format", FORMAT)
        elif self.fact("format") != FORMAT:
            raise UsageError(f"{path} was written by a newer version of Arad.")

    def for_public_tests(self) -> "ResultStore":
        """Return a view of this store that holds the results of the public tests."""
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

    def work(self, submission: str) -> Result | None:
        """Return the stored result of a submission."""
        row = self._get(self._work, submission)
        return typed(Result, row and row["result"] | row)  # older rows have the digests outside

    def record(self, submission: str, files: Files, result: Result) -> None:
        self._put("files", submission, {str(path): text for path, text in files.items()})
        self._put(self._work, submission, {"result": result})

    def stamp(self, folder: str) -> str | None:
        return typed(str, self._get("stamps", folder))

    def set_stamp(self, folder: str, stamp: str) -> None:
        self._put("stamps", folder, stamp)

    # Keys and values go through JSON, which can hold any name that a file system can.
    def _get(self, table: str, key: str) -> Any:
        query = f"SELECT value FROM {table} WHERE key = ?"
        row = self.database.execute(query, [json.dumps(key)]).fetchone()
        return row and json.loads(zlib.decompress(row[0]))

    def _put(self, table: str, key: str, value: Any) -> None:
        packed = zlib.compress(json.dumps(value, default=_as_json).encode())
        self.database.execute(f"REPLACE INTO {table} VALUES (?, ?)", [json.dumps(key), packed])


def _as_json(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat()
    slots = getattr(value, "__slots__", None)
    return {name: getattr(value, name) for name in slots} if slots else vars(value)


_adapter: Any = functools.cache(TypeAdapter)


def typed(kind: type[T], data: Any) -> T | None:
    value: T | None = data and _adapter(kind).validate_python(data)
    return value
