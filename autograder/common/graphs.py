"""The one search for everything that some names or files depend on."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def reachable(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[T]:
    """Return `starts` and all that they lead to, each once, in breadth-first order."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for item in found:  # the list grows as it is read
        new = [each for each in dict.fromkeys(successors(item)) if each not in seen]
        seen.update(new)
        found += new
    return found
