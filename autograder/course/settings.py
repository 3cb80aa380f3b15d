"""Reads TOML files into pydantic models, with errors that name the file and the key."""

import tomllib
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from functools import cache, reduce
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import pydantic

from autograder.common.errors import UsageError

T = TypeVar("T")

_PROBLEMS = {  # by pydantic's name for the error
    "missing": "is missing",
    "string_type": "must be text",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "list_type": "must be a list",
    "dict_type": "must be a table",
    "model_type": "must be a table",
    "literal_error": "must be {expected}",
}
_adapter: Callable[[Any], pydantic.TypeAdapter[Any]] = cache(pydantic.TypeAdapter)


def rule(holds: Callable[[Any], object], problem: str) -> pydantic.AfterValidator:
    """Make a validator for a setting. In its error, `problem` follows the name of the key."""

    def check(value: Any) -> Any:
        if not holds(value):
            raise ValueError(problem)
        return value

    return pydantic.AfterValidator(check)


Amount = Annotated[
    float,
    pydantic.SkipValidation,  # so that a whole number stays whole
    rule(
        lambda n: type(n) in (int, float) and 0 <= n <= 1e6, "must be a number from 0 to 1,000,000"
    ),
]
Positive = Annotated[Amount, rule(bool, "must be more than zero")]


class Settings(pydantic.BaseModel, strict=True, defer_build=True):
    """A TOML table that has no keys but its fields."""

    @pydantic.model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in values if isinstance(values, dict) else ():
            if key not in keys:
                raise ValueError(key, f"is not a setting; try {_nearest(key.lower(), keys)}")
        return values


class Key(NamedTuple):
    """A place in a TOML file. `key / "name"` is a place within it, and so is `key / 0`."""

    file: Path
    name: str = ""

    def __truediv__(self, part: str | int) -> "Key":
        if isinstance(part, int):
            return Key(self.file, f"{self.name.removesuffix('s')} {part + 1}:")
        joint = " " if self.name.endswith(":") else "." if self.name else ""
        return Key(self.file, self.name + joint + part)

    def __str__(self) -> str:
        return f"{self.file}: {self.name.removesuffix(':')}"

    def error(self, problem: str) -> UsageError:
        return UsageError(f"{self} {problem}.")

    def require_known(self, names: Iterable[str], known: Collection[str], what: str) -> None:
        """Checks the keys of the table, or else the items of the list, that is at this place."""
        for name in names:
            if name not in known:
                problem = f"is not {what}" + (f"; try {_nearest(name, known)}" if known else "")
                if isinstance(names, dict):
                    raise (self / name).error(problem)
                raise self.error(f"names {name!r}, which {problem}")

    def parse(self, shape: type[T], value: Any) -> T:
        try:
            parsed: T = _adapter(shape).validate_python(value, strict=True)
        except pydantic.ValidationError as error:
            first = error.errors()[0]
            context = first.get("ctx", {})
            problem = _PROBLEMS.get(first["type"], "is not valid").format_map(context)
            *within, problem = context["error"].args if "error" in context else [problem]
            raise reduce(Key.__truediv__, (*first["loc"], *within), self).error(problem) from None
        return parsed


def read_settings(path: Path, shape: type[T], *, optional: bool = False) -> T:
    try:
        values = (
            {} if optional and not path.exists() else tomllib.loads(path.read_text("utf-8-sig"))
        )
    except UnicodeDecodeError as error:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path}: {error}") from error
    except RecursionError as error:
        raise UsageError(f"{path} is nested too deeply.") from error
    if Key(path, "format").parse(int, values.pop("format", 1)) != 1:
        raise Key(path, "format").error("is newer than this version of Arad reads")
    return Key(path).parse(shape, values)


def _nearest(name: str, known: Collection[str]) -> str:
    return ", ".join(get_close_matches(name, known, 1) or known)
