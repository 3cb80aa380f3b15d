"""The example course works as its README says."""

import shutil
from pathlib import Path

import pytest

from tests.autograder.course.helpers import run

pytestmark = pytest.mark.xdist_group("example course")


@pytest.fixture(autouse=True)
def example(tmp_path, monkeypatch):
    folder = shutil.copytree(Path(__file__).parents[1] / "examples/course", tmp_path / "course")
    monkeypatch.chdir(folder)
    run("init")
    (folder / "secret").write_text("fixed\n")


@pytest.mark.parametrize("name", ["chance", "consistency"])
def test_its_assignments_pass_every_trial(name):
    said = run("verify", name, "--jobs", 2)
    for claim in ["Valid samples", "Faulty samples", "Known mistakes", "The kit", "Mutants"]:
        assert f"ok    {claim}" in said


def test_its_kind_and_its_choices_hold():
    run("verify", "--kind", "chance-node")
    listed = run("course", "search")
    assert "off  inconsistent" in listed
    assert "44  in all" in listed
