"""The file that goes back to each platform."""

from datetime import datetime

import pytest

from autograder.common.errors import UsageError
from autograder.gradebook.uploads import write_gradebook
from tests.autograder.intake.helpers import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, rows, sheet


@pytest.fixture
def fill(tmp_path):
    def filled(text, marks, title="Search", encoding="utf-8", **options):
        path = sheet(tmp_path, text, encoding)
        return write_gradebook(marks, tmp_path, path, title=title, max_score=100, **options)

    return filled


def test_canvas_gets_only_the_rows_and_the_column_that_were_graded(fill):
    assert rows(fill(CANVAS, {"4021": 87.5, "j_nunez": 0, "4023": None}).path) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Search (5150)"],
        ["Points Possible", "", "", "", "", "20"],
        ["Doe, Jane", "4021", "s77", "jdoe", "A", "17.5"],
        ["Núñez, José", "4022", "s78", "j_nunez", "A", "0"],
    ]


def test_moodle_keeps_its_comments_and_never_passes_its_maximum(fill):
    uploaded = rows(fill(MOODLE, {"jdoe": 87.5, "4022": 110}).path)
    assert uploaded[0][-1] == "Last modified (grade)"
    assert [row[:-1] for row in uploaded] == [
        ["Identifier", "Full name", "Grade", "Maximum grade"],
        ["Participant 4021", "Jane Doe", "17.5", "20.00"],
        ["Participant 4022", "José Núñez", "20", "20.00"],
    ]


def test_moodle_gets_a_zero_that_it_does_not_skip(fill):
    grade = float(rows(fill(MOODLE, {"jdoe": 0}).path)[1][2])
    assert grade and round(grade, 5) == 0  # it tests for truth, and stores five decimal places


def test_marks_are_not_scaled_to_a_garbled_maximum(fill):
    with pytest.raises(UsageError, match="Maximum grade must be"):
        fill(MOODLE.replace("20.00", "#DIV/0!", 1), {"jdoe": 1})


def test_a_moodle_worksheet_in_another_language(fill):
    header = "ID,Vollständiger Name,Bewertung,Bestwertung,Geändert (Abgabe),Geändert (Bewertung)"
    upload = fill(f'{header}\nTeilnehmer/in7,Jo Ng,,"10,00",-,-\n', {"7": 50})
    headings, (*cells, modified) = rows(upload.path)
    assert (headings, cells) == (header.split(","), ["Teilnehmer/in7", "Jo Ng", "5", "10,00", "-"])
    assert datetime.fromisoformat(modified).tzinfo


@pytest.mark.parametrize(("separator", "encoding"), [('","', "utf-8-sig"), ('"\t"', "utf-16")])
def test_blackboard_keeps_the_columns_id(fill, separator, encoding):
    upload = fill(BLACKBOARD.replace('","', separator), {"jdoe": 87.5}, encoding=encoding)
    assert upload.path.read_text("utf-8").splitlines() == [
        '"Last Name","First Name","Username","Search [Total Pts: 20 Score] |5150"',
        '"Doe","Jane","jdoe","17.5"',
    ]


def test_brightspace_ends_each_line(fill):
    assert fill(BRIGHTSPACE, {"jdoe": 87.5}).path.read_text("utf-8").splitlines() == [
        "OrgDefinedId,Username,Search Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator",
        "#4022,#jdoe,17.5,#",
    ]


def test_a_plain_roster_gains_a_column_and_names_stay_text(fill):
    upload = fill("ID,Name\n1,=1+1\n2,Jo\n", {"1": 50, "nobody": 1})
    assert rows(upload.path) == [["ID", "Name", "Search"], ["1", "'=1+1", "50"], ["2", "Jo", ""]]
    assert "'nobody' matches no row" in upload.notices[0]


def test_two_marks_for_one_student_are_not_chosen_between(fill):
    upload = fill(CANVAS, {"jdoe": 1, "4021": 2})
    assert len(rows(upload.path)) == 2
    assert "without a mark" in upload.notices[0]


def test_a_column_that_holds_marks_is_never_picked_on_a_guess(fill):
    renamed = CANVAS.replace("Search (", "Search quiz (")
    with pytest.raises(UsageError, match=r"--column.*'Search quiz \(5150\)'"):
        fill(renamed, {"4021": 50})
    assert rows(fill(renamed.replace("3.00", ""), {"4021": 50}).path)[2][-1] == "10"
    assert rows(fill(renamed, {"4021": 50}, column="quiz 1").path)[2][-1] == "2.5"
    assert rows(fill(renamed, {"4021": 50}, column="5150").path)[2][-1] == "10"


@pytest.mark.parametrize(
    ("written", "half"), [("20,00", "10"), ("1,000.00", "500"), ("7.5", "3.75")]
)
def test_the_columns_points_in_any_locale(fill, written, half):
    assert rows(fill(CANVAS.replace("20.00", f'"{written}"'), {"4021": 50}).path)[2][-1] == half


def test_a_student_number_that_is_anothers_canvas_id_gets_neither_the_mark(fill):
    upload = fill(CANVAS.replace("s77", "4022"), {"4022": 50})
    assert len(rows(upload.path)) == 2
    assert "'4022' matches several rows" in upload.notices[0]


@pytest.mark.parametrize(
    ("gradebook", "old", "new"),
    [
        (BLACKBOARD, "Search [", "Search [Week 3] ["),
        (BLACKBOARD, "Search [", "Search [Due: 3 May] ["),
        (BRIGHTSPACE, "MaxPoints:20", "Weight:5 MaxPoints:20 Category:Week 3"),
    ],
)
def test_other_numbers_in_a_heading_are_not_its_maximum(fill, gradebook, old, new):
    assert "10" in rows(fill(gradebook.replace(old, new), {"jdoe": 50}).path)[1]


@pytest.mark.parametrize(
    ("gradebook", "old", "new"),
    [
        (BLACKBOARD, "[Total Pts: 20 Score]", "[Week 3]"),
        (BLACKBOARD, "[Total Pts: 20 Score]", "[Due: 3]"),
        (BLACKBOARD, "20 Score", "0 Text"),
        (BLACKBOARD, "20 Score", "20 Percentage"),
        (BRIGHTSPACE, "MaxPoints:20", "Weight:5"),
        (CANVAS, "20.00", ""),
        (CANVAS, "20.00", "7.125"),
        (MOODLE.replace(",20.00", ""), ',"Maximum grade"', ""),
    ],
)
def test_nothing_is_uploaded_to_a_column_with_no_known_maximum(fill, tmp_path, gradebook, old, new):
    with pytest.raises(UsageError, match="gives no maximum"):
        fill(gradebook.replace(old, new), {"jdoe": 50}, column="Search")
    assert not (tmp_path / "upload").exists()


def test_an_excusal_is_kept(fill):
    upload = fill(CANVAS.replace("A,4.00,,", "A,4.00,EX,"), {"4021": 50, "4022": 50})
    assert [row[1] for row in rows(upload.path)[2:]] == ["4022"]
    assert "'4021' has 'EX'" in upload.notices[0]


def test_canvas_gives_its_points_in_any_language(fill):
    assert rows(fill(CANVAS.replace("Points Possible", "Puntos"), {"4021": 50}).path)[2][-1] == "10"
