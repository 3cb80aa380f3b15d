"""Notices damage to the ledger, and mends it from the copy that each finished run leaves.

A killed run leaves no checksum to go by, so its ledger is then read through, row by row.
"""

import hashlib
import shutil
import sys
from pathlib import Path

from autograder.disk import drafting
from autograder.errors import UsageError
from autograder.grading.ledger import is_readable


class Safeguard:
    """It is used under the output folder's lock, while the ledger is closed."""

    def __init__(self, ledger: Path) -> None:
        self.ledger = ledger
        self.copy = ledger.with_suffix(".copy")
        self.checksum = ledger.with_suffix(".checksum")  # of both, when a run last finished
        self.in_use = ledger.with_suffix(".in-use")

    def begin(self) -> None:
        if not self._is_sound():
            self._restore()
        self.in_use.touch()

    def finish(self) -> None:
        with drafting(self.copy) as draft:
            shutil.copyfile(self.ledger, draft)
        with drafting(self.checksum) as draft:
            draft.write_bytes(_checksum(self.ledger))
        self.in_use.unlink(missing_ok=True)

    def _is_sound(self) -> bool:
        if not self.ledger.exists() or not self.ledger.stat().st_size:
            return not self.copy.exists()
        if self.in_use.exists() or not self.checksum.exists():
            return is_readable(self.ledger)
        found = _checksum(self.ledger)
        return found == self.checksum.read_bytes() or found == _checksum(self.copy)

    def _restore(self) -> None:
        if not self._copy_is_sound():
            raise UsageError(
                f"{self.ledger} is damaged, and has no sound copy. Restore it from a backup. Or "
                f"move {self.ledger.parent} elsewhere and grade again: your sheets and the "
                "history in changes.csv are kept."
            )
        fault = "damaged" if self.ledger.exists() else "missing"
        if self.ledger.exists():
            self.ledger.replace(self.ledger.with_suffix(".damaged"))
        Path(f"{self.ledger}-journal").unlink(missing_ok=True)  # or SQLite would apply it
        with drafting(self.ledger) as draft:
            shutil.copyfile(self.copy, draft)
        print(f"{self.ledger} was {fault}, and is restored from its copy.", file=sys.stderr)

    def _copy_is_sound(self) -> bool:
        if self.checksum.exists():
            return _checksum(self.copy) == self.checksum.read_bytes()
        return self.copy.exists() and is_readable(self.copy)


def _checksum(path: Path) -> bytes:
    if not path.exists():
        return b"no such file"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()
