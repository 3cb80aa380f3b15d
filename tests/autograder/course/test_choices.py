"""What course.toml does to an assignment."""

import re
import subprocess
import sys

import pytest

from autograder.common.errors import UsageError
from autograder.course.lookup import find_assignment
from autograder.course.package import given_sources, student_sources
from autograder.grading.written import WrittenQuestions
from autograder.release.build import write_kit
from autograder.release.handout import handout
from tests.autograder.course.helpers import edit, run


def search_with(course, choices):
    (course / "course.toml").write_text(f"[assignments.search]\n{choices}\n")
    return find_assignment("search")


def worth(assignment):
    return {r.name: {line.name: line.points for line in r.lines} for r in assignment.rubrics}


def test_the_suggestions_in_a_new_course_work(course):
    path = course / "course.toml"
    assert find_assignment("search").points == 100
    path.write_text(re.sub(r"(?m)^# (?=\[|\S+ =)", "", path.read_text()))
    assert [question.name for question in find_assignment("search").written] == ["puzzle"]


def test_a_dropped_question_leaves_no_stub_and_no_section(course):
    chosen = search_with(course, 'drop = ["GlassBoxes", "greedy_search", "misplaced_tiles"]')
    stubs, text = student_sources(chosen), handout(chosen)
    assert set(stubs) == {"algorithms.py", "heuristics.py"}
    assert "greedy_search" not in stubs["algorithms.py"]
    headings = "\n".join(re.findall("(?m)^## .*", text))
    assert not re.search("glass|Greedy", headings)
    assert "sliding puzzle" in headings, "half of that section is still set"
    assert f"worth {chosen.points:g} points" in text


def test_given_code_still_runs_when_a_whole_file_is_dropped(course):
    chosen = search_with(course, 'only = ["astar_search"]\nswitch_off = ["inconsistent"]')
    write_kit(given_sources(chosen) | student_sources(chosen, solved=True), course / "search")

    def watch(scene):
        command = [sys.executable, "-m", "search.watch", scene]
        return subprocess.run(command, capture_output=True, text=True)

    assert "Pitesti" in watch("map").stdout
    assert "banana_heuristic, which your course does not set" in watch("garden").stderr
    assert not re.search("heuristics.py|glass_boxes.py|not consistent", handout(chosen))


def test_points_are_set_by_line_by_question_and_in_all(course):
    only = 'only = ["misplaced_tiles", "manhattan_distance"]\n'
    only += "questions.misplaced_tiles.points = 8\n"
    only += "questions.manhattan_distance.points = { blank = 8 }\n"
    assert worth(search_with(course, only)) == {
        "misplaced_tiles": {"eight_puzzle": 4, "blank": 2, "any_board": 2},
        "manhattan_distance": {"eight_puzzle": 3, "blank": 8, "any_board": 1},
    }
    assert worth(search_with(course, only + "total = 10"))["manhattan_distance"]["blank"] == 4
    for total in (1, 7, 33.33, 1000):
        assert search_with(course, f"total = {total}").points == total


def test_a_switched_off_line_costs_no_other_line(course, week):
    """The crash on long lists must not fall on `right`, which also covers them."""
    edit(week / "assignment.toml", "[questions", "long = {}\nsmall = {}\n[questions")
    edit(week / "assignment.toml", "right = 10", "right = 10, long = 2, small = 1")
    edit(week / "hidden/questions.py", "20)]", '20), Cases("long", examples=[([0] * 999,)])]')
    edit(week / "public/test_exercises.py", 'of="best_move"', 'on="lists"')
    with (week / "public/test_exercises.py").open("a") as tests:
        tests.write('@check("long", on="long")\ndef test_long(run): run.answer\n')
        tests.write('@check("small")\ndef test_small(run): assert len(run.printed) < 9\n')
    work = course / "exercises.py"
    work.write_text("def best_move(v):\n    assert len(v) < 999\n    return v.index(max(v))\n")
    assert "Total: 11 / 13" in run("check", "week", work)
    (course / "course.toml").write_text('assignments.week.switch_off = ["long"]')
    assert "Total: 11 / 11" in run("check", "week", work)


def test_a_written_question_may_use_the_courses_kind_or_file(course, monkeypatch):
    run("new", "--kind", "tree-size")
    assert "tree-size" in run("bank", "list")
    assert "leaves" in run("bank", "--kinds", "kinds", "generate", "tree-size")
    (course / "tree.txt").write_text("[[1,2],[3,4]]")
    monkeypatch.chdir(course / "kinds")
    chosen = search_with(
        course,
        'only = ["misplaced_tiles"]\nwritten.size = { kind = "tree-size", points = 3 }\n'
        'written.tree = { kind = "game-tree", problem = "tree.txt" }',
    )
    size, tree = WrittenQuestions(chosen).problems.values()
    assert (chosen.points, size.kind, tree.answers()["value"]) == (8, "tree-size", 3)
    assert "answers.txt" in handout(chosen)


def test_a_file_saved_on_windows_reads_the_same(course):
    (course / "course.toml").write_bytes(b"\xef\xbb\xbf[assignments.search]\r\ntotal = 5\r\n")
    assert find_assignment("search").points == 5


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ('drop = ["astar_serch"]', "search.drop names 'astar_serch'.*try astar_search"),
        ('drop = "astar_search"', "search.drop must be a list"),
        ("only = []", "search.only leaves no code"),
        ("only = []\ndrop = []", "search.drop cannot be used together"),
        ('switch_off = ["solves"]', "search.switch_off names 'solves', a basic line"),
        ('switch_off = ["equality"]', "search.switch_off .* not a rubric line"),
        ("Total = 3", "search.Total is not a setting; try total"),
        ('total = "3"', "search.total must be a number"),
        ("total = 1e308", "search.total must be a number"),
        ("questions.astar.points = 1", "search.questions.astar is not a programming question"),
        ("questions.astar_search.points = { blank = 1 }", "points.blank is not a line"),
        ("questions.astar_search.seconds = 0", "astar_search.seconds must be more than zero"),
        ("written.astar_search = {}", "written.astar_search needs a one-word name"),
        ("written.one = { points = 2 }", "written.one.kind is needed"),
        ('written.one = { kind = "game-tre" }', "written.one: .*game-tree"),
        ("[assignments.serch]", "assignments.serch is not an assignment; try search"),
        ("[search]", "search is not a setting"),
        ("total = 3,5", "line 2"),
        ('imports = ["reference.search"]', "search.imports names 'reference.search', which holds"),
        ('imports = ["autograder"]', "search.imports names 'autograder', which holds"),
    ],
)
def test_a_slip_is_reported_with_its_file_and_key(course, choices, said):
    with pytest.raises(UsageError, match=f"course.toml: .*{said}"):
        WrittenQuestions(search_with(course, choices))
