"""The record of a run, and what an assignment may add to it."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class View(NamedTuple):
    """How the case's figure looks at one step. `marks` and `texts` go by the shapes' ids."""

    marks: dict[str, str]
    texts: dict[str, str]
    facts: dict[str, str]  # these are listed above the variables


# The variables of each of the student's calls that is under way, the innermost first.
Calls = Sequence[Mapping[str, Any]]
Watcher = Callable[[Calls], View]


class Step(NamedTuple):
    """A line that has just run, and the variables after it."""

    number: int  # in the whole run, from 0
    event: str  # "call", "line", "return", "raise", or "stop" where the recording was cut off
    file: str
    line: int
    function: str
    depth: int  # of the student's calls, from 1
    value: str  # that was returned or raised; of a call, the caller's line if it is in this file
    variables: dict[str, str]
    view: View | None  # None if it is the same as at the step before


class ListedLine(NamedTuple):
    file: str
    line: int
    place: str  # the file or the notebook's cell, as the student knows it
    number: int  # within that place
    text: str


@dataclass(frozen=True)
class CodeRun:
    """A student's own code on one failing case. All of its text is untrusted."""

    case: str  # marshalled, in base 64
    steps: list[Step]  # of a long run, the first ones and a sample of the rest
    listing: list[ListedLine]
    ending: str  # a sentence about how the run ended when it was graded
    figure: dict[str, Any] | None = None
    legend: dict[str, str] = field(default_factory=dict)
    departure: int | None = None  # the number of the first step that a repair changes


@contextmanager
def untraced() -> Iterator[None]:
    """A harness uses this around extra calls that the student should not step through."""
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        yield
    finally:
        sys.settrace(tracer)
