import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from problem_bank.errors import BankError
from problem_bank.figures import Label
from problem_bank.follow import Formula
from problem_bank.generate import generate, variants
from problem_bank.proof import faults
from problem_bank.registry import Bank
from problem_bank.rng import Rng
from problem_bank.storage import from_data, to_data

KIND = Bank()["puzzle-heuristics"]
GUIDE = Path(__file__).parents[2] / "docs" / "bank-kinds.md"


def test_a_seed_means_the_same_on_every_machine():
    rng = Rng("pinned", 1)
    assert [rng.integer(0, 999) for _ in range(4)] == [260, 455, 482, 419]


def test_variants_differ_and_each_can_be_regenerated():
    problems = list(variants(KIND, 5, 30, "easy"))
    assert len({problem.fingerprint() for problem in problems}) == 30
    assert generate(KIND, problems[-1].seed, problems[-1].difficulty) == problems[-1]


@pytest.mark.parametrize(
    ("difficulty", "message"),
    [
        ("brutal", "Choose from: easy, medium, hard"),
        ("distanse=3", "Did you mean 'distance'"),
        ("distance=9..3", "runs from 2 to 20"),
        ("distance=far", "a range such as"),
        ("easy hard", "one level"),
        ("misplaced=8 distance=2", "Widen a range"),
    ],
)
def test_refusals(difficulty, message):
    with pytest.raises(BankError, match=message):
        generate(KIND, 0, difficulty)


def test_a_stored_problem_may_be_reformatted_but_not_changed():
    problem = generate(KIND, 0)
    data = json.loads(json.dumps(to_data(problem), sort_keys=True).replace(".0,", ","))
    assert from_data(data | {"answers": {}}) == problem
    assert from_data({key: data[key] for key in data if key != "checksum"}) == problem
    data["parts"][0]["key"] += "1"
    with pytest.raises(BankError, match="has changed"):
        from_data(data)


@pytest.mark.parametrize("damage", [{"format": 2}, {"parts": [{"type": "number"}]}, {"figure": 3}])
def test_a_damaged_stored_problem_is_refused(damage):
    with pytest.raises(BankError, match="not a stored problem"):
        from_data(to_data(generate(KIND, 0)) | damage)


def test_the_proof_finds_faults():
    problem = generate(KIND, 0)
    problem.parts[2].follow = Formula("{h1} + {h2}")
    square = problem.figure.shapes[0]
    shapes = (*problem.figure.shapes, Label("stray", square.x, square.y, "text"))
    problem.figure = replace(problem.figure, shapes=shapes)
    found = " ".join(faults(problem))
    assert "following through" in found
    assert "overlaps stray" in found


def test_the_guides_own_kind_works(tmp_path):
    source = re.search(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1]
    (tmp_path / "mine.py").write_text(source)
    assert faults(generate(Bank([tmp_path])["tree-size"], 1, "hard")) == []


@pytest.mark.parametrize(
    ("source", "message"), [("\n1 / 0", "line 2: ZeroDivisionError"), ("", "must list its kinds")]
)
def test_a_broken_file_of_kinds(tmp_path, source, message):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(BankError, match=message):
        Bank([tmp_path / "mine.py"])


def test_an_own_kind_cannot_hide_a_bundled_one():
    with pytest.raises(BankError, match="Two kinds"):
        Bank([KIND])
