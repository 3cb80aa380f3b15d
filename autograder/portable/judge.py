"""Applies a question's tests to a worker's replies."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from traceback import format_exc, walk_tb
from typing import NamedTuple
from zlib import crc32

from .job import NOT_TRIED
from .paper import Behaviour, Case, GraderError, Line, Paper, Test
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
    test_crashed: bool = False


class Miss(NamedTuple):
    position: int  # among the cases
    case: Case
    reply: bytes
    verdict: Verdict


@dataclass
class Findings:
    misses: dict[str, list[Miss]]  # by rubric line, for those that failed
    untried: set[int]
    crash: str = ""  # a test's own traceback, if one crashed

    @property
    def behaviour(self) -> Behaviour:
        failures = {
            (line, miss.position): miss.verdict.digest
            for line, misses in self.misses.items()
            for miss in misses
        }
        return Behaviour(failures, frozenset(self.untried))

    def failed_basics(self, paper: Paper) -> list[Line]:
        """The basic lines that were lost. If none was, a test's crash leaves no mark to give."""
        failed = [line for line in paper.lines if line.basic and line.name in self.misses]
        if self.crash and not failed:
            raise GraderError(f"A test of {paper.name} crashed:\n{self.crash}")
        return failed


def examine(paper: Paper, cases: Sequence[Case], replies: Sequence[bytes]) -> Findings:
    findings = Findings({}, set())
    for position, (case, reply) in enumerate(zip(cases, replies, strict=True)):
        if reply == NOT_TRIED:
            findings.untried.add(position)
            continue
        for verdict in objections(paper, case, reply):
            if verdict.test_crashed:
                findings.crash = findings.crash or verdict.message
            else:
                miss = Miss(position, case, reply, verdict)
                findings.misses.setdefault(verdict.test.line, []).append(miss)
    _excuse(findings.misses)
    return findings


def _excuse(misses: dict[str, list[Miss]]) -> None:
    """Drop what another failed line explains: a line at a time, so that one always remains."""
    for line in list(misses):
        others = misses.keys() - {line}
        misses[line] = [m for m in misses[line] if others.isdisjoint(m.verdict.test.unless)]
        if not misses[line]:
            del misses[line]


def objections(paper: Paper, case: Case, reply: bytes) -> tuple[Verdict, ...]:
    """What the tests have against one reply: at most one verdict for each rubric line."""
    if len(reply) <= _SHORT_REPLY_BYTES:
        return _remembered_short(paper, case, reply)
    judge = _remembered_long if len(reply) <= _LONG_REPLY_BYTES else _objections
    return judge(paper, case, reply)


def _objections(paper: Paper, case: Case, reply: bytes) -> tuple[Verdict, ...]:
    run = paper.run(case, reply)
    tests = _tests_on(paper, case.group)
    verdicts: dict[str, Verdict] = {}
    for test in tests:
        if test.line not in verdicts and (verdict := _apply(test, run)):
            verdicts[test.line] = verdict
    if tests and not verdicts and not run.returned:
        # Every test left this run to another. A call that does not return is never free.
        return (_verdict(tests[-1], run.why_no_answer(), run),)
    return tuple(verdicts.values())


_remembered_short = functools.lru_cache(_SHORT_REPLIES)(_objections)
_remembered_long = functools.lru_cache(_LONG_REPLIES)(_objections)


@functools.lru_cache(1000)
def _tests_on(paper: Paper, group: str) -> list[Test]:
    return [test for test in paper.tests if test.covers(group)]


def _apply(test: Test, run: Run) -> Verdict | None:
    try:
        test.function(run)
    except AssertionError as failure:
        return _verdict(test, failure, run)
    except Exception:
        return Verdict(test, format_exc(), "", None, test_crashed=True)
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
