"""The secret changes only when staff ask."""

import shutil

import pytest

from autograder.common.errors import UsageError
from autograder.suite.case_store import CaseStore, default_home
from tests.autograder.course.helpers import run


def secret():
    return CaseStore(default_home()).secret


@pytest.fixture(params=["course", "no course"])
def home(request, tmp_path, monkeypatch):
    """A folder whose secret has been used."""
    monkeypatch.setenv("ARAD_HOME", str(tmp_path / "own"))
    if request.param == "course":
        request.getfixturevalue("course")
    secret()
    return default_home()


@pytest.mark.parametrize("content", [None, b"", b"\0" * 65, b"\xff\xfe", b"another\n"])
def test_a_lost_damaged_or_swapped_secret_is_refused_until_it_is_restored(home, content):
    path, before = home / "secret", secret()
    path.unlink()
    if content is not None:
        path.write_bytes(content)
    for _ in range(2):
        with pytest.raises(UsageError, match="arad secret"):
            secret()
    path.write_text(f"\ufeff{before}\r\n", "utf-8")
    assert secret() == before


def test_a_secret_is_replaced_on_purpose_and_the_old_one_comes_back(home):
    before = secret()
    run("secret", "--new")
    assert secret() != before
    (old,) = home.glob("old-secrets/*")
    shutil.copy(old, home / "secret")
    run("secret", "--keep")
    assert secret() == before


@pytest.mark.parametrize("evidence", ["secret.check", "cases/search-0.json"])
def test_init_does_not_replace_a_lost_secret(course, evidence):
    (course / "secret").unlink()
    (course / "cases").mkdir()
    (course / "secret.check").rename(course / evidence)
    assert "is missing" in run("init", status=2)
    assert not (course / "secret").exists()
    run("secret", "--new")
    assert secret()


def test_init_says_so_when_an_existing_course_gets_its_first_secret(tmp_path):
    (tmp_path / "course.toml").touch()
    assert "this is a new one" in run("init", tmp_path)


def test_a_secret_from_before_the_check_is_adopted_and_then_guarded(tmp_path):
    (tmp_path / "secret").write_text("old\n")
    assert CaseStore(tmp_path).secret == "old"
    (tmp_path / "secret").write_text("olf\n")
    with pytest.raises(UsageError, match="does not match"):
        CaseStore(tmp_path)
