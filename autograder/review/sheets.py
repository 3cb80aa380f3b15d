"""One marker's view of the desk's sheets: all of them are read, and only their own is written."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import filelock

from autograder.common.disk import write_whole
from autograder.common.errors import UsageError
from autograder.common.sheets import as_spreadsheet_text, csv_bytes
from autograder.gradebook.desk_log import (
    HEADER,
    PREFIX,
    DeskLog,
    is_desk_sheet,
    read_desk_sheet,
    subject_of,
    time_of,
)
from autograder.gradebook.ids import StudentIds
from autograder.gradebook.staff_rows import Row
from autograder.portable.text import harmless

MAX_MARKER_NAME = 40
_LOCK_SECONDS = 10
_TICK = timedelta(microseconds=1)

Cells = dict[str, str]  # by column


class Version(NamedTuple):
    """What is known of a file without reading it. This changes whenever the file does."""

    inode: int
    modified: int
    size: int


def marker_name(typed: str) -> str:
    """Spell a marker's name so that it can be part of a file's name on any system."""
    name = "-".join(re.findall(r"\w+", typed.casefold()))
    if not 0 < len(name) <= MAX_MARKER_NAME:
        raise UsageError(f"A marker's name needs from 1 to {MAX_MARKER_NAME} letters or digits.")
    return name


def version_of(path: Path) -> Version:
    found = path.stat()
    return Version(found.st_ino, found.st_mtime_ns, found.st_size)


class MarkerSheets:
    def __init__(self, folder: Path, marker: str, ids: StudentIds, lock: Path) -> None:
        self.folder = folder
        self.marker = marker_name(marker)
        self.own = folder / f"{PREFIX}{self.marker}.csv"
        self._ids = ids
        self._lock = filelock.FileLock(lock, _LOCK_SECONDS)
        self._read: dict[Path, tuple[Version, list[Row]]] = {}
        self._written: tuple[Version, bytes] | None = None

    def log(self, unsaved: Iterable[Row] = ()) -> DeskLog:
        """Return what the sheets hold now. A sheet is read again only if it has changed."""
        sheets = sorted(filter(is_desk_sheet, self.folder.glob("*")))
        return DeskLog(chain(*map(self._rows, sheets), unsaved))

    def _rows(self, path: Path) -> list[Row]:
        if not path.exists():
            return []
        version = version_of(path)
        if path not in self._read or self._read[path][0] != version:
            self._read[path] = version, read_desk_sheet(path, self._ids)
        return self._read[path][1]

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep any other desk on this folder from saving meanwhile."""
        try:
            with self._lock:
                yield
        except filelock.Timeout as error:
            raise UsageError("Another desk is saving to this folder. Try again.") from error

    def new_rows(self, log: DeskLog, changes: Iterable[Cells]) -> list[Row]:
        """Make the rows for `changes`. Each is later than those it replaces, whatever the clock."""
        own = self._rows(self.own)
        rows = []
        for line, change in enumerate(changes, own[-1].line + 1 if own else 2):
            cells = {column: harmless(text).strip() for column, text in change.items()}
            row = Row(self.own, line, cells)
            replaced = log.unreplaced(subject_of(row))
            time = max([datetime.now(UTC), *(time_of(other) + _TICK for other in replaced)])
            cells |= {
                "time": f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%fZ}",
                "marker": self.marker,
            }
            cells["replaces"] = " ".join(other["time"] for other in replaced)
            rows.append(row)
        return rows

    def save(self, new: list[Row]) -> None:
        """Add rows to the marker's own sheet, all or none. Call it while `locked`."""
        old = self._rows(self.own)
        columns = list(dict.fromkeys([*HEADER, *(old[0].cells if old else ())]))
        if old and self._written and self._written[0] == version_of(self.own):
            content = self._written[1]
        else:  # a spreadsheet may have saved it with other separators
            content = csv_bytes([columns]) + _as_csv(old, columns)
        content += _as_csv(new, columns)
        write_whole(self.own, content)
        self._written = version_of(self.own), content
        self._read[self.own] = self._written[0], [*old, *new]


def _as_csv(rows: list[Row], columns: list[str]) -> bytes:
    return csv_bytes([_cell(row, column) for column in columns] for row in rows)


def _cell(row: Row, column: str) -> str:
    is_number = column == "points" and re.fullmatch(r"-[\d.,]+", row[column])
    return row[column] if is_number else as_spreadsheet_text(row[column])
