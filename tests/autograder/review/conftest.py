"""A small class that is graded once, and copied for each test."""

import shutil
import sys

import pytest

from tests.autograder.gradebook.classroom import Classroom, write
from tests.autograder.review.marker import HEADER, POLICY, ROSTER, Marker


@pytest.fixture(scope="session")
def graded_once(tmp_path_factory, arad_home):
    room = Classroom(tmp_path_factory.mktemp("graded"))
    room.hand_in("dee", "max(numbers)", before=HEADER)
    write(room.folder.parent / "roster.csv", ROSTER)
    room.staff("policy.toml", POLICY)
    room.grade("--roster", room.folder.parent / "roster.csv")
    return room


@pytest.fixture
def room(graded_once, tmp_path, monkeypatch):
    """Ann and Cy pass every test. Bob and Dee crash alike. Eve handed nothing in."""
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    room = Classroom(tmp_path)
    shutil.copytree(graded_once.folder.parent, tmp_path, dirs_exist_ok=True)
    room.arguments += ["--roster", tmp_path / "roster.csv"]
    return room


@pytest.fixture
def kim(room):
    return Marker(room.out, "Kim")
