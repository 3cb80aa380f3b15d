"""The secret from which hidden cases and exams are drawn. It changes only when staff ask.

Beside it, `secret.check` holds its checksum, so that a lost, damaged or swapped secret is noticed.
"""

import contextlib
import secrets
import sys
from pathlib import Path

from autograder.common.disk import digest, write_whole
from autograder.common.errors import UsageError

SECRET, CHECK, CASES, RETIRED = "secret", "secret.check", "cases", "old-secrets"
# This word follows the checksum until the secret is first used, and so may still be changed.
_UNUSED = b"unused"
_RESTORE = (
    "Copy it from a colleague or a backup, so that marks and exams stay the same. "
    "If it is lost for good, run `arad secret --new`."
)


def secret_in(home: Path) -> str:
    """Return the secret that `home` holds. One is made if it has never held one."""
    make_first_secret(home)
    secret = _read(home)
    check = home / CHECK
    recorded = check.read_bytes().split() if check.exists() else None
    if recorded == [_checksum(secret)]:
        return secret
    if recorded is not None and recorded[1:] != [_UNUSED]:
        raise UsageError(
            f"{home / SECRET} does not match {CHECK}, so one of them was changed or damaged. "
            "Restore them from a colleague or a backup. If this is the secret that you want, "
            "run `arad secret --keep`."
        )
    if recorded and recorded[0] != _checksum(secret):
        print(f"{home / SECRET} was changed before its first use here.", file=sys.stderr)
    with contextlib.suppress(OSError):  # a course may be shared read-only
        _record(home, secret)
    return secret


def make_first_secret(home: Path) -> bool:
    """Make a secret if `home` has never held one, and say whether that was so."""
    if (home / SECRET).exists():
        return False
    refuse_lost_secret(home)
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Another run may get there first.
    write_whole(home / SECRET, f"{secrets.token_hex(32)}\n".encode(), private=True, keep=True)
    write_whole(
        home / CHECK, b"%b %b\n" % (_checksum(_read(home)), _UNUSED), private=True, keep=True
    )
    return True


def refuse_lost_secret(home: Path) -> None:
    had_one = (home / CHECK).exists() or any((home / CASES).glob("*.json"))
    if had_one and not (home / SECRET).exists():
        raise UsageError(f"{home / SECRET} is missing. {_RESTORE}")


def keep_secret(home: Path) -> None:
    """Accept the secret that is there now."""
    _record(home, _read(home))


def replace_secret(home: Path) -> Path | None:
    """Make a new secret, and return the place where the old one is kept."""
    path, kept = home / SECRET, None
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.exists():
        kept = home / RETIRED / digest([path.read_bytes()])[:8]
        write_whole(kept, path.read_bytes(), private=True)
    write_whole(path, f"{secrets.token_hex(32)}\n".encode(), private=True)
    keep_secret(home)
    return kept


def _read(home: Path) -> str:
    try:
        secret = (home / SECRET).read_text("utf-8-sig").strip()
    except FileNotFoundError as error:
        raise UsageError(f"{home / SECRET} is missing. {_RESTORE}") from error
    except UnicodeDecodeError as error:
        raise UsageError(f"{home / SECRET} is damaged. {_RESTORE}") from error
    if not secret.strip("\0"):
        raise UsageError(f"{home / SECRET} is empty. {_RESTORE}")
    return secret


def _checksum(secret: str) -> bytes:
    return digest([CHECK, secret]).encode()


def _record(home: Path, secret: str) -> None:
    write_whole(home / CHECK, _checksum(secret) + b"\n", private=True)
