import pytest
from typer.testing import CliRunner

from autograder.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0):
        done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    return invoke
