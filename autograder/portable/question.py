"""A question as it is set: its rubric, its tests and its cases."""

import marshal
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from .paper import Drawing, draw_call
from .run import Run


class GraderError(Exception):
    """The grader failed. This is never turned into a mark."""


@dataclass(frozen=True)
class RubricLine:
    """A rubric line. It pays in full if all its tests pass on all their cases."""

    name: str
    text: str
    points: float
    basic: bool = False  # no line pays unless this one does
    repeatable: bool = False  # bears the loss when only state kept between calls is at fault


@dataclass(frozen=True)
class Test:
    name: str
    line: str
    groups: tuple[str, ...]  # all of them, if empty
    function: Callable[[Run], object]
    unless: tuple[str, ...] = ()  # lines whose failure would explain this test's

    def covers(self, group: str) -> bool:
        return not self.groups or group in self.groups


@dataclass(frozen=True, eq=False)
class Case:
    value: Any
    key: Any
    group: str
    size: int
    public: bool
    name: str = ""

    @cached_property
    def marshalled(self) -> bytes:
        # Later versions of the format depend on which objects happen to be shared.
        return marshal.dumps(self.value, 2)


class Behaviour(NamedTuple):
    """How one program fared on a question. Cases go by their positions."""

    failures: dict[tuple[str, int], str]  # a digest of each, by rubric line and case
    untried: frozenset[int]


@dataclass(frozen=True)
class KnownMistake:
    """A mistake's name and hint, and the behaviour of each of its faulty variants."""

    slug: str
    title: str
    hint: str
    behaviours: Sequence[Behaviour] = ()


@dataclass(eq=False)
class PreparedQuestion:
    name: str  # the function's
    title: str
    module: str  # where the student defines it, such as "search.algorithms"
    harness: tuple[str, str] | None  # module and name, as the worker knows them
    seconds: float
    lines: list[RubricLine]
    tests: list[Test]
    cases: list[Case]  # group by group, the basic ones first; smallest first within each
    mistakes: list[KnownMistake]
    right_reply: Callable[[Case], bytes]
    draw: Callable[[Run, Run], Drawing] = draw_call
    smaller: Callable[[Case], Iterable[Case]] = lambda case: ()

    @property
    def points(self) -> float:
        return round(sum(line.points for line in self.lines), 6)

    def run(self, case: Case, reply: bytes) -> Run:
        return Run(self.name, case.value, case.key, reply)
