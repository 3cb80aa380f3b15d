"""Problems to and from JSON, with a checksum that shows damage."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter, ValidationError

from .errors import BankError
from .problem import Problem

CHECKSUM = "checksum"

_PROBLEM = TypeAdapter(Problem)
_FIELDS = {CHECKSUM, *(field.name for field in fields(Problem))}


def with_checksum(data: Mapping[str, Any]) -> dict[str, Any]:
    return {**data, CHECKSUM: _checksum(data)}


def fails_checksum(data: Mapping[str, Any]) -> bool:
    """Return whether `data` has changed since it was stored. Arad 0.1.0 stored no checksum."""
    return CHECKSUM in data and data[CHECKSUM] != _checksum(data)


def _checksum(data: Mapping[str, Any]) -> str:
    """Digest the values in a way that does not change when a tool reformats the JSON."""
    text = json.dumps({key: data[key] for key in data if key != CHECKSUM}, sort_keys=True)
    return sha256(re.sub(r"\.0(?=[,\]}])", "", text).encode()).hexdigest()[:16]  # 2.0 is 2


def to_data(problem: Problem) -> dict[str, Any]:
    """Convert `problem` to dicts, lists, strings and numbers, ready for `json.dumps`."""
    return with_checksum(_PROBLEM.dump_python(problem, mode="json"))


def from_data(data: object) -> Problem:
    """Return the problem that `to_data` stored, or raise `BankError` if it is damaged."""
    try:
        problem = _PROBLEM.validate_python(data)
    except ValidationError as error:
        fault = max(error.errors(), key=lambda fault: fault["type"] == "value_error")
        where = ".".join(str(step) for step in fault["loc"][:2]) or "top level"
        raise BankError(f"This is not a stored problem ({where}: {fault['msg']}).") from None
    except (TypeError, ArithmeticError) as error:
        raise BankError(f"This is not a stored problem ({error}).") from None
    if isinstance(data, dict) and fails_checksum({key: data[key] for key in _FIELDS & data.keys()}):
        raise BankError("This problem has changed since it was stored. Restore it from a copy.")
    return problem
