"""A question that is ready to be marked: its rubric, its tests and its cases."""

import copy
import marshal
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

from .paper import Drawing, draw_call
from .run import Run


class GraderError(Exception):
    """The grader failed. This is never turned into a mark."""


@dataclass(frozen=True)
class RubricLine:
    """It earns all its points if its tests pass on all their cases, and otherwise none."""

    name: str
    text: str
    points: float
    basic: bool = False  # the question scores 0 unless this line passes
    repeatable: bool = False  # this line alone fails if one call affects the next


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
    """Which cases a program fails, and how. A case is known by its position in the question."""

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
    """It holds no solution, so a kit can have it. Staff have a `StaffQuestion`, which does."""

    name: str  # the function's
    title: str
    module: str  # where the student defines it, such as "search.algorithms"
    harness: tuple[str, str] | None  # module and name, as the worker knows them
    seconds: float
    lines: list[RubricLine]
    tests: list[Test]
    cases: list[Case]  # group by group, the basic ones first; smallest first within each
    mistakes: list[KnownMistake]
    draw: Callable[[Run, Run], Drawing] = draw_call
    right_replies: dict[Case, bytes] = field(default_factory=dict)
    right_steps: Sequence[int] = ()  # of the reference on each case, once a fault is looked for
    forbidden: tuple[str, ...] = ()  # names that an answer may not use, such as "sorted"

    @property
    def points(self) -> float:
        return round(sum(line.points for line in self.lines), 6)

    def run(self, case: Case, reply: bytes) -> Run:
        return Run(self.name, case.value, case.key, reply)

    def right_reply(self, case: Case) -> bytes:
        return self.right_replies[case]

    def studied_mistakes(self) -> Sequence[KnownMistake]:
        """The mistakes with their behaviours. Staff find those only once an answer has failed."""
        return self.mistakes

    def smaller_cases(self, case: Case) -> Sequence[Case]:
        """Cases like this one but simpler. Only the reference can work out their keys."""
        return ()

    def with_changes(self, **fields: Any) -> Self:
        changed = copy.copy(self)
        vars(changed).update(fields)
        return changed
