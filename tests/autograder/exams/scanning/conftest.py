from pathlib import Path

import pytest

from tests.autograder.exams.scanning.hall import QUIZ


@pytest.fixture
def printed(run):
    """Prints the quiz into the folder `quiz`."""
    Path("quiz.toml").write_text(QUIZ)
    Path("class.csv").write_text("ID,Name\ns0042,Ann\ns0077,Bo\ns0100,Cy\n")
    return lambda *options: run("exam", "quiz.toml", "--jobs", 1, *options)


@pytest.fixture
def scan(run):
    return lambda *files, status=0: run("scan", "quiz", *files, "--jobs", 1, status=status)
