"""Damage, a wrong download or another secret loses no mark and no history."""

import os
import shutil

import pytest

from autograder.gradebook.folder import open_output, result_store_path
from tests.autograder.gradebook.classroom import RIGHT, write

pytestmark = pytest.mark.usefixtures("without_locating")


@pytest.fixture
def graded(room):
    """Bob's mark has moved, since he handed in again after staff had marked him."""
    room.staff("marks.csv", "student,item,points\nbob,total,1")
    room.grade()
    room.hand_in("bob", RIGHT)
    room.grade()
    assert history(room)[0] and history(room)[1]
    return room


def history(room):
    flagged = "handed in again" in (room.out / "index.html").read_text("utf-8").lower()
    return room.sheet("changes.csv"), flagged


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


def test_any_damage_to_the_ledger_is_mended(graded):
    path, before = result_store_path(graded.out), history(graded)
    sound = path.read_bytes()
    flips = [flipped(sound, place) for place in range(0, len(sound), 2039)]
    for damaged in [b"", sound[:5000], sound.replace(b'"bob"', b'"bop"'), *flips]:
        path.write_bytes(damaged)
        with open_output(graded.out):
            assert path.read_bytes() == sound
    path.unlink()
    said = graded.grade()
    assert "restored from its copy" in said and "Questions run: 0." in said
    assert history(graded) == before


def test_damage_to_any_other_stored_file_costs_nothing(graded):
    before, page = history(graded), graded.feedback("ann")
    private = [path for path in graded.out.glob(".arad/*") if path.suffix not in (".sqlite", "")]
    for path in [*private, graded.out / "students/ann/feedback.html"]:
        stat = path.stat()
        path.write_bytes(b"\xff" * stat.st_size)
        os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
        assert "Questions run: 0." in graded.grade()
    assert (history(graded), graded.feedback("ann")) == (before, page)


def test_a_ledger_with_no_copy_opens_and_if_damaged_leaves_its_history(graded):
    path, changes = result_store_path(graded.out), graded.sheet("changes.csv")
    for damaged in (False, True):
        for suffix in (".copy", ".checksum"):
            path.with_suffix(suffix).unlink()
        if damaged:
            content = path.read_bytes()
            path.write_bytes(content.replace(b"x\x9c", b"x\x9d"))  # how each value begins
        assert ("is damaged" in graded.grade(status=2 * damaged)) == damaged
    shutil.rmtree(path.parent)
    graded.grade()
    assert graded.sheet("changes.csv") == changes


@pytest.mark.parametrize("with_roster", [False, True])
def test_a_wrong_download_is_refused_and_even_if_confirmed_is_undone(graded, tmp_path, with_roster):
    write(tmp_path / "wrong/lecture.pdf", "slides")
    write(tmp_path / "roster.csv", "ID\nann\nbob\ncy\n")
    roster = ["--roster", tmp_path / "roster.csv"] * with_roster
    wrong = ["grade", graded.assignment, tmp_path / "wrong", "--out", graded.out, *roster]
    before = history(graded), graded.scores(), graded.feedback("bob")
    assert "no work from 3 of the 3" in graded.run(*wrong, status=2)
    assert (history(graded), graded.scores(), graded.feedback("bob")) == before
    graded.run(*wrong, "--drop-students")
    assert "Questions run: 0." in graded.grade()
    changes, flagged = history(graded)
    assert flagged and changes[-1:] == before[0][0] and graded.scores() == before[1]


def test_marks_are_regraded_on_another_secret_only_on_request(graded, tmp_path, monkeypatch):
    monkeypatch.setenv("ARAD_HOME", str(tmp_path / "elsewhere"))
    assert "another secret" in graded.grade(status=2)
    graded.grade("--new-secret")
    assert "Questions run: 0." in graded.grade()


def test_fresh_draws_the_cases_again(room, tmp_path, monkeypatch):
    monkeypatch.setenv("ARAD_HOME", str(tmp_path / "home"))
    room.grade()
    (cases,) = tmp_path.glob("home/cases/*")
    os.utime(cases, (0, 0))
    assert "Marks moved: 0." in room.grade("--fresh")
    assert cases.stat().st_mtime
