"""Runs an assignment's suites under pytest for staff, through the plugin that kits use."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from unittest import mock

import pytest

from autograder.assignment.package import student_sources
from autograder.errors import UsageError
from autograder.kit.launcher import Launcher
from autograder.kit.plugin import Questions
from autograder.kit.sitting import Sitting
from autograder.portable.candidate import Candidate
from autograder.release.fixed_files import fixed_file
from autograder.release.kit import FIXED
from autograder.sandbox.launcher import Sandbox
from autograder.submissions.files import Refused, read_files
from autograder.suite.load import Suite

from .matching import Matcher


def staff_sitting(suite: Suite, submission: Path | None, *, confined: bool) -> Sitting:
    """With no submission, the reference sits the papers."""
    assignment = suite.assignment
    solved = student_sources(assignment, solved=True)
    reference = {PurePosixPath(name): text for name, text in solved.items()}
    try:
        matched = Matcher(assignment).match(read_files(submission) if submission else reference)
    except Refused as error:
        raise UsageError(f"{submission}: {error}") from error
    launcher = None if confined else Launcher(assignment.allowed_imports)
    run_job = launcher.run if launcher else Sandbox(assignment.allowed_imports).run
    candidate = Candidate(assignment.name, suite.given, matched.sources, run_job)
    papers = {paper.name: paper for paper in suite.papers}
    source = submission or assignment.reference_folder

    def locate(filename: str) -> Path:
        return next(source.rglob(Path(filename).name), source) if source.is_dir() else source

    return Sitting(list(papers), papers.__getitem__, candidate, locate, launcher, matched.notes)


def run_pytest(sitting: Sitting, arguments: Sequence[str]) -> int:
    """In a folder of its own, so that pytest loads no `conftest.py` of a student's."""
    with tempfile.TemporaryDirectory(prefix="arad-") as scratch:
        folder = Path(scratch)
        for name in ("pytest.ini", "test_questions.py"):
            (folder / name).write_text(fixed_file(FIXED[name]), "utf-8")
        own = ["-c", str(folder / "pytest.ini"), "--noconftest", "-p", "no:cacheprovider", scratch]
        with mock.patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"):
            return int(pytest.main([*own, *arguments], plugins=[Questions(sitting)]))
