"""A pytest plugin that makes each question one test, with the grader's feedback as its report."""

import os
import sys
from collections.abc import Generator, Iterable, Iterator
from typing import Any

import pytest

from autograder.portable.paper import Drawing
from autograder.portable.question import Case, PreparedQuestion
from autograder.portable.results import QuestionResult
from autograder.portable.run import Run
from autograder.portable.text import Styled, harmless, question_lines

from .debugging import editor_is_debugging, replay
from .session import LocalSession
from .summary import summary_lines

_MARKUP = {"good": {"green": True}, "bad": {"red": True}, "hint": {"yellow": True}}
_RESULT = pytest.StashKey[QuestionResult]()


class Feedback:
    """Lines that pytest can show in place of a traceback."""

    def __init__(self, lines: Iterable[Styled]) -> None:
        self.lines = list(lines)

    def __str__(self) -> str:
        return "\n".join(text for _, text in self.lines)

    def toterminal(self, writer: Any) -> None:
        encoding = getattr(sys.stdout, "encoding", None) or "ascii"
        for style, text in self.lines:
            printable = harmless(text).encode(encoding, "backslashreplace").decode(encoding)
            writer.line(printable, **_MARKUP.get(style, {}))


class Questions:
    def __init__(self, session: LocalSession) -> None:
        self.session = session
        self.results: list[QuestionResult] = []

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "check: counts towards a rubric line")

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "mark_question" in metafunc.fixturenames:
            metafunc.parametrize("question", self.session.questions)

    @pytest.fixture
    def mark_question(self, request: pytest.FixtureRequest) -> Any:
        return lambda question: self._mark(question, request.node)

    def _mark(self, question: str, item: pytest.Item) -> None:
        prepared, launcher = self.session.prepared(question), self.session.launcher
        shown: list[Run] = []

        def draw(run: Run, right: Run) -> Drawing:
            shown.append(run)
            return prepared.draw(run, right)

        if launcher:
            launcher.met_breakpoint = False
        result = item.stash[_RESULT] = self.session.mark(prepared.with_changes(draw=draw))
        self.results.append(result)
        if not prepared.lines:
            pytest.skip("Only grading checks this question.")
        if launcher:
            self._debug(item.config, prepared, result, shown[:1], launcher.met_breakpoint)

    def _debug(
        self,
        config: pytest.Config,
        question: PreparedQuestion,
        result: QuestionResult,
        failing: list[Run],
        met_breakpoint: bool,
    ) -> None:
        """Replays the case that the feedback shows first, or else an ordinary one."""
        stop = None
        if failing and config.getoption("usepdb") and not met_breakpoint:
            stop = "error" if failing[0].ending in ("raised", "recursion") else "entry"
        wants_breakpoint = met_breakpoint and (config.getoption("usepdb") or "CI" not in os.environ)
        if not (stop or wants_breakpoint or editor_is_debugging()):
            return
        case = Case(failing[0].case, None, "", 0, True) if failing else _ordinary_case(question)
        which = "the first case shown above" if failing else "one of its cases"
        said = f"Running {question.name} again on {which}, for the debugger."
        lines = [("", ""), *question_lines(result), ("hint", said)]
        Feedback(lines).toterminal(config.get_terminal_writer())
        if replay(self.session, question, case, stop):
            pytest.exit("Quitting the debugger")

    @pytest.hookimpl(hookwrapper=True)  # the older style, which pytest 7 has too
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        """Fails the test with no exception, or --pdb would stop in this plugin."""
        report = (yield).get_result()
        result = item.stash.get(_RESULT, None)
        if result and report.when == "call" and report.passed and not result.passed:
            report.outcome = "failed"
            report.longrepr = Feedback(question_lines(result))

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        if self.results:
            terminalreporter.section("score")
            Feedback(self._summary()).toterminal(config.get_terminal_writer())

    def _summary(self) -> Iterator[Styled]:
        return summary_lines(self.results, self.session.notes, self.session.footnote(self.results))


def _ordinary_case(question: PreparedQuestion) -> Case:
    basic = [case for case in question.cases if case.group == question.cases[0].group]
    return basic[len(basic) // 2]
