import io
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

import pytest
import typer

from autograder.cli import app

COMMAND = typer.main.get_command(app)  # built once, since that takes longer than many commands


def run(*arguments, status=0):
    """Runs a command in this process, which spares its start-up, and returns all that it said."""
    said = io.StringIO()
    with redirect_stdout(said), redirect_stderr(said), pytest.raises(SystemExit) as ended:
        COMMAND(list(map(str, arguments)), "arad")
    assert ended.value.code == status, said.getvalue()
    return said.getvalue()


def run_kits_tests(folder):
    return subprocess.run([sys.executable, "-m", "pytest"], cwd=folder, capture_output=True).stdout


def line_count(folder):
    return sum(len(path.read_text().splitlines()) for path in folder.rglob("*.*"))


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A new course with a fixed secret. It is the current folder."""
    folder = tmp_path / "my course"
    monkeypatch.setenv("ARAD_COURSE", "")  # and restores it, should --course set it
    run("init", folder)
    (folder / "secret").write_text("fixed\n")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def week(course):
    """The folder of a new assignment in it."""
    run("new", "week")
    return course / "assignments" / "week"
