"""The output folder: one run at a time, and every file either old or new, never half written."""

import contextlib
import csv
import errno
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import filelock

from autograder.common.disk import digest, drafting, files_digest, files_in
from autograder.common.errors import UsageError
from autograder.grading.digests import version_digest

from .changes import Change
from .history import History
from .recovery import Safeguard

STAFF = "staff"
STUDENT_FILES = ("feedback.html", "result.json")
# The processes of a run that was just killed may hold its lock for a moment longer.
_LOCK_SECONDS = 2


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.staff = path / STAFF
        self.private = path / ".arad"
        self.result_store = History(result_store_path(path))
        self.warnings: list[str] = []
        self._version = version_digest()

    def recover_changes(self) -> None:
        """Take the history back from `changes.csv`, which a new store would otherwise empty."""
        path = self.path / "changes.csv"
        if self.result_store.students() or not path.exists() or any(self.result_store.changes()):
            return
        with path.open(encoding="utf-8", errors="replace", newline="") as file:
            rows = [row for row in csv.reader(file) if len(row) == 1 + len(Change._fields)][1:]
        runs = [(time, list(run)) for time, run in groupby(rows, key=lambda row: row[0])]
        with self.result_store.database:
            for time, run in reversed(runs):
                self.result_store.add_changes(time, (Change(*row[1:]) for row in run))
        self.warnings.append(
            f"The result store was missing, so a new one was started with the history in {path}. "
            "Marks that moved in this run are not listed."
        )

    def is_current(self, place: Path, inputs: str | bytes) -> bool:
        """Whether a folder was written from these inputs, and has not been touched since."""
        return place.is_dir() and self.result_store.stamp(self._key(place)) == self._stamp(
            place, inputs
        )

    def set_current(self, place: Path, inputs: str | bytes) -> None:
        self.result_store.set_stamp(self._key(place), self._stamp(place, inputs))

    def _key(self, place: Path) -> str:
        return f"{place.parent.name}/{place.name}"

    def _stamp(self, place: Path, inputs: str | bytes) -> str:
        return digest([self._version, inputs, files_digest(files_in([place]))])

    def write(self, path: Path, content: bytes) -> None:
        if not path.is_file() or path.read_bytes() != content:
            self.stream(path, [content])

    def stream(self, path: Path, chunks: Iterable[bytes]) -> None:
        # The staff folder may be a link to another disk, and a rename cannot cross disks.
        within = self.staff if path.is_relative_to(self.staff) else self.private
        with drafting(path, within=within) as draft, draft.open("wb") as file:
            file.writelines(chunks)

    def start(self, path: Path, content: bytes) -> None:
        """Write a file only if it is absent, because staff may have edited it."""
        if not path.exists():
            self.write(path, content)

    def write_sheet(self, name: str, content: bytes) -> None:
        """Write a file that staff may have typed in, and keep their copy if they have."""
        path, record = self.path / name, self.private / f"{name}.digests"
        ours = record.read_text("ascii", "replace").split() if record.exists() else []
        present = path.read_bytes() if path.exists() else content
        if present != content and digest([present]) not in ours:
            kept = self.staff / "kept" / f"{path.stem}-{digest([present])[:8]}{path.suffix}"
            self.write(kept, present)
            self.warnings.append(
                f"{path} had been edited, and the edits do not count. Your copy is now {kept}. "
                f"Marks that should count go in {self.staff / 'marks.csv'}."
            )
        # Recorded first, so that a kill between these two lines does not look like an edit.
        self.write(record, f"{digest([present])} {digest([content])}".encode())
        self.write(path, content)

    def clear_students(self, current: set[str]) -> None:
        """Remove the results of students who are not in `current`, but keep staff's files there."""
        for folder in list((self.path / "students").glob("*/")):
            if folder.name in current or folder.is_symlink() or not folder.is_dir():
                continue
            for name in STUDENT_FILES:
                (folder / name).unlink(missing_ok=True)
            if not any(folder.iterdir()):
                folder.rmdir()
                continue
            kept = self.staff / "kept" / folder.name
            kept.parent.mkdir(parents=True, exist_ok=True)
            while kept.exists():
                kept = kept.with_name(kept.name + "+")
            shutil.move(folder, kept)
            self.warnings.append(f"{folder.name!r} has left the class. Your files are in {kept}.")


def result_store_path(out: Path) -> Path:
    return out / ".arad" / "ledger.sqlite"


def require_graded(out: Path) -> None:
    if not result_store_path(out).parent.is_dir():
        raise UsageError(f"{out} is not a folder that `arad grade` wrote.")


@contextlib.contextmanager
def open_output(path: Path) -> Iterator[OutputFolder]:
    """Hold the folder for one run, and explain whatever its disk refuses."""
    try:
        result_store_path(path).parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(result_store_path(path).with_name("lock"), _LOCK_SECONDS):
            safeguard = Safeguard(result_store_path(path))
            safeguard.begin()
            folder = OutputFolder(path)
            try:
                with contextlib.closing(folder.result_store.database):
                    yield folder
            except UsageError:
                safeguard.finish()
                raise
            safeguard.finish()
    except filelock.Timeout as error:
        raise UsageError(
            f"Another run of arad is using {path}. Wait for it to end, or choose another --out."
        ) from error
    except sqlite3.Error as error:
        raise _explained(path, error) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _full(path) from error
        raise


def _explained(path: Path, error: sqlite3.Error) -> UsageError:
    code = getattr(error, "sqlite_errorcode", 0)
    # SQLite reports a quota that has run out as a failed write.
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
        return _full(path)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return UsageError(
            f"{result_store_path(path)} is damaged. Run the same command again to repair it."
        )
    return UsageError(
        f"{result_store_path(path)} cannot be used: {error}. Is the disk full or read-only?"
    )


def _full(path: Path) -> UsageError:
    return UsageError(
        f"The disk is full, so {path} is not up to date. Free some space and run the same command "
        "again: it carries on from where it stopped."
    )
