"""Applies a question's tests to a worker's replies."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from traceback import format_exc, walk_tb
from typing import NamedTuple
from zlib import crc32

from .attempt import RUNAWAYS
from .question import Behaviour, Case, GraderError, PreparedQuestion, RubricLine, Test
from .run import Failure, Run, brief

# A case has few likely replies, so across a class most have been judged before. To bound the
# memory, fewer of the long ones are remembered, and none of the longest.
_SHORT_REPLY_BYTES, _SHORT_REPLIES = 300, 100_000
_LONG_REPLY_BYTES, _LONG_REPLIES = 20_000, 1000

_FLOAT = re.compile(r"-?\b\d+(?:\.\d+(?:e[-+]\d+)?|e[-+]\d+)")
_DECIMALS, _DIGITS = 10, 6  # beyond which two programs' numbers may differ by rounding
_COMPARED_CHARACTERS = 2000  # of an answer


class FailedTest(NamedTuple):
    """One test's failure on one reply. Feedback shows the smallest, as a `FailedCase`."""

    test: Test
    case: Case
    reply: bytes
    message: str
    digest: str  # of the kind of failure and of the answer, for comparison with known mistakes
    origin: object  # where it was raised: a smaller case must fail in the same way
    mistake: str | None = None
    crash: str = ""  # the test's own traceback, if it could not cope with the run
    position: int = 0  # of the case, among those that were run


# The failures of one reply, at most one for each rubric line; the lines whose tests accepted its
# answer; and whether it was a runaway.
Judgement = tuple[tuple[FailedTest, ...], frozenset[str], bool]


@dataclass
class Findings:
    # By rubric line, for those that failed.
    failures: dict[str, list[FailedTest]] = field(default_factory=dict)
    untried: set[int] = field(default_factory=set)

    @property
    def crashes(self) -> list[FailedTest]:
        return [
            failure for failures in self.failures.values() for failure in failures if failure.crash
        ]

    @property
    def behaviour(self) -> Behaviour:
        digests = {
            (line, failure.position): failure.digest
            for line, failures in self.failures.items()
            for failure in failures
        }
        return Behaviour(digests, frozenset(self.untried))

    def require_no_crash(self, question: PreparedQuestion) -> None:
        """This is for an author's own code, on which a test has no excuse to crash."""
        for failure in self.crashes:
            raise GraderError(f"A test of {question.name} crashed:\n{failure.crash}")

    def failed_basics(self, question: PreparedQuestion) -> list[RubricLine]:
        return [line for line in question.lines if line.basic and line.name in self.failures]

    def surely_fails_basics(self, question: PreparedQuestion) -> bool:
        """Whether a basic line is lost even if every test that crashed was at fault."""
        basic = (self.failures[line.name] for line in self.failed_basics(question))
        return any(not failure.crash for failures in basic for failure in failures)


def examine(
    question: PreparedQuestion, cases: Sequence[Case], replies: Sequence[bytes]
) -> Findings:
    """A case is skipped only if it follows a runaway in its group, and that runaway is charged."""
    findings, accepted, abandoned = Findings(), set[frozenset[str]](), None
    for position, (case, reply) in enumerate(zip(cases, replies, strict=True)):
        if case.group == abandoned:
            findings.untried.add(position)
            continue
        failures, accepted_by, runaway = judge(question, case, reply)
        accepted.add(accepted_by)
        abandoned = case.group if runaway else None
        for failure in failures:
            placed = failure._replace(position=position)
            findings.failures.setdefault(failure.test.line, []).append(placed)
    earned, unexcused = set[str]().union(*accepted), dict(findings.failures)
    _excuse(findings.failures)
    for test in question.tests:
        if test.line in earned or test.line in findings.failures:
            continue
        if charged := unexcused.get(test.line) or _first_unanswered(question, test, cases, replies):
            findings.failures[test.line] = charged
    return findings


def _excuse(failures: dict[str, list[FailedTest]]) -> None:
    """Drop what another failed line explains: a line at a time, so that one always remains."""
    for line in list(failures):
        others = failures.keys() - {line}
        failures[line] = [m for m in failures[line] if others.isdisjoint(m.test.unless)]
        if not failures[line]:
            del failures[line]


def _first_unanswered(
    question: PreparedQuestion, test: Test, cases: Sequence[Case], replies: Sequence[bytes]
) -> list[FailedTest]:
    """The failure to charge to a line whose tests objected to nothing, but accepted nothing."""
    for position, (case, reply) in enumerate(zip(cases, replies, strict=True)):
        if test.covers(case.group) and not (run := question.run(case, reply)).returned:
            return [
                _failure(test, case, reply, run, run.why_no_answer())._replace(position=position)
            ]
    return []


def judge(question: PreparedQuestion, case: Case, reply: bytes) -> Judgement:
    if len(reply) <= _SHORT_REPLY_BYTES:
        return _remembered_short(question, case, reply)
    return (_remembered_long if len(reply) <= _LONG_REPLY_BYTES else _judge)(question, case, reply)


def _judge(question: PreparedQuestion, case: Case, reply: bytes) -> Judgement:
    run = question.run(case, reply)
    tests, lines = _tests_on(question, case.group)
    failures: dict[str, FailedTest] = {}
    for test in tests:
        if test.line not in failures and (failure := apply(test, case, reply, run)):
            failures[test.line] = failure
    if run.returned:
        accepted_by = lines.difference(failures) if failures else lines
        return tuple(failures.values()), accepted_by, False
    if tests and not failures:
        # Every test left this run to another. A call that does not return is never free.
        failures[""] = _failure(tests[-1], case, reply, run, run.why_no_answer())
    return tuple(failures.values()), frozenset(), run.ending in RUNAWAYS


_remembered_short = functools.lru_cache(_SHORT_REPLIES)(_judge)
_remembered_long = functools.lru_cache(_LONG_REPLIES)(_judge)


@functools.lru_cache(1000)
def _tests_on(question: PreparedQuestion, group: str) -> tuple[list[Test], frozenset[str]]:
    tests = [test for test in question.tests if test.covers(group)]
    return tests, frozenset(test.line for test in tests)


def apply(test: Test, case: Case, reply: bytes, run: Run) -> FailedTest | None:
    try:
        test.function(run)
    except AssertionError as error:
        return _failure(test, case, reply, run, error)
    except Exception as error:
        why = f"{type(error).__name__} in {test.name}"
        unclear = Failure(f"The test could not make sense of what it did or returned ({why}).")
        failure = _failure(test, case, reply, run, unclear if run.returned else run.why_no_answer())
        return failure._replace(crash=format_exc())
    except BaseException as outcome:
        # `pytest.fail` and `pytest.skip` raise these, which are not `Exception`s.
        if type(outcome).__name__ == "Failed":
            return _failure(test, case, reply, run, outcome)
        if type(outcome).__name__ != "Skipped":
            raise
    return None


def _failure(test: Test, case: Case, reply: bytes, run: Run, error: BaseException) -> FailedTest:
    answer = brief(run.answer, _COMPARED_CHARACTERS) if run.returned else ""
    if isinstance(error, Failure):
        message, kind, mistake = str(error), error.kind, error.mistake
    else:
        # pytest appends the assertion's source, which for a hidden test must stay hidden.
        said = str(error).split("\nassert ")[0]
        message = "The answer is wrong." if said.startswith("assert ") or not said else said
        kind, mistake = answer, None
    raised_at = [line for _, line in walk_tb(error.__traceback__)]
    origin = (test.name, run.ending, run.error_type, *raised_at)
    digest = f"{_digest(kind)}/{_digest(answer)}"
    return FailedTest(test, case, reply, message[:600], digest, origin, mistake)


def _digest(text: str) -> str:
    """Texts whose numbers differ only by rounding have the same digest."""
    rounded = _FLOAT.sub(lambda n: f"{round(float(n[0]), _DECIMALS) + 0:.{_DIGITS}g}", text)
    return f"{crc32(rounded.encode(errors='replace')):x}"


def kind_of(digest: str) -> str:
    """The part of a failure's digest that does not depend on the answer."""
    return digest.partition("/")[0]
