"""The example course works as its README says."""

import shutil
from pathlib import Path

import pytest

from autograder.course.lookup import find_assignment
from tests.autograder.course.helpers import edit, run

pytestmark = pytest.mark.xdist_group("example course")


@pytest.fixture(autouse=True)
def example(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).parents[1] / "examples/course", tmp_path / "course")
    monkeypatch.chdir(folder)
    run("init")
    (folder / "secret").write_text("no word of a kit\n")


@pytest.mark.parametrize("name", ["chance", "consistency"])
def test_its_assignments_pass_every_trial(name):
    said = run("verify", name, "--jobs", 2)
    for claim in ["Valid samples", "Faulty samples", "Known mistakes", "The kit", "Mutants"]:
        assert f"ok    {claim}" in said


def test_its_extension_passes_every_trial_and_charges_a_mistake_once():
    folder = Path("assignments/learning")
    edit(folder / "assignment.toml", "[lines]", 'inherit = ["DiceGame"]\n[lines]')  # for speed
    said = run("verify", "learning", "--jobs", 2, "--no-mutants")
    for claim in ["Valid samples", "Faulty samples", "Known mistakes", "The kit"]:
        assert f"ok    {claim}" in said
    said = run("check", "learning", folder / "samples/no_discount.py")
    assert "discounted_value_iteration 6 / 10" in " ".join(said.split())


def test_the_extensions_key_has_the_textbooks_utilities():
    """Russell and Norvig's fourth edition gives these for the 4 x 3 world, with no discount."""
    learning = find_assignment("learning")
    questions = learning.import_file(learning.folder / "hidden/questions.py")
    utilities = questions.true_utilities((questions.four_by_three(1).table, 1, 0))
    top_row = [utilities[x, 3] for x in (1, 2, 3)]
    assert top_row == pytest.approx([0.8516, 0.9078, 0.9578], abs=1e-4)


def test_its_kind_and_its_choices_hold():
    run("verify", "--kind", "chance-node")
    listed = run("course", "search")
    assert "off  inconsistent" in listed
    assert "44  in all" in listed
