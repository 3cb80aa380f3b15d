"""What a test module imports."""

from collections.abc import Sequence
from typing import Any

import pytest

from .equality import require_key
from .run import Failure, Run, brief, once_per_run

__all__ = [
    "Failure",
    "Run",
    "brief",
    "check",
    "once_per_run",
    "require_key",
    "require_unchanged_arguments",
    "with_mistake",
]


def check(
    line: str, *, of: str | Sequence[str] = (), on: Any = (), unless: str | Sequence[str] = ()
) -> pytest.MarkDecorator:
    """Make a test count towards a rubric line. The test is called with the `run` of each case.

    `of` names the questions; by default, all whose rubric has that line. `on` names the groups of
    cases; by default, all of the question's. A hidden test may instead bring a group of its own,
    as `Cases` or as a Hypothesis strategy. `unless` names lines whose slips would also fail this
    test: while one of them fails, this test is not charged, so that one slip costs one line.
    """
    return pytest.mark.check(line=line, of=_several(of), on=_several(on), unless=_several(unless))


def _several(value: Any) -> tuple[Any, ...]:
    return tuple(value) if isinstance(value, list | tuple) else (value,)


def require_unchanged_arguments(run: Run) -> None:
    if getattr(run.record, "changed_arguments", False):
        raise Failure("It changed what it was given.", mistake="changes-arguments")


def with_mistake(failure: Failure, mistake: str | None) -> Failure:
    """Return `failure`, which now names `mistake` unless it already named one."""
    failure.mistake = failure.mistake or mistake
    return failure
