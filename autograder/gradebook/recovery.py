"""Notices damage to the result store, and restores it from the copy that each finished run leaves.

A killed run leaves no checksum to go by, so its result store is then read through, row by row.
"""

import hashlib
import shutil
import sys
from pathlib import Path

from autograder.common.disk import drafting, write_whole
from autograder.common.errors import UsageError

from .history import is_readable


class Safeguard:
    """Checks and copies the result store. Use it with the folder locked and the store closed."""

    def __init__(self, result_store: Path) -> None:
        self.result_store = result_store
        self.copy = result_store.with_suffix(".copy")
        self.checksum = result_store.with_suffix(".checksum")  # of both, when a run last finished
        self.in_use = result_store.with_suffix(".in-use")

    def begin(self) -> None:
        if not self._is_sound():
            self._restore()
        self.in_use.touch()

    def finish(self) -> None:
        with drafting(self.copy) as draft:
            shutil.copyfile(self.result_store, draft)
        write_whole(self.checksum, _checksum(self.result_store))
        self.in_use.unlink(missing_ok=True)

    def _is_sound(self) -> bool:
        if not self.result_store.exists() or not self.result_store.stat().st_size:
            return not self.copy.exists()
        if self.in_use.exists() or not self.checksum.exists():
            return is_readable(self.result_store)
        found = _checksum(self.result_store)
        return found == self.checksum.read_bytes() or found == _checksum(self.copy)

    def _restore(self) -> None:
        if not self._copy_is_sound():
            raise UsageError(
                f"{self.result_store} is damaged, and has no good copy. Restore it from a "
                f"backup. Or move {self.result_store.parent} elsewhere and grade again: your "
                "sheets and the history in changes.csv are kept."
            )
        fault = "damaged" if self.result_store.exists() else "missing"
        if self.result_store.exists():
            self.result_store.replace(self.result_store.with_suffix(".damaged"))
        Path(f"{self.result_store}-journal").unlink(missing_ok=True)  # or SQLite would apply it
        with drafting(self.result_store) as draft:
            shutil.copyfile(self.copy, draft)
        print(f"{self.result_store} was {fault}, and is restored from its copy.", file=sys.stderr)

    def _copy_is_sound(self) -> bool:
        if self.checksum.exists():
            return _checksum(self.copy) == self.checksum.read_bytes()
        return self.copy.exists() and is_readable(self.copy)


def _checksum(path: Path) -> bytes:
    if not path.exists():
        return b"no such file"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()
