"""Problems to and from JSON."""

from typing import Any

from pydantic import TypeAdapter, ValidationError

from .errors import BankError
from .problem import Problem

_PROBLEM = TypeAdapter(Problem)


def to_data(problem: Problem) -> dict[str, Any]:
    """`problem` as dicts, lists, strings and numbers, ready for `json.dumps`."""
    data: dict[str, Any] = _PROBLEM.dump_python(problem, mode="json")
    return data


def from_data(data: object) -> Problem:
    """The problem that `to_data` stored. Raises `BankError` if it is damaged."""
    try:
        return _PROBLEM.validate_python(data)
    except ValidationError as error:
        fault = max(error.errors(), key=lambda fault: fault["type"] == "value_error")
        where = ".".join(str(step) for step in fault["loc"][:2]) or "top level"
        raise BankError(f"This is not a stored problem ({where}: {fault['msg']}).") from None
    except (TypeError, ArithmeticError) as error:
        raise BankError(f"This is not a stored problem ({error}).") from None
