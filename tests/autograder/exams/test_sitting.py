import csv
import json
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.worksheet.worksheet import Worksheet

from autograder.common.errors import UsageError
from autograder.exams.papers import Paper, Seat
from autograder.exams.plan import Heading, Slot
from autograder.exams.results import mark_exam
from autograder.exams.stored import Issued, Record, write_problems, write_record
from problem_bank.follow import Formula
from problem_bank.paper import Question
from problem_bank.paper.booklet import labelled_fields
from problem_bank.parts import Choice, Number, Table, Ticks
from problem_bank.problem import Problem

HEADER = ["Student", "Paper", "Q1a", "Q1b", "Q1c", "Q1d", "Q2a.1", "Q2a.2", "Q2a.3", "Q2b"]
KEYS = {
    "A": ["1/2", "11", "2, 10", "true", "-inf", "3", "", "6"],
    "B": ["3/4", "12", "1", "false", "5", "4", "9", "8"],
}


def questions(keys):
    half, excess, ticks, claim, *bounds, double = keys
    first = (
        Number("half", "Rate", half),
        Number("excess", "Per cent", excess, mistakes={"slip": 99}),
        Ticks("values", "Which", ticks.split(", "), ("1", "2", "10")),
        Choice("claim", "Is it", claim, ("true", "false")),
    )
    rows = tuple((f"n{n}", Number(f"b{n}", "", key)) for n, key in enumerate(bounds) if key)
    second = (
        Table("bounds", "Bounds", ("Node", "α"), rows),
        Number("double", "Twice n1", double, follow=Formula("2 * {b1}")),
    )
    return (
        Question(Problem(("One",), first, ("Why",), misconceptions={"slip": "You slipped."}), 8),
        Question(Problem(("Two",), second, ("Why",)), 2),
    )


def store(seats):
    """A stored exam of kinds that do not exist, so marking can rely on none."""
    folder, issued = Path("exam"), []
    (folder / "problems").mkdir(parents=True)
    for (seat, code), keys in zip(seats, KEYS.values(), strict=True):
        paper = Paper(seat, code, questions(keys))
        write_problems(folder, paper)
        boxes = [b for n, q in enumerate(paper.questions, 1) for b in labelled_fields(n, q.problem)]
        issued.append(Issued(seat, code, tuple(boxes)))
    slots = (Slot("one", "", 8, 0), Slot("two", "", 2, 0))
    write_record(folder, Record(Heading("Quiz", "", "", "a4"), slots, tuple(issued)))


@pytest.fixture
def versions(run):
    store([(Seat("T", name, name), f"{name}-BBBBBBBB-CCCC") for name in "AB"])


@pytest.fixture
def roster(run):
    store([(Seat("T", id, "", id), f"{c * 8}-CCCC") for id, c in [("007", "B"), ("8", "D")]])


def row(student="ann", paper="A", keys="A", **changes):
    cells = dict(zip(HEADER, [student, paper, *KEYS[keys]], strict=True))
    return list((cells | {k.replace("_", "."): v for k, v in changes.items()}).values())


def save(rows, name="a.csv", header=HEADER, encoding="utf-8", **options):
    with Path(name).open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **options).writerows([header, *rows])
    return name


def table(name):
    with Path("exam/marks", name).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def scores():
    return {line["student"]: line["score"] or line["status"] for line in table("grades.csv")}


def test_marks_feedback_and_results(run, versions):
    slips = row("<b>bo", Q1b="99", Q2a_2="4", Q2b="8")
    run("mark", "exam", save([row(), row("cy", "version b", "B"), slips, ["di", "A"]]))
    assert scores() == {"ann": "10", "cy": "10", "<b>bo": "7.5", "di": "missing"}
    (folder,) = Path("exam/marks/students").glob("_b_bo*")
    page = (folder / "feedback.html").read_text("utf-8")
    assert "You slipped." in page and "follows from your earlier" in page and "<b>bo" not in page
    result = json.loads((folder / "result.json").read_text())
    assert (result["format"], result["questions"]["Q1"]["mistake"]) == (1, "slip")
    assert "You slipped." in Path("exam/marks/index.html").read_text("utf-8")


def test_item_statistics_agree_with_a_calculation_by_hand(run, versions):
    rows = [row("a"), row("b", Q1b="99"), row("c", Q1b="99", Q2b=""), row("held", Q1a="?")]
    run("mark", "exam", save(rows))
    items = {line["item"]: line for line in table("items.csv")}
    assert list(items) == ["Q1", "Q1a", "Q1b", "Q1c", "Q1d", "Q2", "Q2a", "Q2b"]
    # Q1 is 8, 6, 6 and the rest is 2, 2, 1: the covariance is 2/9 and the variances 8/9 and 2/9.
    wanted = {"students": "3", "mean": "6.67", "facility": "0.83", "discrimination": "0.5"}
    assert wanted.items() <= items["Q1"].items()
    assert (items["Q1b"]["mistakes"], items["Q2b"]["blank"]) == ("slip (2)", "0.33")
    assert items["Q1a"]["discrimination"] == ""
    assert ">0.57<" in Path("exam/marks/index.html").read_text("utf-8")  # 2 (1 - 10/14)


@pytest.mark.parametrize(
    "options",
    [{"delimiter": ";"}, {"delimiter": "\t", "encoding": "utf-16"}, {"encoding": "utf-8-sig"}],
)
def test_csv_as_spreadsheets_save_it(run, versions, options):
    header = [" " + heading.lower().removeprefix("q") for heading in HEADER]
    typed = row(Q1a="0,5", Q1b="11%", Q1c="10 2", Q1d="TRUE", Q2a_1="'-inf", Q2a_3="-")
    run("mark", "exam", save([[], header, [""] * 10, typed], header=["Marks, autumn"], **options))
    assert scores() == {"ann": "10"}


def workbook(rows, **formats):
    book = openpyxl.Workbook()
    for cells in [HEADER, *rows]:
        book.active.append(cells)
    for place, number_format in formats.items():
        book.active[place].number_format = number_format
    book.save("a.xlsx")
    return "a.xlsx"


def test_cells_that_excel_changed_are_restored_where_that_is_certain(run, versions):
    typed = row(1001, Q1a="=1/2", Q1b=0.11, Q1c=10.2, Q1d=True, Q2a_1="=-inf", Q2a_2=3.0, Q2b=6)
    run("mark", "exam", workbook([typed], D2="0%"))
    assert scores() == {"1001": "10"}


def test_they_are_restored_beyond_the_size_that_a_workbook_claims(run, versions, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Worksheet, "calculate_dimension", lambda sheet: "A1:A1")
        saved = workbook([row(Q1a="=1/2", Q1b=0.11)], D2="0%")
    run("mark", "exam", saved)
    assert scores() == {"ann": "10"}


@pytest.mark.parametrize(
    ("column", "value", "why"),
    [
        ("Q1a", datetime(2027, 1, 2), "perhaps from 1/2 or 2/1"),
        ("Q1a", "2-Jan", "a date"),
        ("Q1a", "01. Feb", "a date"),
        ("Q1a", 46389, "serial number"),
        ("Q1a", time(1, 2), "a time"),
        ("Q1c", "1/2/10", "a date"),
        ("Q1c", 2.1, "may have been 2, 10"),
        ("Q2a_1", "#NAME?", "formula"),
        ("Q1d", "=T2", "formula"),
        ("Q1c", "...", "Write out each"),
        ("Q1b", "eleven-ish", "not one number"),
        ("Q1b", "award 3", "worth only 2"),
        ("Q2a_3", "9", "no such box"),
        ("Paper", "Z", "version"),
        ("Paper", None, "version"),
        ("Paper", "B", "fit version A"),
    ],
)
def test_a_doubtful_cell_goes_to_a_person_and_is_never_a_zero(run, versions, column, value, why):
    printed = run("mark", "exam", workbook([row(**{column: value}), row("bo")]))
    assert scores() == {"ann": "review", "bo": "10"}
    (query,) = table("review.csv")
    assert (query["where"], query["column"]) == ("a.xlsx, row 2", column.replace("_", "."))
    assert why in query["problem"] and why in printed


def test_a_person_settles_an_answer_or_a_version(run, versions):
    rows = [row(Q1a="award 0,5", Q1b="Award full", Q1c="award 0"), row("bo", "B!")]
    run("mark", "exam", save(rows))
    assert scores() == {"ann": "6.5", "bo": "1"}  # by follow-through
    assert not table("review.csv")


def test_markers_can_share_the_work_by_question(run, versions):
    ann, bo, cy = row(), row("bo"), row("cy")
    first = save([r[:6] for r in (ann, bo, cy, row("cy", Q1b="1"))], "1.csv", HEADER[:6])
    second = save([["ANN", "-inf; 3", "6"], ["cy", "", "6"]], "2.csv", ["ID", "Q2a", "Q2b"])
    run("mark", "exam", first, second)
    assert scores() == {"ann": "10", "bo": "review", "cy": "review"}
    assert "no column for Q2a.1" in run("mark", "exam", first, status=2)


@pytest.mark.parametrize(("students", "score"), [(4, "8"), (5, "review")])
def test_a_part_that_nobody_has_typed_in_is_not_a_zero(run, versions, students, score):
    rows = [row(f"s{number}")[:6] for number in range(students)]
    run("mark", "exam", save(rows))
    assert set(scores().values()) == {score}
    rows[0] += ["award 0", "", "", "award 0"]
    run("mark", "exam", save(rows))
    assert set(scores().values()) == {"8"}


def test_a_markers_share_on_a_second_worksheet_is_not_passed_over(run, versions):
    book = openpyxl.load_workbook(workbook([row()[:6]]))
    book.create_sheet().append(["Student", "Q2b"])
    book.save("a.xlsx")
    assert "two sheets" in run("mark", "exam", "a.xlsx", status=2)


PIECES = [*"0128,./;|-=#%'\" \n∞?!", "inf", "true", "none", "award ", "full", "Jan", "E+11", "A"]
CELLS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join) | st.text(max_size=5)
ROWS = st.dictionaries(st.sampled_from(HEADER), CELLS, max_size=3).map(lambda cells: row(**cells))


@given(st.lists(ROWS, min_size=1, max_size=2))
def test_whatever_is_typed_is_read_or_put_to_a_person(versions, rows):
    with suppress(UsageError):
        everyone, _ = mark_exam(Path("exam"), [Path(save(rows))], Path("exam/marks"))
        for marked in everyone:
            boxes = [box for question in marked.questions for box in question]
            unread = [b for b in boxes if b.typed and b.mark.answer is None and not b.by_hand]
            assert marked.score is None or (0 <= marked.score <= 10 and not unread)


def test_an_unused_blank_sheet_hides_no_missing_column(run, versions):
    save([["ann", "B"]], "exam/answers.csv")
    Path(workbook([row()])).rename("exam/answers.xlsx")
    run("mark", "exam")
    assert scores() == {"ann": "10"}
    short = save([row()[:-1]], header=HEADER[:-1])
    assert "no column for Q2b" in run("mark", "exam", short, "exam/answers.csv", status=2)


def test_a_roster_is_matched_though_ids_were_mangled(run, roster):
    run("mark", "exam", save([row("7", "")]))
    assert scores() == {"007": "10", "8": "missing"}
    run("mark", "exam", save([row("8E+00", "DDDDDDDD-CCCC", "B"), row("late", "bbbbbbbb cccc!")]))
    assert scores() == {"007": "missing", "8": "10", "late": "10"}
    run("mark", "exam", save([row("8", "BBBBBBBB-CCCC")]))
    assert all("007's paper" in query["problem"] for query in table("review.csv"))
    assert not Path("exam/marks/students/late").exists()
    run("mark", "exam", save([row("8", "BBBBBBBB-CCCC!")]))
    assert scores()["8"] == "10"


@pytest.mark.parametrize(("typed", "other"), [("070", "missing"), ("8", "review")])
def test_a_mistyped_id_holds_the_mark_and_the_papers_owner(run, roster, typed, other):
    run("mark", "exam", save([row(typed, "BBBBBBBB-CCCC")]))
    assert scores() == {"007": "review", "8": other, typed: "review"}
    assert {query["where"] for query in table("review.csv")} == {"a.csv, row 2"}
    run("mark", "exam", save([row("007", "BBBBBBBB-CCCC")]))
    assert scores() == {"007": "10", "8": "missing"}


def test_a_mistyped_id_on_one_markers_sheet_costs_its_owner_nothing(run, roster):
    first = row("007", "BBBBBBBB-CCCC")[:6]
    second = row("0O7", "BBBBBBBB-CCCC", Q1a="", Q1b="", Q1c="", Q1d="")
    run("mark", "exam", save([first], "1.csv"), save([second], "2.csv"))
    assert scores() == {"007": "review", "8": "missing", "0O7": "review"}


@pytest.mark.parametrize(
    ("encoding", "name", "changes", "score"),
    [
        ("utf-8-sig", "ann", {}, "9.5"),
        ("utf-16", "ann", {}, "9.5"),
        ("utf-8", "zoë", {}, "9.5"),
        ("utf-8", "ann", {"Q1b": "inf"}, "7.5"),
        ("cp1252", "zoë", {}, "review"),
        ("ascii", "ann", {}, "review"),
    ],
)
def test_an_8_is_wrong_unless_it_may_have_been_infinity(
    run, versions, encoding, name, changes, score
):
    cells = row(name, Q2a_1="-8", **changes)
    run("mark", "exam", save([cells], encoding=encoding))
    assert scores() == {name: score}
    whole_table = [*cells[:6], "-8; 3", "6"]
    run("mark", "exam", save([whole_table], "b.csv", [*HEADER[:6], "Q2a", "Q2b"], encoding))
    assert scores() == {name: score}


def test_an_8_in_a_workbook_is_wrong(run, versions):
    run("mark", "exam", workbook([row(Q2a_1=-8)]))
    assert scores() == {"ann": "9.5"}


@pytest.mark.parametrize(
    ("file", "sound", "damaged"),
    [
        ("problems/A.json", '"key":"11"', '"key":"13"'),
        ("problems/B.json", "You slipped", "You slopped"),
        ("exam.json", "Quiz", "Quix"),
    ],
)
def test_one_changed_letter_is_refused_before_any_mark_is_written(
    run, versions, file, sound, damaged
):
    path = Path("exam", file)
    path.write_text(path.read_text().replace(sound, damaged))
    assert f"{path.name} is damaged" in run("mark", "exam", save([row()]), status=2)
    assert not Path("exam/marks").exists()


def test_only_final_marks_reach_the_gradebook(run, versions):
    Path("canvas.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (51)\nPoints Possible,,,,,20\n"
        '"Lee, Ann",1,s1,ann,A,\n"Ng, Bo",2,s2,bo,A,\n'
    )
    run("mark", "exam", save([row(Q1b="0"), row("bo", Q1a="?")]), "--gradebook", "canvas.csv")
    uploaded = [(line["ID"], line["Quiz (51)"]) for line in table("upload/canvas.csv")]
    assert uploaded == [("", "20"), ("1", "16")]
    assert "earlier run" in run("mark", "exam", "a.csv")


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        (HEADER, [["ann", "A"]], "no answer or mark has been typed"),
        (["who", "what"], [["ann", "1"]], "needs the header"),
        ([*HEADER, "Q9a"], [row()], "no such box"),
        ([*HEADER, "1a"], [row()], "two columns"),
        (HEADER, [row("")], "row 2: no student"),
        (HEADER, [row("1.23457E+11")], "rounded the ID"),
    ],
)
def test_a_faulty_sheet_is_explained(run, versions, header, rows, message):
    assert message in run("mark", "exam", save(rows, header=header), status=2)
    assert not Path("exam/marks").exists()


def test_damaged_records_and_other_marks_are_refused(run, versions):
    Path("other").mkdir()
    Path("other/grades.csv").write_text("an assignment's")
    assert "another folder" in run("mark", "exam", save([row()]), "--out", "other", status=2)
    assert "holds no exam.json" in run("mark", "other", "a.csv", status=2)
    Path("exam/problems/A.json").write_text('{"code": 1}')
    assert "A.json is damaged" in run("mark", "exam", "a.csv", status=2)
    record = Path("exam/exam.json")
    record.write_text(record.read_text().replace('"1b"', '"b1"'))
    assert "exam.json is damaged" in run("mark", "exam", "a.csv", status=2)
