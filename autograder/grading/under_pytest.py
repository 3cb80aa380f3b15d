"""Runs an assignment's suites under pytest for staff, through the plugin that kits use."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from unittest import mock

import pytest

from autograder.common.errors import UsageError
from autograder.course.package import student_sources
from autograder.intake.files import Refused, read_files
from autograder.intake.matching import Matcher
from autograder.portable.student_code import StudentCode
from autograder.release.build import FIXED
from autograder.release.fixed_files import fixed_file
from autograder.release.kit.launcher import Launcher
from autograder.release.kit.plugin import Questions
from autograder.release.kit.session import LocalSession
from autograder.sandbox.interface import SandboxKind
from autograder.suite.load import Suite

from .grader import Grader
from .sandboxes import open_sandbox


def staff_session(suite: Suite, submission: Path | None, sandbox: SandboxKind) -> LocalSession:
    """Make a session for a submission, or for the reference if there is no submission."""
    assignment = suite.assignment
    solved = student_sources(assignment, solved=True)
    reference = {PurePosixPath(name): text for name, text in solved.items()}
    try:
        matched = Matcher(assignment).match(read_files(submission) if submission else reference)
    except Refused as error:
        raise UsageError(f"{submission}: {error}") from error
    launcher = Launcher(assignment.allowed_imports) if sandbox == "none" else None
    if launcher:
        student_code = StudentCode(assignment.name, suite.given, matched.sources, launcher.run)
    else:
        grader = Grader(suite, open_sandbox(sandbox, assignment.allowed_imports))
        student_code = grader.student_code(matched.sources)
    questions = {question.name: question for question in suite.questions}
    source = submission or assignment.reference_folder

    def locate(filename: str) -> Path:
        return next(source.rglob(Path(filename).name), source) if source.is_dir() else source

    return LocalSession(
        list(questions), questions.__getitem__, student_code, locate, launcher, matched.notes
    )


def run_pytest(session: LocalSession, arguments: Sequence[str]) -> int:
    """Run pytest in a temporary folder, so that it loads no student's `conftest.py`."""
    with tempfile.TemporaryDirectory(prefix="arad-") as scratch:
        folder = Path(scratch)
        for name in ("pytest.ini", "test_questions.py"):
            (folder / name).write_text(fixed_file(FIXED[name]), "utf-8")
        own = ["-c", str(folder / "pytest.ini"), "--noconftest", "-p", "no:cacheprovider", scratch]
        with mock.patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"):
            return int(pytest.main([*own, *arguments], plugins=[Questions(session)]))
