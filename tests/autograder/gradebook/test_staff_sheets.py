from contextlib import nullcontext

import pytest

from autograder.common.errors import UsageError
from autograder.gradebook.policy import read_policy
from autograder.gradebook.staff import Staff

ITEMS = {"astar": 10, "astar.order": 3}
STUDENTS = {"007": (), "Zoë": ("zw", "007"), "ann": (), "Ann": ()}
HEADER = "student,item,points,comment\n"


def read(folder, text, name="marks.csv"):
    (folder / "policy.toml").write_text('timezone = "UTC"\ndeadline = 2027-02-03')
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Staff(folder, read_policy(folder / "policy.toml"), ITEMS, STUDENTS)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + '007,astar,7.5,"Good, but slow"',
        "\ufeffStudent;Item;Points;Comment\r\n;;;\r\n7.0;ASTAR;7,5;Good, but slow\r\n",
        "Marks for week 3\n\nitem\tstudent\tmarker\tcomment\tpoints\n"
        "astar\t 007 \tme\tGood, but slow\t7.50",
        HEADER + '007, astar, 7.5, "Good, but slow"\n' * 2,
    ],
)
def test_a_sheet_as_people_save_it(tmp_path, text):
    (decision,) = read(tmp_path, text).entries_for["007"].decisions
    assert (decision.item, decision.points, decision.comment) == ("astar", 7.5, "Good, but slow")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "007,astar,7/10,", "row 2: points must be a plain number"),
        (HEADER + "007,astar,nan,", "plain number"),
        (HEADER + "007,astar,-1,", "use the item `adjustment`"),
        (HEADER + "007,astar.oder,1,", "try astar.order"),
        (HEADER + "007,,1,", "no item ''"),
        (HEADER + ",astar,1,", "student is missing"),
        (HEADER + "ANN,astar,1,", "could be 'ann' or 'Ann'"),
        (HEADER + "007,astar,7,5,Good", "row 2 has more cells"),
        (HEADER + '007,astar,7,"Good\nann,astar,1,', "row 2: a quote"),
        (HEADER + '007,astar,7,"a\nb"\n007,astar,8,', "row 3: .*row 2 gives astar other points"),
        ("student,item,points,coment\n", "rename the column 'coment'"),
        ("007,astar,7", "needs a header row"),
    ],
)
def test_a_slip_names_its_file_and_cause(tmp_path, text, message):
    with pytest.raises(UsageError, match=f"marks.csv.*{message}"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("ann,2027-02-05,2", "fill in one"),
        ("ann,,", "fill in one"),
        ("ann,2026-02-05,", "before the deadline"),
        ("ann,,1\nann,,2", "another time"),
    ],
)
def test_a_doubtful_extension_is_refused(tmp_path, rows, message):
    with pytest.raises(UsageError, match=message):
        read(tmp_path, f"student,until,days\n{rows}", "extensions.csv")


def test_a_sheet_that_is_not_read_is_pointed_out(tmp_path):
    (warning,) = read(tmp_path, "", "marks.ods").warnings
    assert "marks.ods is not read" in warning


def test_a_student_may_be_named_by_an_id_on_the_roster(tmp_path):
    staff = read(tmp_path, "student,days\nZW,2", "extensions.csv")
    assert (staff.entries_for["Zoë"].deadline.day, staff.warnings) == (5, [])


def test_arads_own_id_outranks_the_rosters_and_staff_are_told(tmp_path):
    staff = read(tmp_path, HEADER + "007,astar,1,")
    assert list(staff.entries_for) == ["007"]
    assert "'Zoë'" in staff.warnings[0]


@pytest.mark.parametrize(("days", "allowed"), [(0, True), (366, True), (367, False), (-1, False)])
def test_the_longest_extension(tmp_path, days, allowed):
    with nullcontext() if allowed else pytest.raises(UsageError, match="from 0 to 366"):
        staff = read(tmp_path, f"student,days\nann,{days}", "extensions.csv")
        assert (staff.entries_for["ann"].deadline - staff.policy.deadline).days == days
