"""Making a course, and finding it."""

import os
import shutil

import pytest

from autograder.course.assignments import BUNDLED, find_assignment
from autograder.errors import UsageError
from autograder.suite.store import default_home
from tests.autograder.course.helpers import run


def test_init_is_private_and_never_replaces_anything(tmp_path):
    folder = tmp_path / "ai"
    run("init", folder)
    assert not (folder.stat().st_mode | (folder / "secret").stat().st_mode) & 0o077
    (folder / "course.toml").write_text("# mine\n")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert "Nothing was changed" in run("init", folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert "within the course" in run("init", folder / "inner", status=2)


def test_it_is_found_from_within_by_variable_and_by_option(course, week, monkeypatch, arad_home):
    monkeypatch.chdir(week / "public")
    assert default_home() == course
    monkeypatch.chdir(course.parent)
    assert default_home() == arad_home
    assert "belongs to a course" in run("course", week, status=2)
    assert "best_move" in run("--course", course.name, "course", "week")
    monkeypatch.setenv("ARAD_COURSE", str(course))
    assert default_home() == course
    assert "holds no course.toml" in run("--course", week, "bank", "list", status=2)


def test_a_lost_secret_is_not_replaced_unasked(course):
    (course / "secret").unlink()
    with pytest.raises(UsageError, match="Copy it from a colleague"):
        default_home()
    run("init")
    assert default_home() == course


def test_a_colleagues_copy_draws_the_same_cases(course, week, arad, tmp_path):
    copy = shutil.copytree(course, tmp_path / "elsewhere")
    for number, folder in enumerate([course, copy]):
        own = {"ARAD_HOME": str(tmp_path / f"home{number}"), "PYTHONHASHSEED": str(number)}
        arad("check", "week", week / "solution", cwd=folder, env=os.environ | own)
    ours, theirs = ({p.name: p.read_text() for p in f.glob("cases/*")} for f in (course, copy))
    assert ours == theirs != {}


def test_a_submission_cannot_pose_as_the_course_or_an_assignment(course, tmp_path, monkeypatch):
    handed_in = course / "class" / "someone"
    (handed_in / "search").mkdir(parents=True)
    (handed_in / "course.toml").touch()
    (handed_in / "search" / "assignment.toml").touch()
    monkeypatch.chdir(handed_in)
    assert (default_home(), find_assignment("search").folder) == (course, BUNDLED / "search")
    monkeypatch.chdir(shutil.move(handed_in, tmp_path))
    assert "not trusted" in run("check", "search", ".", status=2)


@pytest.mark.parametrize("work", ["search", "search/algorithms.py"])
def test_a_course_found_in_a_kit_must_be_asked_for(course, work):
    (course / "search").mkdir()
    (course / "search" / "algorithms.py").touch()
    assert "laid out like a student's kit" in run("check", "search", work, status=2)
    assert "astar_search" in run("--course", course, "course", "search")
