"""Python values as JSON, so that nothing a worker sends can run code in the judge."""

import json
import numbers
import operator
from collections.abc import Mapping
from typing import Any

MAX_DEPTH = 100
MAX_ITEMS = 200_000
MAX_INT = 10**308  # so that a check can turn any number into a float
MAX_SAME_HASH = 200  # among the keys of one set or dict, which takes their square to build

_AS_THEY_ARE = {str, float, bool, type(None)}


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


def flatten(value: Any, max_items: int = MAX_ITEMS) -> Any:
    """`value` in JSON's own types. Every dict in the result is a tag that `restore` undoes."""
    return _flatten(value, [max_items], MAX_DEPTH)


def _flatten(value: Any, room: list[int], depth: int) -> Any:
    """`room` holds how many more items may follow, over the whole value."""
    kind = type(value)
    if kind in _AS_THEY_ARE or (kind is int and -MAX_INT < value < MAX_INT):
        return value
    if isinstance(value, (list, tuple, set, frozenset, Mapping)):
        return _flatten_container(value, room, depth)
    if kind is int:
        raise TooLarge
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Real):
        number = int(value) if isinstance(value, numbers.Integral) else float(value)
        return _flatten(number, room, depth)
    shown = repr(value)
    # An address would differ from one run to the next.
    return {"other": f"<{kind.__name__} object>" if " at 0x" in shown else shown[:200]}


def _flatten_container(value: Any, room: list[int], depth: int) -> Any:
    room[0] -= len(value)
    if room[0] < 0 or not depth:
        raise TooLarge
    depth -= 1
    if not isinstance(value, (list, tuple, set, frozenset)):
        pairs = value.items()
        return {"dict": [[_flatten(k, room, depth), _flatten(v, room, depth)] for k, v in pairs]}
    items = [
        item
        if type(item) in _AS_THEY_ARE or (type(item) is int and -MAX_INT < item < MAX_INT)
        else _flatten(item, room, depth)
        for item in value
    ]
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
    if tag != "tuple" and len(content) > MAX_SAME_HASH:
        hashes = sorted(hash(item[0] if tag == "dict" and item else item) for item in content)
        if any(map(operator.eq, hashes, hashes[MAX_SAME_HASH:])):
            raise TooLarge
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
