import pytest
from typer.testing import CliRunner

from autograder.cli import app


def run(*arguments, status=0):
    """Runs a command in this process, which spares its start-up."""
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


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
