"""Random choices that are the same on every machine and Python version."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """A seeded generator that gives the same numbers in every version of Python.

    It uses only `Random.random`, the one method whose sequence Python promises to keep.
    """

    def __init__(self, *seed: str | int) -> None:
        digest = sha256("\0".join(map(str, seed)).encode(errors="replace")).digest()
        self._next = Random(int.from_bytes(digest)).random

    def integer(self, low: int, high: int) -> int:
        """Return a whole number from `low` to `high`, both included."""
        return low + int(self._next() * (high - low + 1))

    def chance(self, probability: float) -> bool:
        return self._next() < probability

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self._next() * len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """Choose `count` of `items` in random order. Never pass a set, whose order varies."""
        pool = list(items)
        return [pool.pop(int(self._next() * len(pool))) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))
