"""The zip for Canvas's "Re-Upload Submissions"."""

import ast
import io
import json
import tarfile
import zipfile

import pytest

from autograder.gradebook import canvas_feedback
from autograder.gradebook.pages.plain_text import page_text
from tests.autograder.gradebook.classroom import write
from tests.autograder.intake.helpers import zipped

pytestmark = pytest.mark.usefixtures("without_locating")

WORK = "def total(numbers): return sum(numbers)\ndef largest(numbers): return max(numbers)\n"


def hand_in(room, files):
    room.folder = room.arguments[2] = room.folder.with_name("download")
    room.folder.mkdir()
    for name, content in files.items():
        (room.folder / name).write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )


def feedback(room):
    with zipfile.ZipFile(room.out / "upload/canvas-feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_each_student_gets_feedback_in_the_type_of_a_file_that_they_uploaded(room):
    cell = {"cell_type": "code", "source": WORK, "metadata": {}, "outputs": []}
    names = ["ann_101_71_sums-1.py", "bob_LATE_102_73_kit.zip", "cy_103_74_sums.ipynb"]
    contents = [WORK, zipped({"sums.py": WORK}), json.dumps({"cells": [cell], "nbformat": 4})]
    others = {"bob_LATE_102_72_notes.md": "hello", "dee_104_text.html": "<p>sorry</p>"}
    hand_in(room, dict(zip(names, contents, strict=True)) | others)
    room.staff("marks.csv", 'student,item,points,comment\n101,,,"Tidy.\rimport os"\n')
    assert "has nothing for 1 student(s)" in room.grade()
    files = feedback(room)
    assert sorted(files) == names
    python, archive, notebook = map(files.get, names)
    assert ast.parse(python).body == []
    assert all(text in python.decode() for text in ("8 of 10 points", "Tidy.", "ValueError"))
    assert zipfile.ZipFile(io.BytesIO(archive)).read("feedback.html").decode() == room.feedback(
        "102"
    )
    assert "8 of 10 points" in json.loads(notebook)["cells"][0]["source"]
    room.staff("marks.csv", "student,item,points\n101,adjustment,1\n")
    room.grade()
    assert b"9 of 10 points" in feedback(room)[names[0]]
    assert feedback(room)[names[1]] == archive


def test_a_held_mark_gets_none_and_a_team_gets_nothing_that_is_one_members(room, tmp_path):
    hand_in(room, {"red_101_71_sums.py": WORK, "cy_103_74_sums.py": WORK})
    roster = "Student,ID,Section,Team,sums (5)\nPoints Possible,,,,10\n"
    write(tmp_path / "roster.csv", roster + "Ann,101,A,Red,\nBob,102,A,Red,\nCy,103,A,,EX\n")
    room.staff("marks.csv", "student,item,points,comment\n101,,,Get well soon\n")
    room.grade("--roster", tmp_path / "roster.csv")
    ((name, text),) = feedback(room).items()
    assert name == "red_101_71_sums.py"
    assert b"8 of 10 points" in text
    assert b"Get well" not in text


def test_a_tar_archive_is_packed_as_its_name_says(tmp_path):
    canvas_feedback.write_zip(tmp_path / "out.zip", [("a_1_2_kit-1.tar.gz", b"<p>page")])
    packed = zipfile.ZipFile(tmp_path / "out.zip").read("a_1_2_kit-1.tar.gz")
    with tarfile.open(fileobj=io.BytesIO(packed), mode="r:gz") as archive:
        assert archive.extractfile("feedback.html").read() == b"<p>page"


def test_a_page_as_text_keeps_its_words_and_shows_a_figure_as_its_text():
    page = b"""<head><title>no</title></head><h2>A*</h2><p>a &lt; b,
    <code>c</code></p><div data-text="S - G"><div><svg>x</svg></div>y</div>
    <table><tr><th>Path</th><td>S G</td></tr></table><pre>if a:\n  b</pre>
    <div data-line="7"><code>  c = <b>1</b></code></div><div>Why  1?</div>"""
    assert page_text(page) == (
        "A*\n--\na < b, c\n    S - G\nPath | S G\n    if a:\n      b\n       7    c = 1\nWhy 1?\n"
    )
