"""The interface that every kind of problem implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from .errors import BankError
from .problem import Problem
from .rng import Rng

Spec = TypeVar("Spec")  # a kind's own record of one instance: a tree, a graph, a board
Range = tuple[int, int]  # both ends included


class Measure(NamedTuple):
    """A count that makes a problem hard, and the values that `draw` can reach. Yes is 1."""

    about: str
    low: int = 0
    high: int = 1


@dataclass(frozen=True)
class Want:
    """What is asked of `draw`: a range for every measure and a value for every setting.

    `aims` holds the one value, within its range, that each balanced measure should have this time.
    """

    level: str
    ranges: Mapping[str, Range]
    settings: Mapping[str, str]
    aims: Mapping[str, int] = field(default_factory=dict)

    def pick(self, measure: str, rng: Rng) -> int:
        """Choose a wanted value of `measure`, for a kind that can aim at it."""
        return self.aims[measure] if measure in self.aims else rng.integer(*self.ranges[measure])

    def allows(self, measures: Mapping[str, int]) -> bool:
        """Return whether these measures are as wanted, so that a kind can give up early."""
        return all(
            self.ranges[name][0] <= n <= self.ranges[name][1] and n == self.aims.get(name, n)
            for name, n in measures.items()
        )


class Kind(ABC, Generic[Spec]):
    """Draws instances, measures them, and poses them as problems."""

    name: str
    title: str
    topic: str
    measures: ClassVar[Mapping[str, Measure]]
    levels: ClassVar[Mapping[str, str]]  # easy, medium and hard, each like "steps=4..5 cuts=2"
    balanced: ClassVar[tuple[str, ...]] = ()  # measures whose wanted values are equally likely
    settings: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # the first value is the default
    misconceptions: ClassVar[Mapping[str, str]] = {}  # by slug, addressed to the student
    syntax = ""  # an example of what `read` takes
    attempts = 3000  # draws before a request is refused

    @abstractmethod
    def draw(self, rng: Rng, want: Want) -> Spec | None:
        """Return a random instance, or None to try again. It is kept only if it fits `want`."""

    @abstractmethod
    def measure(self, spec: Spec) -> Mapping[str, int]:
        """Return the value of every measure. This runs on every instance, so keep it quick."""

    @abstractmethod
    def pose(self, spec: Spec) -> Problem:
        """Return the question, with its keys and worked solution."""

    def named(self) -> Mapping[str, Spec]:
        """Return the kind's well-known instances, by name."""
        return {}

    def read(self, text: str) -> Spec:
        """Return the instance that an instructor typed. Raises `TypingError`."""
        raise BankError(f"{self.name} problems cannot be typed in.")
