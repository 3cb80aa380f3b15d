"""The check that an answer equals its key."""

from collections.abc import Iterator
from math import isclose
from typing import Any

from .run import Run, brief

TOLERANCE = 1e-9


def require_key(run: Run, tolerance: float = TOLERANCE) -> None:
    """Fail unless the answer equals the key. A number, at any depth, may be `tolerance` away."""
    for difference in _differences(run.answer, run.key, tolerance, "The answer"):
        raise AssertionError(difference)


def _differences(answer: Any, key: Any, tolerance: float, place: str) -> Iterator[str]:
    if answer == key or _are_close(answer, key, tolerance):
        return
    within = place.replace("The answer", "answer", 1)
    if type(answer) is not type(key) and isinstance(key, dict | list | tuple | set):
        yield f"{place} is {brief(answer, 60)}, and should be a {type(key).__name__}."
    elif isinstance(key, dict):
        yield from (f"{place} has no entry for {brief(k, 60)}." for k in key if k not in answer)
        yield from (f"{place} has an extra entry, {brief(k, 60)}." for k in answer if k not in key)
        for k in key:
            yield from _differences(answer[k], key[k], tolerance, f"{within}[{brief(k, 60)}]")
    elif isinstance(key, list | tuple):
        if len(answer) != len(key):
            yield f"{place} has length {len(answer)}, and should have length {len(key)}."
        for n, (given, right) in enumerate(zip(answer, key, strict=True)):
            yield from _differences(given, right, tolerance, f"{within}[{n}]")
    else:
        yield f"{place} is {brief(answer, 60)}, and should be {brief(key, 60)}."


def _are_close(answer: Any, key: Any, tolerance: float) -> bool:
    if not {type(answer), type(key)} <= {int, float}:
        return False
    # A large float also gets room for rounding. A whole number, however large, gets none.
    relative = TOLERANCE if isinstance(key, float) else 0
    try:
        return abs(answer - key) <= tolerance or (
            bool(relative) and isclose(answer, key, rel_tol=relative)
        )
    except OverflowError:
        return False
