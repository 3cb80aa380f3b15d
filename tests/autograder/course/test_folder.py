"""Making a course, and finding it."""

import os
import shutil

import pytest

from autograder.course.lookup import BUNDLED, find_assignment
from autograder.suite.case_store import default_home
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


def test_a_colleagues_copy_draws_the_same_cases(course, week, arad, tmp_path):
    copy = shutil.copytree(course, tmp_path / "elsewhere")
    for number, folder in enumerate([course, copy]):
        own = {"ARAD_HOME": str(tmp_path / f"home{number}"), "PYTHONHASHSEED": str(number)}
        arad("init", cwd=folder, env=os.environ | own)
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


@pytest.mark.parametrize(
    "command", [["check", "week", "../work.py"], ["bank", "list"], ["course"], ["secret", "--new"]]
)
def test_no_course_runs_until_it_is_trusted(course, week, tmp_path, monkeypatch, command):
    handed_in, ran = shutil.copytree(course, tmp_path / "handed in"), tmp_path / "ran"
    (handed_in / "kinds").mkdir()
    (handed_in / "work.py").touch()
    for file in ("kinds/own.py", "assignments/week/hidden/questions.py"):
        (handed_in / file).write_text(f"open({str(ran)!r}, 'w').close()")
    monkeypatch.chdir(handed_in / "kinds")
    assert "not trusted" in run(*command, status=2)
    assert not ran.exists()


def test_naming_a_course_trusts_it_once_and_init_for_good(course, week, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(course, tmp_path / "clone"))
    assert "week" in run("--course", ".", "course")
    monkeypatch.setenv("ARAD_COURSE", "")
    assert "arad init" in run("course", status=2)
    run("init")
    assert "week" in run("course")


def test_a_stray_course_above_does_not_hide_a_trusted_one(course):
    (course.parent / "course.toml").touch()
    assert default_home() == course
