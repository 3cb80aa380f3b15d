"""Which marks are held, and what releases them."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from autograder.common.errors import UsageError
from autograder.gradebook.changes import Provenance, Review
from autograder.gradebook.grades import final_grade
from autograder.gradebook.holds import Evidence, review
from autograder.gradebook.policy import read_policy
from autograder.gradebook.staff import Staff
from autograder.portable.results import Doubt, LineResult, QuestionResult, Result
from tests.autograder.intake.helpers import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, take_in

LATE = 'timezone = "America/New_York"\ndeadline = "2027-02-01 23:59"\n[late]\npercent = 10\n'
UNREAD, SLOW = Doubt("a.rtf was not read.", "Read it."), Doubt("It was slow.", "Run it again.")
PLAIN = {"4021.py": ""}
IN_MOODLE = {"Jane Doe_4021_assignsubmission_file/a.py": ""}
IN_CANVAS = {"doejane_4021_7_a.py": ""}
EXTENDED = '"Submitted for grading - Extension granted until: {}"'


@pytest.fixture
def grade(tmp_path):
    """Each call is one more run, in which the download's first student earns `score` of 10."""
    bases, staff_folder = [None], tmp_path / "staff"
    staff_folder.mkdir()

    def run(files=PLAIN, roster=None, *, rows="", policy="", doubts=(), score=8, digest="one"):
        (staff_folder / "marks.csv").write_text(f"student,item,points,comment\n{rows}")
        (staff_folder / "policy.toml").write_text(policy)
        intake, rules = take_in(tmp_path, files, roster), read_policy(staff_folder / "policy.toml")
        entry = intake.entries[0]
        staff = Staff(staff_folder, rules, {"q": 10, "q.all": 10}, intake.students)
        lines = [LineResult("all", "", score, 10, "passed" if score == 10 else "failed")]
        question = QuestionResult("q", "Q", 1, lines, doubts=list(doubts))
        result = Result(entry.student, "search", 10, questions=[question])
        staff_entries, record = staff.entries_for[entry.student], intake.records[entry.student]
        mark = final_grade(entry, result, staff_entries, rules, record)
        provenance = Provenance(digest, "", "", {})
        now = datetime(2027, 3, 1, tzinfo=UTC) + timedelta(days=len(bases))
        mark, grade_record = review(
            mark, Evidence(entry, staff_entries, record, rules), provenance, bases[-1], now
        )
        bases.append(grade_record)
        return mark

    run.bases, run.staff = bases, staff_folder
    return run


def held_for(mark):
    assert (mark.status == "held") == bool(mark.holds)
    return " ".join(hold.reason for hold in mark.holds)


@pytest.mark.parametrize(
    ("row", "score"), [(" Release ,,", 8), ("q,9,", 9), ("q.all,9,", 9), ("overall,7,", 7)]
)
def test_one_row_settles_a_doubt_but_not_for_a_new_submission(grade, row, score):
    assert held_for(grade(doubts=[UNREAD])) == UNREAD.reason
    for _ in range(2):
        mark = grade(doubts=[UNREAD], rows=f"4021,{row}")
        assert (mark.status, mark.score) == ("graded", score)
    for _ in range(2):
        assert grade(doubts=[UNREAD], rows=f"4021,{row}", digest="two").status == "held"
    again = f"4021,{row}\n4021,release,,Checked again"
    assert grade(doubts=[UNREAD], rows=again, digest="two").status == "graded"


def test_a_release_covers_only_what_staff_had_been_shown(grade):
    grade(doubts=[UNREAD])
    for _ in range(2):
        assert held_for(grade(doubts=[UNREAD, SLOW], rows="4021,release,,")) == SLOW.reason
    assert held_for(grade(doubts=[UNREAD])) == UNREAD.reason


@pytest.mark.parametrize("row", ["adjustment,1,", "q,,A comment", ",,Well done"])
def test_other_rows_release_nothing(grade, row):
    assert held_for(grade(doubts=[UNREAD], rows=f"4021,{row}")) == UNREAD.reason


@pytest.mark.parametrize(
    ("row", "said"), [("release,5,", "no points"), ("relase,,", "try release")]
)
def test_a_slip_in_a_release_is_an_error(grade, row, said):
    with pytest.raises(UsageError, match=said):
        grade(rows=f"4021,{row}")


def test_no_release_uploads_an_unmarked_line_or_an_unscaled_mark(grade):
    roster, policy = CANVAS.replace("20.00", ""), "[rubric.style]\npoints = 5"
    grade(IN_CANVAS, roster, policy=policy)
    reasons = held_for(grade(IN_CANVAS, roster, policy=policy, rows="4021,release,,"))
    assert "no maximum" in reasons and "style is still to be marked" in reasons


def test_unknown_lateness_holds_a_mark_only_where_it_could_cost(grade):
    assert "no known time" in held_for(grade(policy=LATE))
    assert not held_for(grade(policy=LATE, score=0))
    assert not held_for(grade(policy=LATE.replace("= 10", "= 0")))
    (grade.staff / "submitted.csv").write_text("student,submitted\n4021,2027-02-02")
    mark = grade(policy=LATE)
    assert (mark.status, mark.score) == ("graded", 7.2)


def test_canvas_says_who_is_late_but_not_by_how_much(grade):
    late = {"doejane_LATE_4021_7_a.py": ""}
    assert not held_for(grade(IN_CANVAS, policy=LATE))
    assert "Canvas marks the work late" in held_for(grade(late, policy=LATE))
    assert not held_for(grade(late))


def test_work_that_is_late_only_outside_canvas_may_have_an_extension(grade):
    roster = "ID,Name,Submitted\n4021,Jane Doe,2027-02-03\n4022,Al Li,2027-02-03"
    files = IN_CANVAS | {"lial_LATE_4022_8_a.py": ""}
    assert "Canvas has it on time" in held_for(grade(files, roster, policy=LATE))
    assert not held_for(grade(IN_CANVAS, roster, policy=LATE))  # it may have no due date


@pytest.mark.parametrize(
    ("until", "status", "score"),
    [
        ("Saturday, 6 February 2027, 11:59 PM", "graded", 8),
        ("Tuesday, February 2, 2027, 11:59\u202fPM", "graded", 7.2),
        ("Friday, 1 January 2027, 11:59 PM", "graded", 6.4),
        ("Samstag, 6. Februar 2027, 23:59", "held", 6.4),
    ],
)
def test_an_extension_in_moodle(grade, until, status, score):
    mark = grade(IN_MOODLE, MOODLE.replace("Submitted", EXTENDED.format(until)), policy=LATE)
    assert (mark.status, mark.score) == (status, score)


@pytest.mark.parametrize(
    ("due", "status", "score"), [("2027-02-03", "graded", 8), ("yes", "held", 6.4)]
)
def test_a_students_own_due_date_on_a_roster(grade, due, status, score):
    mark = grade(PLAIN, f"ID,Submitted,Due date\n4021,2027-02-03,{due}", policy=LATE)
    assert (mark.status, mark.score) == (status, score)


@pytest.mark.parametrize(
    ("roster", "said"),
    [
        (CANVAS.replace("A,4.00,,", "A,4.00,EX,"), "already has 'EX'"),
        (CANVAS.replace("A,4.00,,", "A,4.00,0.00,"), "already has '0.00'"),
        (CANVAS.replace("A,4.00,,", "A,4.00,16.00,"), ""),
        (MOODLE.replace("Yes", "No"), "locked or overridden"),
        (MOODLE.replace("Submitted", "Draft (not submitted)"), "draft"),
        (MOODLE.replace("Submitted,", "Submitted,12.00"), "already has '12.00'"),
        (BLACKBOARD.replace("Needs Grading", "Exempt"), "already has 'Exempt'"),
        (BLACKBOARD.replace("Needs Grading", "Necesita calificación"), ""),
        (BLACKBOARD, ""),
        (BRIGHTSPACE.replace("Jane,", "Jane,Exempt"), "already has 'Exempt'"),
        ("ID,Search\njdoe,excused", "already has 'excused'"),
    ],
)
def test_what_the_gradebook_holds_is_not_overwritten_until_staff_say_so(grade, roster, said):
    reasons = held_for(grade({"jdoe.py": ""}, roster))
    assert said in reasons and bool(said) == bool(reasons)
    assert not held_for(grade({"jdoe.py": ""}, roster, rows="jdoe,release,,"))


def test_an_excusal_outranks_an_earlier_total(grade):
    grade(IN_CANVAS, CANVAS, rows="4021,overall,5,")
    excused = CANVAS.replace("A,4.00,,", "A,4.00,EX,")
    assert "'EX'" in held_for(grade(IN_CANVAS, excused, rows="4021,overall,5,"))


@pytest.mark.parametrize("from_first_version", [False, True])
def test_a_regrade_replaces_arads_own_earlier_mark(grade, from_first_version):
    grade(IN_CANVAS, CANVAS, score=5)
    if from_first_version:
        grade.bases[-1] = replace(grade.bases[-1], review=Review())
    for score in (6, 7):
        assert not held_for(grade(IN_CANVAS, CANVAS.replace("4.00,,", "4.00,10.00,"), score=score))


def test_a_marks_time_moves_only_when_the_mark_or_moodles_grade_does(grade):
    edited = MOODLE.replace("-,Earlier", "1 March 2027,Earlier")
    for score, roster in [(5, MOODLE), (5, MOODLE), (6, MOODLE), (6, edited)]:
        grade(IN_MOODLE, roster, score=score)
    first, same, regraded, downloaded = (
        grade_record.review.since for grade_record in grade.bases[1:]
    )
    assert first == same < regraded < downloaded


def test_a_row_with_a_mistyped_id_holds_the_mark_that_it_may_be_for(grade):
    assert "marks.csv, row 2" in held_for(grade(rows="4012,q,10,"))
    assert not held_for(grade(rows="9876,q,10,\n4012,q,,Only a comment"))
    (grade.staff / "extensions.csv").write_text("student,days\n4O21,3")
    assert "extensions.csv, row 2" in held_for(grade(IN_MOODLE, MOODLE, policy=LATE))


def test_work_that_only_an_earlier_attempt_has_is_not_a_zero(grade):
    files = {f"HW_jdoe_attempt_2027-02-0{n}-13-20-05_{f}.py": "" for n, f in ("1a", "2b")}
    assert held_for(grade(files)) == "Only an earlier attempt has a.py."
    assert not held_for(grade(files, score=10))
