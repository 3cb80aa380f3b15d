"""Deadlines, rubric lines, overrides and comments, through the command."""

import pytest
from bs4 import BeautifulSoup

from tests.autograder.gradebook.classroom import NEW_TEST, RIGHT, write

pytestmark = pytest.mark.usefixtures("without_locating")

POLICY = """
    timezone = "America/Toronto"
    deadline = "2027-02-03 23:59"
    [late]
    percent = 10
    """


def test_lateness_and_extensions(room):
    room.hand_in("dee")
    room.staff("policy.toml", POLICY)
    times = "ann,2027-02-04T04:59:30Z\nbob,2027-02-05 00:10\ncy,2027-02-05 00:10"
    room.staff("submitted.csv", f"student,submitted\n{times}")
    room.grade()
    assert room.scores() == {"ann": "10", "bob": "6.4", "cy": "8", "dee": "10"}
    assert "2 days late" in room.feedback("bob")
    assert "No submission time" in (room.out / "index.html").read_text("utf-8")

    room.staff("extensions.csv", "student,until,days\nbob,,1\nCy,5 Feb 2027,")
    said = room.grade()
    assert room.scores() == {"ann": "10", "bob": "7.2", "cy": "10", "dee": "10"}
    assert "Late penalty 2 to 0: not late." in said and "Questions run: 0." in said
    assert room.record("cy")["deadline"] == "2027-02-05T23:59:00-05:00"


def test_what_staff_type_survives_regrading(room):
    room.staff("policy.toml", '[rubric.style]\ntext = "Clear code"\npoints = 5')
    assert "Held: 'ann', 'bob', 'cy'. style is still to be marked" in room.grade()
    assert [row["student"] for row in room.sheet("staff/marks-style.csv")] == ["ann", "bob", "cy"]
    room.staff(
        "marks-style.csv", "student,item,points,comment\nann,style,4,<b>Tidy</b>\nbob,style,,"
    )
    rows = "bob,largest.edge,1,Nearly\ncy,largest,5,\ncy,adjustment,-1.5,\nann,,,Well done"
    room.staff("marks.csv", f"student,item,points,comment\n{rows}")
    typed = {path: path.read_bytes() for path in (room.out / "staff").iterdir()}
    room.grade()
    marks = {"ann": "14", "bob": "9", "cy": "7.5"}
    assert room.scores() == marks

    room.edit("hidden/test_sums.py", "", NEW_TEST)
    room.hand_in("bob", "max(numbers) + 0")
    room.grade()
    room.grade()
    assert room.scores() == marks
    assert {path: path.read_bytes() for path in typed} == typed
    assert "&lt;b&gt;Tidy" in room.feedback("ann") and "Well done" in room.feedback("ann")
    assert "Tidy" not in room.feedback("bob")
    assert room.record("bob")["awaiting"] == ["style"]
    assert room.record("cy")["automatic_score"] == 8
    assert "Handed in again after staff" in (room.out / "index.html").read_text("utf-8")
    assert "published mark is 7.5 of 15" in room.run("replay", room.out, "cy")


def test_a_total_is_final_even_for_files_that_cannot_be_read(room):
    write(room.folder / "dee.docx", "")
    room.staff("policy.toml", POLICY)
    room.staff("submitted.csv", "student,submitted\nann,2027-03-01")
    assert "Not graded: 'dee'" in room.grade()
    assert (room.scores()["ann"], room.scores()["dee"]) == ("0", "")
    room.staff("marks.csv", "student,item,points\nann,overall,9\ndee,overall,6\nnobody,overall,1")
    assert "'nobody' is not in the class" in room.grade()
    assert (room.scores()["ann"], room.scores()["dee"]) == ("9", "6")
    assert room.record("dee")["status"] == "graded"


def test_a_slip_in_a_sheet_stops_the_run_before_anything_changes(room):
    room.grade()
    room.hand_in("bob", RIGHT)
    room.staff("marks.csv", "student,item,points\nann,largest,60")
    assert "marks.csv, row 2: largest takes from 0 to 6" in room.grade(status=2)
    assert room.scores()["bob"] == "8"


def test_what_is_typed_into_grades_csv_is_kept(room):
    room.grade()
    edited = (room.out / "grades.csv").read_bytes().replace(b"bob,graded,8", b"bob,graded,9")
    (room.out / "grades.csv").write_bytes(edited)
    assert "had been edited" in room.grade()
    assert [path.read_bytes() for path in (room.out / "staff/kept").iterdir()] == [edited]
    assert "had been edited" not in room.grade()


def test_an_id_stays_text_in_every_sheet(room):
    room.staff("policy.toml", "[rubric.style]\npoints = 5")
    room.hand_in("=1+1")
    room.grade()
    room.staff("marks.csv", "student,item,points\n'=1+1,style,2")
    room.grade()
    for name in ("grades.csv", "changes.csv", "staff/marks-style.csv"):
        assert room.sheet(name)[0]["student"] == "'=1+1"
    assert room.record("=1+1")["score"] == 12


def test_the_policy_says_how_to_read_a_rosters_dates(room, tmp_path):
    write(tmp_path / "roster.csv", "ID,Submitted\nann,04/02/2027 09:00")
    assert "set `day_first`" in room.grade("--roster", tmp_path / "roster.csv", status=2)
    room.staff("policy.toml", "    day_first = true" + POLICY)
    room.grade("--roster", tmp_path / "roster.csv")
    assert room.record("ann")["late"] == "1 day"


def test_the_pages_name_people_and_show_how_a_total_adds_up(room, tmp_path):
    write(tmp_path / "roster.csv", "ID,Name,Submitted\nann,Ann <Lee>,2027-02-04\nbob,Bob Ray,")
    room.staff("policy.toml", POLICY + '[rubric.style]\ntext = "Clear code"\npoints = 5')
    room.staff("marks.csv", "student,item,points\nann,style,5\nann,total,0\nann,adjustment,-2")
    room.grade("--roster", tmp_path / "roster.csv")
    page = BeautifulSoup(room.feedback("ann"), "html.parser")
    assert page.h1.text == "sums: feedback for Ann <Lee> (ann)"
    assert [" ".join(row.text.split()) for row in page.table("tr")[-4:]] == [
        "The questions together11 / 15",
        "Late penalty−1.1",
        "Adjustment−2",
        "Total7.9 / 15",
    ]
    assert "staff set this mark" in page.find(id="total").text
    assert room.sheet("staff/marks-style.csv")[1]["name"] == "Bob Ray"
    report = BeautifulSoup((room.out / "index.html").read_text("utf-8"), "html.parser")
    assert "Not matched to the roster" in report.find(id="attention").text
    assert "5 / 5" in report.find(id="questions")("tr")[-1].text  # the unmarked are not zeros
