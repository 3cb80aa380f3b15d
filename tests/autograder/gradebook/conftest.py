import sys

import pytest

from tests.autograder.gradebook.classroom import Classroom


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # edits come within one second
    return Classroom(tmp_path)
