"""Bank problems that are answered in a text file and marked with the code."""

from pathlib import PurePosixPath

import pytest

from autograder.common.errors import UsageError
from autograder.course.assignment_file import read_assignment
from autograder.grading.grader import Grader
from autograder.grading.written import WrittenQuestions
from autograder.release.build import kit_files
from autograder.release.written import written_files
from autograder.sandbox.launcher import Sandbox
from autograder.suite.case_store import CaseStore
from autograder.suite.load import load_suite
from autograder.suite.written import written_problems

SETTINGS = """
[lines]
right = { basic = true }
[questions.double]
points = { right = 1 }
[written.tree]
kind = "game-tree"
problem = "exam-1"
points = 10
"""
TEST = """
from hypothesis import strategies as st
from autograder.portable.checks import check

@check("right", on=st.tuples(st.integers(0, 9)))
def test_doubles(run):
    assert run.answer == run.key
"""
RIGHT = """tree.value: 56
tree.strategies: 1, 4
tree.best_strategy: I, J
tree.pruned: C, E, F, G, H, K
tree.sss_solved: A, D, I, J
"""


def assignment_in(folder, settings=SETTINGS):
    for part in ("solution", "hidden"):
        (folder / part).mkdir(parents=True)
    (folder / "assignment.toml").write_text(settings)
    (folder / "handout.md").write_text("# Mixed")
    (folder / "solution" / "numbers_.py").write_text("def double(x):\n    return 2 * x\n")
    (folder / "hidden" / "test_double.py").write_text(TEST)
    return read_assignment(folder)


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return assignment_in(tmp_path_factory.mktemp("course") / "mixed")


@pytest.fixture
def grade(assignment, tmp_path):
    def grade_sheet(sheet):
        work = tmp_path / "work"
        work.mkdir()
        (work / "numbers_.py").write_text("def double(x): return x + x")
        (work / "answers.txt").write_bytes(sheet.encode())
        return Grader(load_suite(assignment, CaseStore(tmp_path)), Sandbox()).grade("someone", work)

    return grade_sheet


@pytest.mark.parametrize(
    "sheet",
    [
        RIGHT,
        "\ufeff" + RIGHT.replace("\n", "\r\n\r\n"),
        RIGHT.upper().replace(":", " ="),
        RIGHT * 2,
        RIGHT.replace(": ", ":\n  ").replace("F, ", "F,\n"),
    ],
)
def test_right_answers_are_added_to_the_codes_marks(grade, sheet):
    result = grade(sheet)
    assert (result.score, result.max_score, result.notes) == (11, 11, [])


def test_the_kit_has_a_blank_sheet_and_no_key(assignment, grade):
    files = kit_files(assignment)
    assert "<svg" in files["written.html"]
    assert "C, E, F" not in files["written.html"] + files["answers.txt"]
    assert grade(files["answers.txt"]).score == 1


@pytest.mark.parametrize("slip", ["fifty-odd", "56\ntree.value: 20"])
def test_an_answer_that_cannot_be_read_awaits_a_person(grade, slip):
    lines = grade(RIGHT.replace("56", slip)).questions[-1].lines
    assert [line.status for line in lines] == ["unread", *["passed"] * 4]


def test_a_stray_line_gets_a_note_and_costs_nothing(grade):
    result = grade("My answers\n" + RIGHT)
    assert (result.score, len(result.notes)) == (11, 1)


@pytest.mark.parametrize(
    "slip", ["tree.valeu: 56", "tree.value 56", "tree.value:\nIt is 56", "tree.value: 20\nno, 56"]
)
def test_marks_are_not_lost_while_a_line_is_unread(grade, slip):
    lines = grade(RIGHT.replace("tree.value: 56", slip)).questions[-1].lines
    assert [line.status for line in lines] == ["unread", *["passed"] * 4]


def test_an_unknown_kind_is_pointed_to(tmp_path):
    assignment = assignment_in(tmp_path / "mixed", SETTINGS.replace("game-tree", "game-three"))
    with pytest.raises(UsageError, match=r"written\.tree.*game-tree"):
        WrittenQuestions(assignment)


def test_a_question_without_a_seed_is_marked_but_not_released(tmp_path):
    def questions(name, setting):
        settings = SETTINGS.replace('problem = "exam-1"', setting)
        return assignment_in(tmp_path / name, settings)

    unseeded, seeded = questions("old", ""), questions("new", "seed = 0")
    assert list(written_problems(unseeded).values()) == list(written_problems(seeded).values())
    assert "tree.value:" in written_files(seeded)["answers.txt"]
    with pytest.raises(UsageError, match=r"written\.tree needs a seed"):
        written_files(unseeded)


def test_own_questions_are_marked_by_machine_or_wait_for_a_person(tmp_path):
    own = """
[written.why]
text = 'Why is $h^*$ admissible?'
rubric = { "Defines it" = 4 }
[written.count]
text = "How many?"
answer = 7
"""
    assignment = assignment_in(tmp_path / "mixed", SETTINGS + own)
    written, kit = WrittenQuestions(assignment), "".join(written_files(assignment).values())
    assert "<msup>" in kit and "Defines it" not in kit

    def lines(sheet):
        results, _ = written.mark({PurePosixPath("answers.txt"): sheet})
        return [result.lines[0] for result in results[1:]]

    why, count = lines("why.answer: It is exact,\nso: h = h*.\ncount.answer: 7")
    assert (why.status, why.max_score, count.score) == ("unread", 4, 1)
    assert "It is exact, so: h = h*." in why.counterexample.message
    assert "Defines it [4]" in why.counterexample.message
    assert [line.status for line in lines("why.answer:\ncount.answer: 6")] == ["failed"] * 2
    assert lines("why.answer: Because.\ncount.anser: 7")[1].status == "unread"
