import pytest

from tests.autograder.course import helpers


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    return helpers.run
