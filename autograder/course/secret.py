"""The secret from which hidden cases and exams are drawn."""

import contextlib
import secrets
import tempfile
from pathlib import Path

from autograder.errors import UsageError


def secret_in(home: Path) -> str:
    """The secret that `home` holds. One is made if it holds none."""
    path = home / "secret"
    if not path.exists():
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = private_draft(home, secrets.token_hex(32) + "\n")
        with contextlib.suppress(FileExistsError):  # of two first runs, one wins
            path.hardlink_to(draft)
        draft.unlink()
    secret = path.read_text("utf-8-sig").strip()
    if not secret:
        raise UsageError(f"{path} is empty. Restore it, or delete it to draw new cases.")
    return secret


def private_draft(folder: Path, text: str) -> Path:
    """A file that only its owner can read, written whole before it is given its name."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, delete=False) as file:
        file.write(text)
    return Path(file.name)
