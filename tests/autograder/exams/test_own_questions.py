"""Own questions and given problems in an exam file, and marks that are given by question."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

QUIZ = r"""
title = "Quiz 2"
versions = 2
[[questions]]
title = "Proof"
text = 'Show that f(n) costs $5, if $\frac{a}{b} < 1$. ![Map](map.png)'
rubric = { "Starts well" = 2, "Ends well" = 3 }
[[questions]]
text = "Which?"
options = ["$O(bd)$", "Neither"]
answer = "a"
points = 2
[[questions]]
text = "How many?"
answer = 2.5
points = 3
"""
GRADESCOPE = "First Name,Last Name,SID,Email,Total Score,Max Points,Status,"


@pytest.fixture
def quiz(run):
    Image.new("RGB", (20, 10)).save("map.png")
    Path("quiz.toml").write_text(QUIZ)


@pytest.fixture
def marks(run, quiz):
    """Marks sheets, which are given as text, and returns each student's total or status."""
    run("exam", "quiz.toml", "--jobs", 1)

    def totals(*sheets, status=0):
        for number, text in enumerate(sheets):
            Path(f"{number}.csv").write_text(text, "utf-8")
        said = run("mark", "quiz", *(f"{n}.csv" for n in range(len(sheets))), status=status)
        if status:
            return said
        rows = csv.DictReader(Path("quiz/marks/grades.csv").read_text("utf-8").splitlines())
        return {row["student"]: row["score"] or row["status"] for row in rows}

    return totals


def page(student):
    return Path(f"quiz/marks/students/{student}/feedback.html").read_text("utf-8")


def test_a_written_answer_takes_points_or_rubric_letters_and_is_never_zero_by_default(marks):
    rows = "ann,A,4,a,2.5\nbo,B,b,b,5/2\ncy,A,,a,2.5\ndi,A,6,a,1\ned,A,0,a,\nflo,A,A C,a,1"
    assert marks("Student,Paper,Q1a,Q2a,Q3a\n" + rows) == {
        **{"ann": "9", "bo": "6", "ed": "2"},
        **dict.fromkeys(["cy", "di", "flo"], "review"),
    }
    assert "Not met:</span> Starts well" in page("bo") and "✓ Met:</span> Ends well" in page("bo")
    assert all(part in page("bo") for part in ("<mfrac>", "data:image/png", "Neither"))


def test_a_wrong_key_can_be_put_right_after_the_exam(run, marks):
    sheet = "Student,Paper,Q1a,Q2a,Q3a\nann,A,0,b,\n"
    Path("quiz/answers.csv").write_text(sheet)
    assert marks(sheet) == {"ann": "0"}
    Path("quiz.toml").write_text(QUIZ.replace('answer = "a"', 'answer = "b"'))
    run("exam", "quiz.toml", "--jobs", 1)
    assert marks(sheet) == {"ann": "2"} and Path("quiz/answers.csv").read_text() == sheet
    Path("quiz.toml").write_text(QUIZ.replace("Which?", "Which not?"))
    assert "has entries" in run("exam", "quiz.toml", "--jobs", 1, status=2)


def test_marks_by_question(marks):
    rows = [
        'ann,A,"4,5",2,full',
        "bo,,1+2,0,3/3",
        "cy,A,5,,3",
        "di,A,5,3,3",
        "ed,A,-1,2,3",
        "flo,A",
    ]
    assert marks("\n".join(["Student,Paper,Q1,q2 (2 pts),Question 3", *rows])) == {
        **{"ann": "9.5", "bo": "6", "flo": "missing"},
        **dict.fromkeys(["cy", "di", "ed"], "review"),
    }
    assert "The key is 2.5" in page("ann") and "1. Proof" in page("bo")
    items = Path("quiz/marks/items.csv").read_text("utf-8-sig").splitlines()
    assert [line.partition(",")[0] for line in items] == ["item", "Q1", "Q2", "Q3"]


def test_a_row_of_averages_is_no_student_and_numbers_may_be_spelled_oddly(marks):
    assert marks("Student,Q1,Q2,Q3\nann,4.5E+00,２,0\nAverage,4.5,2,0") == {"ann": "6.5"}


def test_marks_mix_with_typed_answers_and_a_disagreement_goes_to_a_person(marks):
    typed = "Student,Paper,Q2a,Q3a\nann,A,a,\nbo,A,a,1\ncy,A,a,1\ndi,A,a,2.5\ned,A,a,2.5\nflo,A,,"
    scores = "Student,Q1,Q2\nann,5,\nbo,5,1\ncy,5,1!\ndi,5,2\nflo,5,2"
    assert marks(typed, scores) == {
        **{"ann": "7", "cy": "6", "di": "10"},
        **dict.fromkeys(["bo", "ed", "flo"], "review"),
    }


def test_gradescopes_scores(marks):
    outline = "1: Pledge (0.0 pts),2.1: A (2.0 pts),2.2: B (3.0 pts),3: C (2.0 pts),4: D (3.0 pts)"
    rows = [
        "Ann,Lee,1,a@x.edu,8.5,10.0,Graded,0.0,2.0,1.5,2.0,3.0",
        "Bo,Wu,,b@x.edu,0.0,10.0,Graded,0.0,0.0,0.0,0.0,0.0",
        "Cy,Oz,3,c@x.edu,7.0,10.0,Ungraded,0.0,2.0,,2.0,3.0",
        "Di,Fox,4,d@x.edu,,10.0,Missing,,,,,",
    ]
    sheet = "\n".join([GRADESCOPE + outline, *rows])
    assert marks(sheet) == {"1": "8.5", "b@x.edu": "0", "3": "review", "4": "missing"}
    assert "<td>Cy Oz</td><td>0.csv, row 4" in Path("quiz/marks/index.html").read_text("utf-8")
    assert "Q3 out of 4" in marks(sheet.replace("D (3.0", "D (4.0"), status=2)
    typed = "Student,Paper,Q1a,Q2a\na@x.edu,A,5,a"
    some = GRADESCOPE + "1: Q3 Count (3.0 pts)\nAnn,Lee,1,a@x.edu,1.0,3.0,Graded,1.0"
    assert marks(some, typed) == {"a@x.edu": "8"}
    assert "Start each title" in " ".join(marks(some.replace("Q3 ", ""), status=2).split())


def test_a_question_that_nobody_has_marked_is_listed_once(marks):
    assert set(
        marks("Student,Q1,Q2,Q3\n" + "".join(f"s{n},,2,3\n" for n in range(6))).values()
    ) == {"review"}
    report = Path("quiz/marks/index.html").read_text("utf-8")
    assert report.count("This has no mark yet") == 1 and "6&nbsp;students" in report


def test_named_and_typed_problems_are_on_every_paper(run):
    Path("set").mkdir()
    Path("set/g.txt").write_text("S -> A 1; A -> G 2")
    questions = '{kind="game-tree", problem="exam-1"}, {kind="ucs-trace", problem="g.txt"}'
    Path("set/given.toml").write_text(f"questions = [{questions}]")
    assert "Question 1 is a named problem" in run("exam", "set/given.toml")
    stored = json.loads(Path("given/problems/A.json").read_text())["questions"]
    assert stored[0]["problem"]["name"] == "exam-1"
    assert stored[1]["problem"]["parts"][-1]["key"] == "3"


def test_canvas_gets_the_title_points_types_and_images(run, quiz):
    run("bank", "export", "quiz.toml", "--format", "qti", "--points", 20, "--out", "q.zip")
    archive = zipfile.ZipFile(io.BytesIO(Path("q.zip").read_bytes()))
    (name,) = (n for n in archive.namelist() if re.fullmatch(r"(\w+)/\1.xml", n))
    root = ElementTree.fromstring(archive.read(name))
    assert root[0].get("title") == "Quiz 2"
    assert [entry.text for entry in root.iterfind(".//{*}fieldentry")] == [
        *("essay_question", "10", "multiple_dropdowns_question", "4", "numerical_question", "6")
    ]
    assert (root.findtext(".//{*}vargte"), root.findtext(".//{*}varlte")) == ("2.49", "2.51")
    stem = root.findtext(".//{*}mattext")
    assert archive.read(re.search(r'FILEBASE%24/([^"]+)', stem)[1]).startswith(b"\x89PNG")
    assert r"\(\frac&#123;a&#125;&#123;b&#125; &lt; 1\)" in stem and "Starts well" not in stem


def test_moodle_gets_points_images_and_no_emoticon(run, quiz):
    run("bank", "export", "quiz.toml", "--format", "moodle", "--title", "Mine", "--out", "q.xml")
    root = ElementTree.parse("q.xml").getroot()
    assert root.findtext("question/category/text") == "top/Arad/Mine/1. Proof"
    essay, (choice, number) = root.find("*[@type='essay']"), root.findall("*[@type='cloze']")
    stem = essay.findtext("questiontext/text")
    assert "(n)" in stem and "(n)" not in re.sub('<span class="nolink">.*?</span>', "", stem)
    assert f"@@PLUGINFILE@@/{essay.find('questiontext/file').get('name')}" in stem
    assert essay.findtext("defaultgrade") == "5" and "Ends well" in essay.findtext(
        "graderinfo/text"
    )
    assert "{2:MULTICHOICE:=a~b}" in choice.findtext("questiontext/text")
    assert "{3:NUMERICAL:=2.5:0.01}" in number.findtext("questiontext/text")
    said = run("bank", "export", "minimax", "--format", "moodle", "--points", 2.5, "--out", "m.xml")
    assert "maximum mark of Minimax to 2.5" in said


def test_prairielearn_gets_a_manual_question_with_its_image(run, quiz):
    run("bank", "export", "quiz.toml", "--format", "prairielearn", "--out", "pl")
    (zone,) = json.loads(Path("pl/zones.json").read_text())["zones"]
    assert (zone["title"], [each["points"] for each in zone["questions"]]) == ("Quiz 2", [5, 2, 3])
    folder = Path("pl/questions", zone["questions"][0]["alternatives"][0]["id"])
    html = (folder / "question.html").read_text("utf-8")
    assert json.loads((folder / "info.json").read_text())["gradingMethod"] == "Manual"
    image = re.search(r'src="\{\{options.client_files_question_url\}\}/([^"]+)', html)[1]
    assert (folder / "clientFilesQuestion" / image).is_file() and "<pl-rich-text-editor" in html
    assert '<span class="mathjax_ignore">$</span>5' in html
