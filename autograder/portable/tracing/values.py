"""A variable's value as short text. A student's own `__repr__` is not used for it."""

from collections import deque
from collections.abc import Container, Iterable, Iterator
from heapq import nsmallest
from types import ModuleType
from typing import Any

WIDTH = 160  # characters, after which the rest of a value is left out
_DEPTH = 4
_MOST_SORTED = 2000  # members of a set
_BRACKETS: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    deque: ("deque([", "])"),
}

_Members = Iterable[tuple[Any, Any]]  # each with its key, its attribute's name, or ""


def is_data(value: Any) -> bool:
    """Return whether a variable is worth showing. Functions, classes and modules are not."""
    return not callable(value) and type(value) is not ModuleType


def shown(value: Any, student_files: Container[str], room: int = WIDTH, depth: int = _DEPTH) -> str:
    kind = type(value)
    if kind is str:
        return repr(value) if len(value) <= WIDTH else f"{value[:WIDTH]!r}…"
    if kind is int:
        return repr(value) if value.bit_length() < 200 else "<a huge number>"
    if kind is float or kind is bool or value is None:
        return repr(value)
    if not depth or room <= 0:
        return "…"
    if not (parts := _parts(value, student_files)):
        text = repr(value)
        return f"<{kind.__name__}>" if " at 0x" in text else text[:WIDTH]
    opening, members, closing = parts
    texts = []
    for label, member in members:
        if room <= 0:
            texts.append("…")
            break
        if isinstance(value, dict):
            label = f"{shown(label, student_files, room, depth - 1)}: "
        elif label:
            label += "="
        text = label + shown(member, student_files, room - len(label), depth - 1)
        texts.append(text)
        room -= len(text) + 2
    comma = "," if kind is tuple and len(value) == 1 else ""
    return f"{opening}{', '.join(texts)}{comma}{closing}"


def _parts(value: Any, student_files: Container[str]) -> tuple[str, _Members, str] | None:
    """Return a value's brackets and labelled members, or None if its own `repr` serves."""
    kind: Any = type(value)
    if isinstance(value, tuple) and hasattr(kind, "_fields"):
        return f"{kind.__name__}(", zip(kind._fields, tuple.__iter__(value), strict=False), ")"
    for base, (opening, closing) in _BRACKETS.items():
        if isinstance(value, base):
            return opening, _unlabelled(base.__iter__(value)), closing  # type: ignore[attr-defined]
    if isinstance(value, dict):
        return "{", dict.items(value), "}"
    if kind is set or kind is frozenset:
        members = _unlabelled(_in_order(value, student_files))
        return ("{", members, "}") if value else None
    code = getattr(kind.__repr__, "__code__", None)
    # A dataclass has a generated `repr`, which would call that of each member.
    is_own = hasattr(kind, "__dataclass_fields__") or (code and code.co_filename in student_files)
    has_attributes = kind.__dictoffset__ or hasattr(kind, "__slots__")
    if is_own or (has_attributes and kind.__repr__ is object.__repr__):
        return f"{kind.__name__}(", _attributes(value), ")"
    return None


def _unlabelled(members: Iterable[Any]) -> _Members:
    return (("", member) for member in members)


def _in_order(members: Any, student_files: Container[str]) -> Iterable[Any]:
    """Sort a set, since its own order may depend on addresses in memory."""
    if len(members) > _MOST_SORTED:
        return members  # type: ignore[no-any-return]
    if set(map(type, members)) in ({int}, {str}):
        return nsmallest(WIDTH, members)
    return sorted(members, key=lambda member: shown(member, student_files))


def _attributes(value: Any) -> Iterator[tuple[str, Any]]:
    """Yield the simple attributes first, so that a node's parent does not use up the room."""
    kind = type(value)
    if kind.__module__ == "queue":
        yield "queue", value.queue
        return
    slots = getattr(kind, "__slots__", ())
    found = dict(object.__getattribute__(value, "__dict__")) if kind.__dictoffset__ else {}
    found |= {name: getattr(value, name) for name in slots if hasattr(value, name)}
    data = [(name, each) for name, each in found.items() if is_data(each)]
    yield from sorted(data, key=lambda pair: type(pair[1]) is kind)
