"""Written questions that differ by student, from the kit's page to the mark."""

import json
from collections import Counter
from pathlib import PurePosixPath

import pytest

from autograder.common.errors import UsageError
from autograder.course.assignment_file import read_assignment
from autograder.course.versions import version_for
from autograder.grading.grader import load_grader
from autograder.grading.written import WrittenQuestions
from autograder.release.written import written_files
from autograder.services import gradescope
from autograder.suite.load import untracked
from autograder.suite.released import heading
from autograder.suite.written import written_problems
from tests.autograder.gradebook.classroom import write

pytestmark = pytest.mark.usefixtures("without_locating")

QUESTION = '\n[written.tree]\nkind = "game-tree"\npoints = 5\nseed = "secret seed"\nversions = 3\n'


@pytest.fixture
def assignment(room):
    room.edit("assignment.toml", "", QUESTION)
    released = read_assignment(room.assignment)
    written_files(released)
    return released


def problem_of(assignment, student):
    problems = list(written_problems(assignment).values())
    return problems[version_for(student, "tree", len(problems))]


def answers(assignment, student):
    fields = problem_of(assignment, student).fields
    return "".join(f"tree.{field.id}: {field.show(field.key)}\n" for field in fields)


def test_a_sheet_earns_its_marks_only_for_its_owner(room, assignment, tmp_path):
    anns = answers(assignment, "ann")
    assert anns != answers(assignment, "cy")
    room.hand_in("dee")
    sheets = {
        "ann": f"\ufeffStudent = Ann@example.edu\r\n{anns}",
        "bob": f"student: ann\n{anns}",
        "cy": f"student: cy\n{anns}",
        "dee": anns,
    }
    for student, text in sheets.items():
        write(room.folder / student / "answers.txt", text)
    said = room.grade()
    records = {student: room.record(student) for student in sheets}
    assert [records[each]["status"] for each in ("ann", "bob", "dee")] == ["graded", "held", "held"]
    assert records["ann"]["questions"]["tree"]["score"] == 5
    assert records["cy"]["questions"]["tree"]["score"] < 5
    assert "for the ID 'ann'" in said
    assert "`student: ID`" in said
    write(tmp_path / "roster.csv", "ID,Username,Team\nann,,\nbob,b,red\ncy,,\ndee,,\neve,e5,red\n")
    write(room.folder / "bob/answers.txt", "student: e5\n" + answers(assignment, "e5"))
    room.staff("marks.csv", "student,item,points\ndee,tree,5\n")
    room.grade("--roster", tmp_path / "roster.csv")
    assert [room.record(each)["status"] for each in ("bob", "eve", "dee")] == ["graded"] * 3
    assert room.scores()["bob"] == "13"


def test_an_untouched_sheet_is_a_plain_zero_and_two_ids_are_a_doubt(assignment):
    def doubts(text):
        (result,), _ = WrittenQuestions(assignment).mark({PurePosixPath("answers.txt"): text})
        assert result.score == 0
        return result.doubts

    assert not doubts(written_files(assignment)["answers.txt"])
    assert not doubts("tree.value:\n# a prompt\ntree.pruned:\n")
    assert doubts("tree.value:\n7\n")
    assert doubts("student: ann\nstudent: bob\n" + answers(assignment, "ann"))


def test_a_heading_cannot_choose_someone_elses_version(assignment):
    anns = heading(assignment.written[0], problem_of(assignment, "ann"))
    text = f"student: cy\n{anns}\n{answers(assignment, 'ann')}"
    (result,), _ = WrittenQuestions(assignment).mark({PurePosixPath("answers.txt"): text})
    assert (result.score, bool(result.doubts)) == (0, True)


def test_versions_are_dealt_evenly_and_spelling_chooses_none():
    counts = Counter(version_for(str(number), "tree", 20) for number in range(1000, 3000))
    assert len(counts) == 20
    assert max(counts.values()) < 135
    assert len({version_for(each, "tree", 100) for each in ("a7", " A7@x.edu", "00a7", "ａ7")}) == 1


def test_the_page_shows_the_version_that_is_marked(assignment, page, tmp_path):
    files = written_files(assignment)
    assert "secret seed" not in "".join(files.values())
    write(tmp_path / "written.html", files["written.html"])
    page.goto((tmp_path / "written.html").as_uri())
    ids = ["ann", " 0042 ", "SØREN@x.dk", "<b>李", "ａ7"]
    dealt = page.evaluate("ids => ids.map(id => versionFor(id, 'tree', 97))", ids)
    assert dealt == [version_for(each, "tree", 97) for each in ids]
    page.get_by_label("Your ID").fill("cy")
    page.keyboard.press("Enter")
    assert page.locator("#questions svg").count() == 1
    with page.expect_download() as saving:
        page.get_by_role("link").click()
    sheet = saving.value.path().read_text("utf-8")
    assert sheet.startswith("student: cy\n")
    assert all(f"# {field.prompt}" in sheet for field in problem_of(assignment, "cy").fields)


def test_on_gradescope_someone_elses_sheet_gets_no_mark(room, assignment, tmp_path, monkeypatch):
    grader = load_grader(assignment, untracked)
    monkeypatch.setattr(gradescope, "hidden_grader", lambda root: grader)
    write(tmp_path / "submission/sums.py", (room.folder / "ann/sums.py").read_text())
    write(tmp_path / "submission/answers.txt", "student: ann\n" + answers(assignment, "ann"))

    def results(email):
        write(tmp_path / "submission_metadata.json", json.dumps({"users": [{"email": email}]}))
        gradescope.grade(tmp_path)
        return json.loads((tmp_path / "results/results.json").read_text())

    assert sum(test.get("score", 0) for test in results("ann@example.edu")["tests"]) == 15
    assert "tests" not in (held := results("bob@example.edu"))
    assert "for the ID 'ann'" in held["output"]


def test_a_given_problem_has_no_versions(room):
    room.edit("assignment.toml", "", QUESTION.replace('seed = "secret seed"', 'problem = "exam-1"'))
    with pytest.raises(UsageError, match="versions is for problems that are drawn"):
        read_assignment(room.assignment)
