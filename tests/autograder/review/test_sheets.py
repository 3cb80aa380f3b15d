"""The markers' sheets merge, and lose nothing."""

import csv
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from autograder.common.errors import UsageError
from autograder.review.desk import Desk
from tests.autograder.review.marker import FILE, Marker, graded


def comments(marker, student):
    marker.desk.refresh()
    return sorted(row.comment for row in marker.desk.grade(student).remarks)


def test_two_desks_of_one_marker_lose_nothing(room, kim):
    desks = [kim, Marker(room.out, "kim")]
    texts = [f"Comment {number:02}" for number in range(20)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: desks[n % 2].send("comment", "ann", comment=texts[n]), range(20)))
    assert comments(Marker(room.out, "lee"), "ann") == texts


def test_sheets_from_two_copies_of_the_folder_merge(room, kim, tmp_path):
    lee = Marker(shutil.copytree(room.out, tmp_path / "laptop"), "lee")
    kim.send("points", "ann", "bob", item="style", points="3")
    lee.send("points", "ann", item="style", points="3")
    lee.send("points", "bob", item="style", points="1")
    lee.send("points", "bob", item="style", points="2")
    lee.deduct("cy")
    for name in ("desk-lee.csv", "desk-lee (conflicted copy).csv"):
        shutil.copy(lee.desk.sheets.own, room.out / "staff" / name)
    marks = graded(room)
    assert [marks[s] for s in ("ann", "bob", "cy")] == [
        (13, "graded"),
        (10, "held"),
        (14, "graded"),
    ]
    assert kim.queue()["Two markers disagree"] == ["Bob Best (bob)"]
    assert "lee gave 2" in kim.student("bob").text
    kim.send("points", "bob", item="style", points="3")
    assert kim.marks()["bob"] == (11, "graded")


def test_a_correction_counts_even_if_the_first_markers_clock_was_fast(room, kim):
    header = "time,marker,action,student,item,points"
    room.staff("desk-lee.csv", f"{header}\n2999-01-01T00:00:00Z,lee,points,ann,style,1")
    kim.send("points", "ann", item="style", points="4")
    assert kim.marks()["ann"] == (14, "graded")


def test_a_sheet_that_a_spreadsheet_saved_again_is_still_added_to(room, kim):
    kim.send("comment", "ann", comment='- "Søren", see;\nbelow', file=FILE, line=3)
    kim.deduct("ann", item="adjustment", points="-1", comment="Bonus")
    rows = [{**row, "Mine": "note"} for row in room.sheet("staff/desk-kim.csv")]
    with kim.desk.sheets.own.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(reversed(rows))
    kim.send("points", "ann", item="style", points="5")
    lee = Marker(room.out, "lee")
    assert comments(lee, "ann") == ["", '- "Søren", see;\nbelow', "Bonus"]
    assert lee.marks()["ann"] == (16, "graded")
    assert [row["mine"] for row in room.sheet("staff/desk-kim.csv")] == ["note"] * 3 + [""]


def test_a_faulty_sheet_is_named_until_it_is_mended(room, kim):
    room.staff("desk-lee.csv", "time,marker,action,student\nyesterday,lee,points,ann")
    assert "desk-lee.csv, row 2: the time must" in kim.open(status=409).text
    (room.out / "staff" / "desk-lee.csv").unlink()
    assert kim.queue()


def test_a_folder_that_the_desk_cannot_use_is_explained(room):
    assert "not a folder that `arad grade` wrote" in room.run("review", room.folder, status=2)
    (room.out / ".arad" / "ledger.copy").write_bytes(b"damaged" * 100)
    with pytest.raises(UsageError, match="once more"):
        Desk(room.out, "kim")
    room.grade()
    assert Marker(room.out, "kim").queue()


def test_an_id_that_a_spreadsheet_shortened_is_still_the_same_student(room, kim):
    room.hand_in("007")
    room.grade()
    header = "time,marker,action,student,item,points"
    room.staff("desk-lee.csv", f"{header}\n2020-01-01T00:00:00Z,lee,points,7,style,1")
    kim.open()
    kim.send("points", "007", item="style", points="4")
    assert graded(room)["007"][0] == 14
