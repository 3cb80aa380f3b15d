"""Reads a TOML table with errors that name the file and the key."""

import tomllib
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from autograder.errors import UsageError

T = TypeVar("T")

LARGEST_AMOUNT = 1_000_000

_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class Table:
    def __init__(self, values: dict[str, Any], file: Path, prefix: str = "") -> None:
        self.values = values
        self.file = file
        self.prefix = prefix

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, key: str, problem: str) -> UsageError:
        return UsageError(f"{self.file}: {self.prefix}{key} {problem}.")

    def allow(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                meant = get_close_matches(key.lower(), keys, 1) or keys
                raise self.error(key, f"is not a setting; try {', '.join(meant)}")

    def require_known(self, key: str, name: str, known: Collection[str], what: str) -> None:
        if name not in known:
            meant = ", ".join(get_close_matches(name, known, 1) or known)
            subject = "is" if name == key else f"names {name!r}, which is"
            raise self.error(key, f"{subject} not {what}; try {meant}")

    def among(self, key: str, known: Collection[str], what: str) -> tuple[str, ...]:
        for name in self.strings(key):
            self.require_known(key, name, known, what)
        return self.strings(key)

    def get(self, key: str, kind: type[T], default: T) -> T:
        value = self.values.get(key, default)
        if type(value) is not kind:
            raise self.error(key, f"must be {_KINDS[kind]}")
        return value

    def amount(self, key: str, default: float) -> float:
        value: float = self.values.get(key, default)
        if type(value) not in (int, float) or not 0 <= value <= LARGEST_AMOUNT:
            raise self.error(key, f"must be a number from 0 to {LARGEST_AMOUNT:,}")
        return value

    def positive(self, key: str, default: float) -> float:
        if not self.amount(key, default):
            raise self.error(key, "must be more than zero")
        return self.amount(key, default)

    def strings(self, key: str) -> tuple[str, ...]:
        values = self.get(key, list, [])
        if not all(isinstance(value, str) for value in values):
            raise self.error(key, "must be a list of text")
        return tuple(values)

    def table(self, key: str) -> "Table":
        return Table(self.get(key, dict, {}), self.file, f"{self.prefix}{key}.")


def read_table(path: Path) -> Table:
    try:
        top = Table(tomllib.loads(path.read_text("utf-8-sig")), path)
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path}: {error}") from error
    except RecursionError as error:
        raise UsageError(f"{path} is nested too deeply.") from error
    if top.get("format", int, 1) != 1:
        raise top.error("format", "is newer than this version of Arad reads")
    return top
