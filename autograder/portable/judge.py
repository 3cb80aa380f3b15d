"""Applies a question's tests to a worker's replies."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from traceback import format_exc, walk_tb
from typing import NamedTuple
from zlib import crc32

from .attempt import RUNAWAYS
from .question import Behaviour, Case, GraderError, PreparedQuestion, RubricLine, Test
from .run import Failure, Run

# A case has few likely replies, so across a class most have been judged before. To bound the
# memory, fewer of the long ones are remembered, and none of the longest.
_SHORT_REPLY_BYTES, _SHORT_REPLIES = 300, 100_000
_LONG_REPLY_BYTES, _LONG_REPLIES = 20_000, 1000


class Verdict(NamedTuple):
    """One test's objection to one run."""

    test: Test
    message: str
    digest: str  # of the kind of failure, for comparison with known mistakes
    origin: object  # where it was raised: a smaller case must fail in the same way
    mistake: str | None = None
    crash: str = ""  # the test's own traceback, if it could not cope with the run


class Judgement(NamedTuple):
    """What the tests make of one reply."""

    verdicts: tuple[Verdict, ...]  # at most one for each rubric line
    accepted_by: frozenset[str]  # the lines whose tests ran on a returned answer, and passed it
    runaway: bool


class Miss(NamedTuple):
    position: int  # among the cases
    case: Case
    reply: bytes
    verdict: Verdict


@dataclass
class Findings:
    # By rubric line, for those that failed.
    misses: dict[str, list[Miss]] = field(default_factory=dict)
    untried: set[int] = field(default_factory=set)

    @property
    def crashes(self) -> list[Miss]:
        return [miss for misses in self.misses.values() for miss in misses if miss.verdict.crash]

    @property
    def behaviour(self) -> Behaviour:
        failures = {
            (line, miss.position): miss.verdict.digest
            for line, misses in self.misses.items()
            for miss in misses
        }
        return Behaviour(failures, frozenset(self.untried))

    def require_no_crash(self, question: PreparedQuestion) -> None:
        """This is for an author's own code, on which a test has no excuse to crash."""
        for miss in self.crashes:
            raise GraderError(f"A test of {question.name} crashed:\n{miss.verdict.crash}")

    def failed_basics(self, question: PreparedQuestion) -> list[RubricLine]:
        return [line for line in question.lines if line.basic and line.name in self.misses]

    def surely_fails_basics(self, question: PreparedQuestion) -> bool:
        """Whether a basic line is lost even if every test that crashed was at fault."""
        basic = (self.misses[line.name] for line in self.failed_basics(question))
        return any(not miss.verdict.crash for misses in basic for miss in misses)


def examine(
    question: PreparedQuestion, cases: Sequence[Case], replies: Sequence[bytes]
) -> Findings:
    """A case is skipped only if it follows a runaway in its group, and that runaway is charged."""
    findings, accepted, abandoned = Findings(), set[frozenset[str]](), None
    for position, (case, reply) in enumerate(zip(cases, replies, strict=True)):
        if case.group == abandoned:
            findings.untried.add(position)
            continue
        verdicts, accepted_by, runaway = judge(question, case, reply)
        accepted.add(accepted_by)
        abandoned = case.group if runaway else None
        for verdict in verdicts:
            miss = Miss(position, case, reply, verdict)
            findings.misses.setdefault(verdict.test.line, []).append(miss)
    earned, unexcused = set[str]().union(*accepted), dict(findings.misses)
    _excuse(findings.misses)
    for test in question.tests:
        if test.line in earned or test.line in findings.misses:
            continue
        if misses := unexcused.get(test.line) or _first_unanswered(question, test, cases, replies):
            findings.misses[test.line] = misses
    return findings


def _excuse(misses: dict[str, list[Miss]]) -> None:
    """Drop what another failed line explains: a line at a time, so that one always remains."""
    for line in list(misses):
        others = misses.keys() - {line}
        misses[line] = [m for m in misses[line] if others.isdisjoint(m.verdict.test.unless)]
        if not misses[line]:
            del misses[line]


def _first_unanswered(
    question: PreparedQuestion, test: Test, cases: Sequence[Case], replies: Sequence[bytes]
) -> list[Miss]:
    """The failure to charge to a line whose tests objected to nothing, but accepted nothing."""
    for position, (case, reply) in enumerate(zip(cases, replies, strict=True)):
        if test.covers(case.group) and not (run := question.run(case, reply)).returned:
            return [Miss(position, case, reply, _verdict(test, run.why_no_answer(), run))]
    return []


def judge(question: PreparedQuestion, case: Case, reply: bytes) -> Judgement:
    if len(reply) <= _SHORT_REPLY_BYTES:
        return _remembered_short(question, case, reply)
    return (_remembered_long if len(reply) <= _LONG_REPLY_BYTES else _judge)(question, case, reply)


def _judge(question: PreparedQuestion, case: Case, reply: bytes) -> Judgement:
    run = question.run(case, reply)
    tests, lines = _tests_on(question, case.group)
    verdicts: dict[str, Verdict] = {}
    for test in tests:
        if test.line not in verdicts and (verdict := apply(test, run)):
            verdicts[test.line] = verdict
    if run.returned:
        accepted_by = lines.difference(verdicts) if verdicts else lines
        return Judgement(tuple(verdicts.values()), accepted_by, False)
    if tests and not verdicts:
        # Every test left this run to another. A call that does not return is never free.
        verdicts[""] = _verdict(tests[-1], run.why_no_answer(), run)
    return Judgement(tuple(verdicts.values()), frozenset(), run.ending in RUNAWAYS)


_remembered_short = functools.lru_cache(_SHORT_REPLIES)(_judge)
_remembered_long = functools.lru_cache(_LONG_REPLIES)(_judge)


@functools.lru_cache(1000)
def _tests_on(question: PreparedQuestion, group: str) -> tuple[list[Test], frozenset[str]]:
    tests = [test for test in question.tests if test.covers(group)]
    return tests, frozenset(test.line for test in tests)


def apply(test: Test, run: Run) -> Verdict | None:
    try:
        test.function(run)
    except AssertionError as failure:
        return _verdict(test, failure, run)
    except Exception as error:
        if run.returned:
            why = f"{type(error).__name__} in {test.name}"
            message = f"The check could not make sense of what it did or returned ({why})."
            return Verdict(test, message, "crash", (test.name, "crash"), crash=format_exc())
        return _verdict(test, run.why_no_answer(), run)._replace(crash=format_exc())
    except BaseException as outcome:
        # `pytest.fail` and `pytest.skip` raise these, which are not `Exception`s.
        if type(outcome).__name__ == "Failed":
            return _verdict(test, outcome, run)
        if type(outcome).__name__ != "Skipped":
            raise
    return None


def _verdict(test: Test, failure: BaseException, run: Run) -> Verdict:
    if isinstance(failure, Failure):
        message, kind, mistake = str(failure), failure.kind, failure.mistake
    else:
        # pytest appends the assertion's source, which for a hidden test must stay hidden.
        said = str(failure).split("\nassert ")[0]
        message = "The answer is wrong." if said.startswith("assert ") or not said else said
        kind, mistake = run.outcome(), None
    raised_at = [line for _, line in walk_tb(failure.__traceback__)]
    origin = (test.name, run.ending, run.error_type, *raised_at)
    digest = f"{crc32(kind.encode(errors='replace')):x}"
    return Verdict(test, message[:600], digest, origin, mistake)
