"""What a marker does at the desk is what `arad grade` then publishes."""

import json
import re
import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup

from tests.autograder.gradebook.classroom import write
from tests.autograder.gradebook.test_copies import COPY, ORIGINAL
from tests.autograder.gradebook.test_held_marks import WORKSHEET
from tests.autograder.review.marker import FILE, MARKUP, ROSTER, Marker, graded

STYLE = "To mark: The code is clear"
AGAIN = "Handed in again after staff marked it"


def beside(room, student):
    """Map each line of the student's feedback to what stands under it."""
    page = BeautifulSoup(room.feedback(student), "html.parser")
    notes = page.select("#course-staff .beside")
    return {n.find_previous(class_="row")["data-line"]: " ".join(n.text.split()) for n in notes}


def test_marks_comments_and_deductions_reach_the_students(room, kim):
    assert len(kim.queue()[STYLE]) == 4
    kim.send("points", "ann", item="style", points="4,5")
    kim.send("comment", "ann", comment=f"=1+1 {MARKUP}", file=FILE, line=3)
    names = kim.deduct("bob", file=FILE, line=4)
    kim.send("apply", "cy", apply=names)
    kim.deduct("bob", "dee", item="largest", points="-1.5", comment="Nearly right")
    kim.deduct("cy", item="adjustment", points="2", comment="A banned library")
    expected = {
        "ann": (14.5, "graded"),
        "bob": (13.5, "graded"),
        "cy": (12, "graded"),
        "dee": (9.5, "held"),
        "eve": (None, "missing"),
    }
    assert kim.marks() == expected
    assert kim.queue() == {STYLE: ["Dee Søndergaard (dee)"]}
    assert "arad grade" in kim.open().text
    assert graded(room) == expected == kim.marks()
    assert "arad grade" not in kim.open().text
    assert beside(room, "ann") == {"3": f"=1+1 {MARKUP}"}
    assert beside(room, "bob") == {"4": "Poor names (under “The code is clear”) −1"}
    assert "<img" not in room.feedback("ann")
    assert room.sheet("staff/desk-kim.csv")[1]["comment"].startswith("'=")


def test_a_changed_deduction_changes_for_all_who_have_it(room, kim):
    names = kim.deduct("ann", "bob", "cy")
    lee = Marker(room.out, "lee")
    lee.send("deduction", id=names, item="style", points="2", comment="Unclear names")
    kim.send("apply", "cy", undo=names)
    kim.deduct("bob", points="4", comment="No line can take it below zero")
    marks = graded(room)
    assert [marks[s] for s in ("ann", "bob", "cy")] == [(13, "graded"), (8, "graded"), (10, "held")]
    assert "Unclear names" in room.feedback("ann")
    lee.send("deduction", id=names, remove="yes")
    assert kim.marks()["ann"] == (10, "held")


def test_work_that_is_handed_in_again_returns_to_the_queue(room, kim):
    kim.deduct("ann", "bob", file=FILE, line=4)
    kim.send("comment", "ann", comment="Good", file=FILE, line=3)
    room.hand_in("ann", "max(numbers or [None])", before="\n\n")
    room.hand_in("bob")
    room.grade()
    assert "Reload" in kim.send("points", "ann", item="style", points="1", status=409)
    assert len(kim.queue()[AGAIN]) == 2
    assert beside(room, "ann") == {"5": "Good"}
    assert "On a line that has since changed" in room.feedback("ann")

    kim.settle("ann", "release", comment="Checked again")
    kim.settle("bob", "keep")
    assert AGAIN not in kim.queue()
    marks = graded(room)
    assert (marks["ann"], marks["bob"]) == ((14, "graded"), (14, "held"))
    room.hand_in("ann", before="# A third version")
    assert graded(room)["ann"] == (14, "held")


def test_a_release_covers_one_doubt_and_can_be_undone(room, kim):
    room.staff("policy.toml", 'timezone = "UTC"\ndeadline = "2020-01-01"\n[late]\npercent = 10')
    room.staff("marks.csv", "student,item,points\nanne,total,1")
    assert len(kim.student("ann").select("[value=release]")) == 2
    kim.settle("ann", "release")
    assert [hold.title for hold in kim.desk.grade("ann").holds] == [
        "A staff row may have a mistyped ID"
    ]
    kim.settle("ann", "release")
    assert graded(room)["ann"] == (10, "graded")
    kim.settle("ann", "undo release")
    assert kim.marks()["ann"] == (10, "held")


def test_files_that_cannot_be_read_are_shown_and_settled_with_a_total(room, kim):
    for copy in "ab":
        write(room.folder / "eve" / copy / "sums.py", f"def total(): {copy}")
    room.grade()
    assert kim.queue()["Could not be read"] == ["Eve East (eve)"]
    assert len(kim.student("eve").select("#code .listing")) == 2
    kim.send("points", "eve", item="overall", points="7")
    assert kim.marks()["eve"] == graded(room)["eve"] == (7, "graded")


def test_a_team_is_marked_once(room, kim):
    shutil.rmtree(room.folder / "ann")
    write(room.out.parent / "roster.csv", "ID,Team\nann,Red\nbob,Red\ncy,\ndee,")
    room.grade()
    kim.open()
    kim.deduct("ann")
    kim.send("points", "ann", item="largest", points="6")
    marks = graded(room)
    assert marks["ann"] == marks["bob"] == (14, "graded")


def test_students_whose_faults_are_alike_are_on_one_page(kim):
    (link,) = kim.open("alike").select("section a")
    page = kim.open(link["href"])
    assert [a.text for a in page.select("#members a")] == [
        "Bob Best (bob)",
        "Dee Søndergaard (dee)",
    ]
    assert all("max(numbers)" in row.text for row in page.select(".marked"))
    assert len(page.select(".marked")) == 2


@pytest.mark.parametrize(
    ("form", "fields", "said"),
    [
        ("points", {"item": "style", "points": "6"}, "style takes from 0 to 5 points"),
        ("points", {"item": "style", "points": "nan"}, "must be a plain number"),
        ("points", {"item": "release", "comment": "x"}, "no item"),
        ("points", {"item": "total", "points": "1"}, "marks.csv, row 2 gives total other points"),
        ("comment", {"comment": "x", "file": FILE, "line": "99"}, "not in the student's files"),
        ("comment", {"comment": "x" * 5001}, "at most 5,000"),
        ("deduction", {"item": "style", "points": "9", "comment": "x"}, "worth only 5"),
        ("deduction", {"item": "overall", "points": "1", "comment": "x"}, "adjustment"),
        ("apply", {"apply": "deduction-0"}, "in no sheet"),
    ],
)
def test_nothing_is_saved_that_grading_would_refuse(room, kim, form, fields, said):
    room.staff("marks.csv", "student,item,points\nann,total,2")
    assert said in kim.send(form, "ann", status=409, **fields)
    assert not kim.desk.sheets.own.exists()


def test_hidden_names_are_on_no_page(kim):
    assert "Søndergaard" in kim.student("dee").text
    kim.send("names", hide="yes")
    group = kim.open("alike").select_one("section a")["href"]
    pages = [kim.student("dee"), *map(kim.open, ["", "students", "copies", group])]
    names = [name for row in ROSTER.splitlines()[1:] for name in row.split(",")[1].split()]
    for page in pages:
        assert not [name for name in (*names, "'dee'", "(bob)") if name in str(page)]
    assert "max(numbers)" in pages[0].text


def test_work_is_shared_by_section_or_evenly(room, kim):
    lee = Marker(room.out, "Lee")
    kim.send("share", markers="Kim, Lee", by="section", section=["Friday"], owner=["kim"])
    assert kim.queue()[STYLE] == ["Cy Cole (cy)"]
    assert len(lee.queue()[STYLE]) == 3 and len(kim.queue("?all=1")[STYLE]) == 4
    lee.send("points", "ann", item="style", points="5")
    assert "1 of 3 done" in kim.open("markers").text
    kim.send("share", markers="kim, lee, max")
    assert [len(each.queue()[STYLE]) for each in (kim, lee, Marker(room.out, "max"))] == [1, 1, 1]
    assert "1 of 2 done" in lee.open().text


def test_copies_are_shown_side_by_side(room, kim):
    write(room.folder / "ann" / "sums.py", ORIGINAL)
    write(room.folder / "eve" / "sums.py", COPY)
    room.grade()
    page = kim.open(kim.open("copies").find("a", string="Side by side")["href"])
    assert [name.text for name in page.select(".owners a")] == ["Ann Ames (ann)", "Eve East (eve)"]
    left, right = page.select("h3 + .sides")[0].select(".listing")
    assert "pending, result" in left.select_one(".marked").text
    assert "todo, s" in right.select_one(".marked").text
    assert "Both go wrong in the same way in largest" in page.text


def test_an_unreadable_written_answer_is_shown_and_marked(room, kim, tmp_path):
    written = '[written.tree]\nkind = "minimax"\nseed = "1"\npoints = 4\n'
    room.edit("assignment.toml", "", written)
    write(room.assignment / "handout.md", "# Sums")
    room.run("release", room.assignment, "--out", tmp_path / "kit")
    blank = (tmp_path / "kit" / "answers.txt").read_text("utf-8")
    field = re.search(r"(?m)^tree\.(\w+):", blank)[1]
    write(room.folder / "ann" / "answers.txt", f"{blank}tree.{field}: 1\ntree.{field}: 2")
    room.grade()
    assert ["Ann Ames (ann)"] in kim.queue().values()
    page = kim.student("ann")
    assert f"tree.{field}: 2" in page.select_one("#code").text
    form = page.select_one("[data-hotkey=f]").parent
    assert "It is answered twice" in form.text
    given = form.select_one("[data-hotkey=f]")["value"]
    kim.send("points", "ann", item=f"tree.{field}", given=given)
    assert kim.desk.grade("ann").awaiting == ["style"]
    assert kim.marks()["ann"][0] == 10 + float(given) > 10


def test_a_notebooks_cells_are_listed_and_take_comments(room, kim):
    sources = ["def total(numbers):\n    return sum(numbers)", "def largest(x):\n    return max(x)"]
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": text} for text in sources]})
    write(room.folder / "eve" / "sums.ipynb", notebook)
    room.grade()
    marked = kim.student("eve").select("#code .marked")[-1]
    cell = marked.find_parent(attrs={"data-file": True})["data-file"]
    assert (cell, marked.text.strip()) == ("sums.ipynb, cell 2", "return max(x)")
    kim.send("comment", "eve", comment="And if x is empty?", file=cell, line=2)
    room.grade()
    assert beside(room, "eve") == {"2": "And if x is empty?"}


def test_slip_days_that_were_spent_earlier_count_at_the_desk_too(room, kim, tmp_path):
    policy = 'timezone = "UTC"\ndeadline = "2020-01-09"\n[late]\npercent = 10\n'
    room.staff("policy.toml", f'{policy}[slip_days]\ntotal = 2\nearlier = ["../first"]')
    room.staff("submitted.csv", "student,submitted\nann,2020-01-11\ncy,2020-01-11")
    header = "student,name,spent_before,spent,left,settled,deadline,ids"
    rows = "ann,,0,2,0,yes,2020-01-01T00:00Z,ann\ncy,,0,0,2,yes,2020-01-01T00:00Z,cy"
    write(tmp_path / "first" / "slip-days.csv", f"{header}\n{rows}")
    marks = graded(room)
    assert (marks["ann"], marks["cy"]) == ((8, "graded"), (10, "graded"))
    assert kim.marks() == marks


def test_a_located_fault_is_marked_in_the_code_and_keeps_its_credit(room, kim):
    room.hand_in("eve", "min(numbers, default=None)")
    marks = graded(room)
    assert kim.marks() == marks and marks["eve"][0] > 4
    page = kim.student("eve")
    assert "min(numbers" in page.select_one("#code .marked").text
    assert "One small edit" in page.select_one(".finding").text
    assert "max(numbers" in kim.open("alike").pre.text


def test_a_teams_shared_page_has_the_comments_that_all_its_members_have(room, kim, tmp_path):
    shutil.rmtree(room.folder)
    room.hand_in("Red_3_assignsubmission_file")
    write(tmp_path / "roster.csv", WORKSHEET)
    room.staff("policy.toml", "")
    room.staff("marks.csv", "student,item,points,comment\n1,,,For Ann alone")
    room.grade("--drop-students")
    kim.open()
    kim.send("comment", "1", comment="Neat", file=FILE, line=3)
    room.grade()
    with zipfile.ZipFile(room.out / "upload/moodle-feedback.zip") as archive:
        (page,) = (archive.read(name).decode() for name in archive.namelist())
    assert "Neat" in page and "Ann" not in page
