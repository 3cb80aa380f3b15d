"""An assignment that extends a bundled one. It inherits one small question, to stay quick."""

import pickle
import zipfile
from dataclasses import replace
from pathlib import Path
from shutil import copytree

import pytest

from autograder.course import assignment_file
from autograder.course.lookup import BUNDLED, find_assignment
from autograder.course.package import student_sources, worker_sources
from autograder.grading.cluster import ShippedSuite
from autograder.grading.digests import suite_digests
from autograder.grading.grader import Grader
from autograder.release.handout import handout
from autograder.sandbox.launcher import Sandbox
from autograder.services.gradescope_zip import read_bundle
from autograder.suite.case_store import CaseStore, edition
from autograder.suite.load import load_suite, staff_questions
from tests.autograder.course.helpers import edit, line_count, run, run_kits_tests

BORROWING = '''\
from reference.mdp import TableMDP
from reference.mdp.planning import (
    expected_cost,
)


def total_cost(costs):
    """Return the sum of the costs."""
    steps = TableMDP({"": {"": [(1, "", cost) for cost in costs]}}, [])
    return expected_cost(steps, "", "", {"": 0})
'''


@pytest.fixture
def more(course):
    (course / "secret").write_text("no word of a kit\n")
    run("new", "more", "--extends", "mdp")
    folder = course / "assignments" / "more"
    edit(folder / "assignment.toml", "[lines]", 'inherit = ["DiceGame"]\n[lines]')
    return folder


def append(path, text):
    path.write_text(path.read_text("utf-8") + text, "utf-8")


def assert_solved_kit_earns_everything():
    run("release", "more", "--out", "solved", "--solution")
    assert "Total: 10 / 10" in run("check", "more", "solved")
    assert b"Total: 10 / 10" in run_kits_tests("solved")


def test_a_new_extension_is_short_and_is_verified(more):
    assert line_count(more) < 30
    said = run("verify", "more", "--jobs", 1)
    assert "ok    The kit" in said and "ok    Mutants" in said


def test_its_solution_uses_the_reference_and_students_get_none_of_it(more):
    (more / "solution/exercises.py").write_text(BORROWING)
    run("release", "more", "--out", "kit")
    shipped = [path.read_text("utf-8") for path in Path("kit").rglob("*.py")]
    shipped += worker_sources(find_assignment("more")).values()
    assert not any("def bellman_update" in text or "import expected" in text for text in shipped)
    assert_solved_kit_earns_everything()

    Path("kit/more/exercises.py").write_text(BORROWING)  # a student cannot borrow
    assert "Total: 0 / 10" in run("check", "more", "kit")


def test_a_harness_imports_from_the_kit_and_is_otherwise_as_written(more):
    (more / "public").mkdir()
    (more / "public/harness.py").write_text(
        '"""Say:\nfrom reference.mdp import MDP"""\n'
        "from ..public.harness_more import (\n    play,\n)\n"
        "if play: from reference.mdp.problem import MDP; from ..solution import total\n"
        "from reference.mdp_tools import other\n"
    )
    assert worker_sources(find_assignment("more"))["_harness/harness.py"] == (
        '"""Say:\nfrom reference.mdp import MDP"""\n'
        "from _harness.harness_more import play\n\n\n"
        "if play: from more.problem import MDP; from more import total\n"
        "from reference.mdp_tools import other\n"
    )


def test_its_notebook_is_solved_too(more):
    (more / "solution/exercises.py").write_text(BORROWING)
    run("release", "more", "--out", "solved", "--solution", "--notebook")
    assert "Total: 10 / 10" in run("check", "more", "solved/more.ipynb")


def test_gradescope_and_a_cluster_get_the_parent(more, course, tmp_path):
    suite = load_suite(find_assignment("more"), CaseStore(course))
    run("ci", "gradescope", "more", "--out", "more.zip")
    with zipfile.ZipFile("more.zip") as archive:
        archive.extractall(tmp_path / "source")
    bundled, store = read_bundle(tmp_path / "source")
    sent = pickle.loads(pickle.dumps(ShippedSuite(Grader(suite, Sandbox(())))))
    unpacked = sent._unpack(tmp_path / "worker")
    for moved in (bundled, unpacked):
        assert moved.parent.folder.is_relative_to(tmp_path)
        assert suite_digests(load_suite(moved, store)) == suite_digests(suite)


def test_an_edit_to_the_parent_reaches_cases_and_results(more, course, tmp_path, monkeypatch):
    parent = copytree(BUNDLED / "mdp", tmp_path / "bundled/mdp")
    monkeypatch.setattr(assignment_file, "BUNDLED", parent.parent)
    suite = load_suite(find_assignment("more"), CaseStore(course))
    drawn, digests = edition(suite.assignment), suite_digests(suite)
    append(parent / "public/journeys.py", "\nCHANGED = True\n")
    assert edition(suite.assignment) != drawn
    assert suite_digests(suite)["DiceGame"] != digests["DiceGame"]


def test_an_inherited_question_gains_a_line_and_cases_and_keeps_its_own(more):
    edit(more / "assignment.toml", "[lines]", '[lines]\nsign = { text = "Mine" }\nbig = {}')
    edit(more / "assignment.toml", "adds = 2", "adds = 2, sign = 1")
    append(more / "assignment.toml", "[questions.DiceGame]\npoints = { stay = 5, big = 1 }\n")
    append(
        more / "hidden/questions.py",
        'QUESTIONS += [Question("DiceGame", [Cases("big", examples=[(9, 1, 1, 20)])])]\n',
    )
    (more / "hidden/test_more.py").write_text(
        "from autograder.portable.checks import check\n"
        '@check("adds")\n@check("sign")\n@check("big", on="big")\n'
        "def test_mine(run): assert run.returned\n"
    )
    dice, total = staff_questions(find_assignment("more"))
    lines = {line.name: line for line in dice.lines}
    assert (lines["stay"].points, lines["quit"].points, lines["big"].points) == (5, 2, 1)
    assert lines["sign"].text != "Mine" == total.lines[1].text
    assert {test.line for test in dice.tests if test.name == "test_mine"} == {"big"}
    assert {test.name for test in total.tests} == {"test_mine"}
    assert {"games", "big"} <= {cases.group for cases in dice.groups}
    assert dice.authored.mistakes and dice.harness


def test_it_replaces_a_solution_and_builds_on_the_parents_harness(more):
    (more / "public").mkdir()
    (more / "public/harness.py").write_text(
        "from ..parent.public.harness import chart\n"
        "def again(model, case, record): return chart(model, case, record)\n"
    )
    append(
        more / "hidden/questions.py",
        "from ..public.harness import again\nQUESTIONS += [Question('DiceGame', harness=again)]\n",
    )
    (more / "solution/dice.py").write_text(
        "from reference.mdp.decisions import DiceGame as Original\n"
        'class DiceGame:\n    """Mine."""\n'
        "    def __new__(cls, *numbers, **named): return Original(*numbers, **named)\n"
    )
    assert "Mine." in student_sources(find_assignment("more"))["dice.py"]
    assert_solved_kit_earns_everything()


def test_the_handout_is_the_parents_under_the_new_name(more):
    text = handout(find_assignment("more"))
    assert text.startswith("# More\n") and "\n# " not in text.partition("```")[0]
    assert "python -m more." in text and "`more/exercises.py`" in text
    assert "mdp/" not in text and "mdp.watch" not in text and "mdp.states" in text
    assert text.index("## 1. The dice game") < text.index("## 2. The total cost")


def test_it_may_only_change_points(course):
    (folder := course / "assignments/heavy").mkdir(parents=True)
    (folder / "assignment.toml").write_text('extends = "mdp"\nquestions.DiceGame.points.stay = 13')
    heavy, mdp = find_assignment("heavy"), find_assignment("mdp")
    assert heavy.points == mdp.points + 10
    assert student_sources(heavy) == student_sources(mdp)
    assert handout(replace(heavy, title="T")).startswith("# T\n")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("assignment.toml", '"mdp"', '"mpd"', "try mdp"),
        ("assignment.toml", '"DiceGame"', '"Dice"', "not a question of mdp"),
        ("assignment.toml", 'extends = "mdp"', "", "needs `extends`"),
        ("assignment.toml", "[lines]", 'reference = "reference.mdp"\n[lines]', "a folder beside"),
        ("assignment.toml", "[lines]", 'given = ["planning.py"]\n[lines]', "which is not in"),
        ("solution/exercises.py", "# To", "import reference.mdp\n#", "line 1: a kit cannot"),
        ("solution/exercises.py", "# To", "from reference.csp import CSP\n#", "a kit cannot"),
    ],
)
def test_an_authors_error_is_named(more, file, old, new, said):
    edit(more / file, old, new)
    assert said in " ".join(run("release", "more", "--out", "kit", status=2).split())


def test_a_file_may_not_have_the_name_of_a_parents(more):
    (more / "solution/exercises.py").rename(more / "solution/planning.py")
    assert "Rename it" in " ".join(run("course", "more", status=2).split())
