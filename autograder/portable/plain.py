"""Python values as JSON, so that nothing a worker sends can run code in the judge."""

import json
import numbers
from collections.abc import Mapping
from typing import Any, NamedTuple

MAX_DEPTH = 100
MAX_ITEMS = 200_000
MAX_INT_BITS = 4096


class Opaque:
    """Stands for a value that is not plain data. It equals only one that was shown alike."""

    def __init__(self, shown: str) -> None:
        self.shown = shown

    def __repr__(self) -> str:
        return self.shown

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and self.shown == other.shown

    def __hash__(self) -> int:
        return hash(self.shown)


class TooLarge(ValueError):
    """A value is past the limits above."""


class _Room(NamedTuple):
    """What a value may still use up. Counting items also ends a list that holds itself."""

    items: list[int]
    depth: int


def flatten(value: Any, max_items: int = MAX_ITEMS) -> Any:
    """`value` in JSON's own types. Every dict in the result is a tag that `restore` undoes."""
    return _flatten(value, _Room([max_items], MAX_DEPTH))


def _flatten(value: Any, room: _Room) -> Any:
    kind = type(value)
    if kind is str or kind is float or kind is bool or value is None:
        return value
    if kind is int:
        if value.bit_length() > MAX_INT_BITS:
            raise TooLarge
        return value
    if isinstance(value, list | tuple | set | frozenset | Mapping):
        return _flatten_container(value, room)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Real):
        return _flatten(int(value) if isinstance(value, numbers.Integral) else float(value), room)
    if " at 0x" in (shown := repr(value)):
        return {"other": f"<{kind.__name__} object>"}  # without the address, which varies
    return {"other": shown[:200]}


def _flatten_container(value: Any, room: _Room) -> Any:
    room.items[0] -= len(value)
    if room.items[0] < 0 or not room.depth:
        raise TooLarge
    inner = _Room(room.items, room.depth - 1)
    if isinstance(value, Mapping):
        return {"dict": [[_flatten(k, inner), _flatten(v, inner)] for k, v in value.items()]}
    items = [item if type(item) is str else _flatten(item, inner) for item in value]
    if isinstance(value, list):
        return items
    if isinstance(value, tuple):
        return {"tuple": items}
    return {"set" if isinstance(value, set) else "frozenset": sorted(items, key=repr)}


_BUILDERS: dict[str, Any] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "other": lambda shown: Opaque(str(shown)),
}


def restore(tagged: dict[str, Any]) -> Any:
    ((tag, content),) = tagged.items()
    return _BUILDERS[tag](content)


to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decoder = json.JSONDecoder(object_hook=restore)


def dumps(value: Any) -> str:
    """A trusted value of any size as text."""
    return to_json(flatten(value, max_items=10**9))


def loads(text: str) -> Any:
    """The value that was flattened into `text`. Raises ValueError for any other text."""
    try:
        return _decoder.decode(text)
    except (KeyError, TypeError, RecursionError) as error:
        raise ValueError("not plain data") from error
