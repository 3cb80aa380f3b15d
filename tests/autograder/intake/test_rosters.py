"""Rosters as spreadsheets save them, and who each submission belongs to."""

from datetime import UTC, datetime

import openpyxl
import pytest

from autograder.common import sheets
from autograder.common.errors import UsageError
from autograder.intake.platforms.roster import read_roster, squashed
from tests.autograder.intake.helpers import BRIGHTSPACE, CANVAS, MOODLE, by_id, sheet, take_in, work

PLAIN = "Student ID,First name,Last name\n007,José,Núñez\n8,Jane,Doe\n"
PEOPLE = [("007", "José Núñez"), ("8", "Jane Doe")]


def people(path):
    return [(person.key, person.name) for person in read_roster(path).people]


def owners(intake):
    return {e.student: person and person.key for e, person in intake.enrolled if not e.missing}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("8,", "8.0,") + "Total,2,\n",
        "sep=;\r\n" + PLAIN.replace(",", ";").replace("\n", "\r\n"),
        PLAIN.replace(",", "\t").replace("\n", "\r"),
        "AI, spring 2027, section A, room 4\n,,\n" + PLAIN.replace("\n", ",\n,,\n"),
        PLAIN.replace("Student ID", "STUDENT_ID").replace(",", " , "),
        f"```csv\n{PLAIN}```\n",
        "| ID | Name |\n|---|:-:|\n| 007 | José Núñez |\n| 8 | Jane Doe |\n",
    ],
)
def test_the_same_roster_however_it_is_saved(tmp_path, text, encoding):
    assert people(sheet(tmp_path, text, encoding)) == PEOPLE


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    students = book.create_sheet()
    for row in [["AI"], [], ["ID", "Name"], ["007", "José Núñez"], [8.0, "Jane Doe"]]:
        students.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert people(tmp_path / "roster.xlsx") == PEOPLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("7,Jane\n8,Jo\n", "needs a header row"),
        ("ID,Name\n", "no students"),
        ("ID,Name\n7,Jane\n7,Jo\n", "rows 2 and 3"),
        ("ID,Name\n7,Doe, Jane\n", "row 2 has more cells"),
        ('ID,Name\n7,"Jane\n8,Jo\n', "quote"),
        ("ID,Name\n1.23457E+11,Jane\n", "rounded"),
        ("PK not a workbook", "workbook"),
    ],
)
def test_a_faulty_roster_names_its_fault(tmp_path, text, cause):
    with pytest.raises(UsageError, match=cause):
        read_roster(sheet(tmp_path, text))


@pytest.mark.parametrize(
    ("limit", "most"), [("MAX_ROWS", 3), ("MAX_CELLS", 9), ("MAX_SHEET_BYTES", len(PLAIN.encode()))]
)
def test_roster_limits_from_both_sides(tmp_path, monkeypatch, limit, most):
    monkeypatch.setattr(sheets, limit, most)
    assert people(sheet(tmp_path, PLAIN)) == PEOPLE
    with pytest.raises(UsageError, match="than"):
        read_roster(sheet(tmp_path, PLAIN + "9"))


def test_no_one_vanishes(tmp_path):
    roster = "ID,Name,Email\n007,Jo Ng,\n8,Al Ba,ab@example.edu\n9,Jé Wu,\n10,Gone Away,\n"
    intake = take_in(
        tmp_path, dict.fromkeys(["7.py", "AB.py", "Wu, Je.py", "guest.py"], ""), roster
    )
    assert owners(intake) == {"7": "007", "AB": "8", "Wu, Je": "9", "guest": None}
    assert by_id(intake)["10"].missing
    assert "not on the roster" in by_id(intake)["guest"].notes[0]


def test_two_submissions_for_one_row_are_both_held_back(tmp_path):
    intake = take_in(tmp_path, {"8.py": "a", "Jane Doe.py": "b"}, PLAIN)
    assert owners(intake) == {"8": None, "Jane Doe": None}
    assert set(work(intake)) == {"8", "Jane Doe"}


def test_a_platforms_own_number_is_not_taken_for_a_student_number(tmp_path):
    files = {"4021-1 - Jane Doe - Feb 3, 2027 120 PM/a.py": ""}
    assert owners(take_in(tmp_path, files, BRIGHTSPACE)) == {"4021": "jdoe"}
    assert owners(take_in(tmp_path, {"nunezjose_8_1_a.py": ""}, PLAIN)) == {"8": "007"}


@pytest.mark.parametrize("name", ["jdoe - Jane Doe", "jdoe Jane Doe", "Doe, Jane"])
def test_brightspace_names(tmp_path, name):
    files = {f"1-1 - {name} - Feb 3, 2027 120 PM/a.py": ""}
    assert owners(take_in(tmp_path, files, BRIGHTSPACE)) == {"1": "jdoe"}


def test_namesakes_wait_until_staff_say_who_is_who(tmp_path):
    files = {f"{n}-1 - Jo Ng - Feb 3, 2027 120 PM/a.py": "" for n in (1, 2)}
    intake = take_in(tmp_path, files, "Username,Name\nng1,Jo Ng\nng2,Jo Ng\n")
    assert owners(intake) == {"1": None, "2": None}
    assert "Arad ID" in by_id(intake)["1"].notes[0]
    settled = take_in(tmp_path, files, "Username,Name,Arad ID\nng1,Jo Ng,2\nng2,Jo Ng,\n")
    assert owners(settled) == {"1": "ng2", "2": "ng1"}


def test_times_come_from_the_roster(tmp_path):
    entries = by_id(take_in(tmp_path, {"Jane Doe_4021_assignsubmission_file/a.py": ""}, MOODLE))
    assert entries["4021"].submitted_at == datetime(2027, 2, 3, 13, 20)
    (entry,) = take_in(tmp_path, {"a.py": ""}, "ID,Submitted\na,2027-02-03T13:20Z\n").entries
    assert entry.submitted_at == datetime(2027, 2, 3, 13, 20, tzinfo=UTC)
    with pytest.raises(UsageError, match=r"row 2.*day or the month"):
        take_in(tmp_path, {"a.py": ""}, "ID,Submitted\na,02/03/2027 13:20\n")


TEAMS = "ID,Name,Team\nann,Ann A,7\nbo,Bo B,7\ncy,Cy C,\ndi,Di D,\n"


@pytest.mark.parametrize(
    "names", [["ann/a.py"], ["Team 7/a.py"], ["7/a.py"], ["ann/a.py", "bo/a.py"]]
)
def test_a_teams_work_is_each_members(tmp_path, names):
    intake = take_in(tmp_path, dict.fromkeys(names, "ours") | {"cy/a.py": "mine"}, TEAMS)
    assert work(intake) == {"ann": {"a.py": "ours"}, "bo": {"a.py": "ours"}, "cy": {"a.py": "mine"}}
    assert by_id(intake)["di"].missing


def test_of_a_teams_differing_submissions_the_latest_counts_if_that_is_known(tmp_path):
    files = {"HW_bo_attempt_2027-02-03-13-20-05_a.py": "old"}
    files["HW_ann_attempt_2027-02-04-13-20-05_a.py"] = "new"
    assert work(take_in(tmp_path, files, TEAMS)) == {"ann": {"a.py": "new"}, "bo": {"a.py": "new"}}
    entries = by_id(take_in(tmp_path, {"ann.py": "one", "bo.py": "other"}, TEAMS))
    assert "different work" in entries["bo"].problem
    assert "ann" not in entries["bo"].problem


@pytest.mark.parametrize("blank", ["-", "N/A", "None", "TBA", "Not assigned", "No group", "x"])
def test_students_with_no_team_are_not_a_team(tmp_path, blank):
    assert set(work(take_in(tmp_path, {"ann.py": ""}, TEAMS.replace("7", blank)))) == {"ann"}


def test_a_lab_group_does_not_share_marks(tmp_path):
    assert set(work(take_in(tmp_path, {"ann.py": ""}, TEAMS.replace("Team", "Group")))) == {"ann"}


def test_a_moodle_groups_number_is_not_taken_for_a_participants(tmp_path):
    worksheet = MOODLE.replace("Status", "Group").replace("Submitted", "Red")
    files = {"Red_4023_assignsubmission_file/a.py": ""}
    assert set(work(take_in(tmp_path, files, worksheet))) == {"4021", "4022"}
    assert set(owners(take_in(tmp_path, files, MOODLE)).values()) == {None}


def test_a_canvas_groups_work_goes_to_each_member(tmp_path):
    roster = (
        "Student,ID,Section,Search (1),Group\nA,401,x,,Red Team\nB,402,x,,Red Team\nC,403,x,,\n"
    )
    assert set(work(take_in(tmp_path, {"redteam_401_9_a.py": ""}, roster))) == {"401", "402"}


@pytest.mark.parametrize(("ours", "theirs"), [("1-11", "11-1"), ("A+", "A"), ("1.1", "11")])
def test_teams_whose_names_are_alike_stay_apart(tmp_path, ours, theirs):
    roster = f"ID,Team\n401,{ours}\n402,{ours}\n403,{theirs}\n"
    canvas = f"{squashed(ours)}_401_9_a.py"
    for name in ("401.py", f"{ours}.py", canvas):
        assert set(work(take_in(tmp_path, {name: ""}, roster))) == {"401", "402"}


def test_one_team_may_be_spelt_in_several_ways(tmp_path):
    roster = "ID,Team\nann,Red Team\nbo,red-team\ncy,REDTEAM\n"
    assert set(work(take_in(tmp_path, {"ann.py": ""}, roster))) == {"ann", "bo", "cy"}


def test_a_teams_work_does_not_go_to_the_lab_group_with_its_number(tmp_path):
    roster = "ID,Team,Group\nann,7,1\nbo,7,2\ncy,8,7\n"
    assert set(work(take_in(tmp_path, {"Team 7.py": ""}, roster))) == {"ann", "bo"}
    assert set(work(take_in(tmp_path, {"Group 7.py": ""}, roster))) == {"cy"}


def test_a_number_that_two_students_have_in_different_columns_is_neithers(tmp_path):
    intake = take_in(tmp_path, {"4022.py": ""}, CANVAS.replace("s77", "4022"))
    assert owners(intake) == {"4022": None}
    assert "row 5 or 4" in by_id(intake)["4022"].notes[0]


def test_a_dash_in_a_brightspace_name_does_not_make_its_first_word_a_username(tmp_path):
    files = {"1-1 - Jane Doe - Smith - Feb 3, 2027 120 PM/a.py": ""}
    roster = "Username,Name\njane,Jane Roe\njds,Jane Doe-Smith\n"
    assert owners(take_in(tmp_path, files, roster)) == {"1": "jds"}


def test_a_number_parts_namesakes_only_on_a_roster_that_has_the_platforms_numbers(tmp_path):
    roster = "ID,Name\n401,Jo Ng\n402,Jo Ng\n403,Al Ba\n"
    namesakes = {"ngjo_401_1_a.py": "", "ngjo_402_2_a.py": ""}
    held = {"401": None, "402": None}
    assert owners(take_in(tmp_path, namesakes, roster)) == held
    other_numbers = take_in(tmp_path, namesakes | {"baal_900_3_a.py": ""}, roster)
    assert owners(other_numbers) == held | {"900": "403"}
    assert "Arad ID" in by_id(other_numbers)["401"].notes[0]
    same_numbers = namesakes | {"baal_403_3_a.py": ""}
    assert owners(take_in(tmp_path, same_numbers, roster)) == {n: n for n in ("401", "402", "403")}
    crossed = "ID,User ID,Name\n402,401,Jo Ng\n401,402,Jo Ng\n7,403,Al Ba\n"
    assert owners(take_in(tmp_path, same_numbers, crossed)) == held | {"403": "7"}


def test_a_blackboard_username_is_not_taken_for_anothers_student_number(tmp_path):
    files = {"HW_78_attempt_2027-02-03-13-20-05_a.py": ""}
    assert owners(take_in(tmp_path, files, "Student ID,Username\n78,55\n99,78\n")) == {"78": None}


def test_x_is_a_team_where_teams_have_letters(tmp_path):
    roster = "ID,Team\nann,X\nbo,X\ncy,Y\n"
    assert set(work(take_in(tmp_path, {"ann.py": ""}, roster))) == {"ann", "bo"}


def test_numbers_that_could_be_teams_or_students_are_asked_about(tmp_path):
    roster = "ID,Team,Arad ID\n1,2,\n2,2,\n3,1,\n4,1,\n"
    with pytest.raises(UsageError, match="team 1, or of the student on row 2"):
        take_in(tmp_path, {"1.py": ""}, roster)
    assert set(work(take_in(tmp_path, {"Team 1.py": ""}, roster))) == {"3", "4"}
    assert set(work(take_in(tmp_path, {"1.py": ""}, roster.replace("1,2,", "1,2,1")))) == {"1", "2"}
    assert len(work(take_in(tmp_path, {"1.py": "", "3.py": ""}, roster))) == 4


@pytest.mark.parametrize("prefix", ["", "hw-1-"])
def test_a_github_classroom_roster(tmp_path, prefix):
    roster = "identifier,github_username,github_id,name\n217,WizzKid,1,Ann\n218,bo-li,2,\n219,,,\n"
    intake = take_in(
        tmp_path, {f"{prefix}{user}/a.py": "" for user in ("wizzkid", "bo-li")}, roster
    )
    assert owners(intake) == {f"{prefix}wizzkid": "217", f"{prefix}bo-li": "218"}
