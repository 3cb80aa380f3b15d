import sys
from functools import partial

import pytest

from autograder.gradebook import run
from tests.autograder.gradebook.classroom import Classroom


@pytest.fixture
def without_locating(monkeypatch):
    """For tests that never look at a faulty line. The search would take much of their time."""
    monkeypatch.setattr(run, "Batch", partial(run.Batch, locate=False))


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # edits come within one second
    return Classroom(tmp_path)
