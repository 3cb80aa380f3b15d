"""Held marks in every file that `arad grade` writes, and what Moodle's importer needs."""

import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup

from tests.autograder.gradebook.classroom import write

pytestmark = pytest.mark.usefixtures("without_locating")

POLICY = 'timezone = "UTC"\ndeadline = "2026-02-03 23:59"\n[late]\npercent = 50\n'
WORKSHEET = """\
Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)
Participant 1,Ann A,Red,,20.00,-
Participant 2,Bob B,Red,,20.00,-
Participant 3,Cy C,Blue,,20.00,-
"""


def test_a_held_mark_is_explained_everywhere_and_uploaded_only_once_released(room):
    for student, name in {"ann": "ann_LATE_401_1", "bob": "bob_402_2", "cy": "cy_403_3"}.items():
        shutil.move(room.folder / student / "sums.py", room.folder / f"{name}_sums.py")
        (room.folder / student).rmdir()
    room.staff("policy.toml", POLICY)
    reason, remedy = "Canvas marks the work late", "staff/submitted.csv"
    said = room.grade()
    report = BeautifulSoup((room.out / "index.html").read_text("utf-8"), "html.parser")
    for text in (said, report.find(id="attention").text):
        assert all(part in text for part in ("Needs attention", "401", reason, remedy, "release"))
    row, (hold,) = room.sheet("grades.csv")[0], room.record("401")["holds"]
    assert row["status"] == room.record("401")["status"] == "held"
    assert reason in row["held_because"] and remedy in hold["remedy"]
    assert "provisional" in room.feedback("401") and "provisional" not in room.feedback("402")
    assert [row["ID"] for row in room.sheet("upload/canvas.csv")] == ["", "402", "403"]

    room.staff("marks.csv", "student,item,points,comment\n401,release,,")
    assert "Released: '401'" in room.grade()
    assert room.sheet("upload/canvas.csv")[1]["sums"] == "10"
    assert "provisional" not in room.feedback("401")

    write(room.folder / "ann_LATE_401_9_sums.py", "def total(numbers): return sum(numbers)")
    room.grade()
    assert [row["ID"] for row in room.sheet("upload/canvas.csv")] == ["", "402", "403"]


def test_an_id_that_fits_nobody_is_held_and_its_likely_owner_is_named_to_staff(room, tmp_path):
    write(tmp_path / "roster.csv", "ID\nann\nbobb\ncy")
    assert "may be the work of 'bobb'" in room.grade("--roster", tmp_path / "roster.csv")
    assert room.record("bob")["status"] == "held"
    assert "bobb" not in str(room.record("bob"))
    assert [row["sums"] for row in room.sheet("upload/roster.csv")] == ["10", "", "10"]


def test_a_moodle_team_gets_one_page_under_its_groups_number(room, tmp_path):
    shutil.rmtree(room.folder)
    folders = ["Red_3_assignsubmission_file", "Blue_1_assignsubmission_file"]
    room.hand_in(folders[0])
    room.hand_in(folders[1], "max(numbers)")
    write(tmp_path / "sheet.csv", WORKSHEET)
    room.staff("marks.csv", "student,item,points,comment\n1,adjustment,-1,For Ann alone")
    room.grade("--roster", tmp_path / "sheet.csv")
    assert [row["Grade"] for row in room.sheet("upload/moodle.csv")] == ["18", "20", "16"]
    with zipfile.ZipFile(room.out / "upload/moodle-feedback.zip") as archive:
        assert archive.namelist() == [f"{folder}/feedback.html" for folder in folders]
        red, blue = (archive.read(name).decode() for name in archive.namelist())
    assert "<strong>10</strong>" in red and "<strong>8</strong>" in blue
    assert "Ann" not in red


def test_a_row_for_only_part_of_a_team_holds_the_rest(room, tmp_path):
    shutil.rmtree(room.folder / "ann")
    write(tmp_path / "roster.csv", "ID,Team,Submitted\nann,1,\nbob,1,2026-02-04\ncy,,2026-02-04")
    room.staff("policy.toml", POLICY)
    room.staff("extensions.csv", "student,days\nbob,1")
    room.staff("marks.csv", "student,item,points\nbob,largest,6\nbob,adjustment,-1")
    room.grade("--roster", tmp_path / "roster.csv")
    assert [row["status"] for row in room.sheet("grades.csv")] == ["held", "graded", "graded"]
    assert "largest, lateness" in room.record("ann")["holds"][0]["reason"]
