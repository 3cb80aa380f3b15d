"""The one problem that a command line points to."""

import json
import os
import re
from pathlib import Path

from .decoding import decode
from .errors import BankError, TypingError, unknown
from .generate import DEFAULT, generate, named, typed
from .problem import Problem
from .registry import Bank

MAX_FILE = 200_000_000  # bytes


def find_problem(
    bank: Bank, name: str, source: str | None, seed: str | None, difficulty: str | None
) -> Problem:
    """Find a problem by kind or JSON file. `source` is a name, a file, typed text or a position."""
    stored = name.lower().endswith(".json")
    if (stored or source is not None) and (seed or difficulty):
        raise BankError("A seed or a difficulty is for drawing a new problem, not for a given one.")
    if stored:
        return _stored(Path(name), source)
    kind = bank[name]
    if source is None:
        return generate(kind, seed or "0", difficulty or DEFAULT)
    if source in kind.named():
        return named(kind, source)
    if os.path.isfile(source):  # noqa: PTH113 - Path.is_file raises on text too long to be a name
        try:
            return typed(kind, read_file(Path(source)))
        except TypingError as error:
            raise BankError(f"{source}: {error}") from None
    try:
        return typed(kind, source)
    except BankError:
        if re.fullmatch(r"[\w./\\-]*[a-z]{3}[\w./\\-]*", source):
            raise BankError(unknown("file or named problem", source, kind.named())) from None
        raise


def read_file(path: Path) -> str:
    if path.stat().st_size > MAX_FILE:
        raise BankError(f"{path} is larger than {MAX_FILE // 10**6} MB.")
    text = decode(path.read_bytes()).text
    if "\0" in text:
        raise BankError(f"{path} is not plain text. Save it as UTF-8.")
    return text


def _stored(path: Path, place: str | None) -> Problem:
    from .storage import from_data  # pydantic is slow to import

    text = read_file(path)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BankError(f"{path} is not JSON: {error}.") from None
    entries = data if isinstance(data, list) else [data]
    place = place or ("1" if len(entries) == 1 else "")
    if not (re.fullmatch(r"\d{1,9}", place) and 1 <= int(place) <= len(entries)):
        raise BankError(f"{path} holds {len(entries)} problems. Say which, counting from 1.")
    entry = entries[int(place) - 1]
    return from_data(entry.get("problem", entry) if isinstance(entry, dict) else entry)
