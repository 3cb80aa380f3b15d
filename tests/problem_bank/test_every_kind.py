"""What must hold for every registered kind. Select one with `-k NAME`."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from problem_bank.errors import BankError
from problem_bank.figures import to_svg
from problem_bank.generate import generate
from problem_bank.proof import faults
from problem_bank.registry import Bank
from tests.problem_bank.proof import instances

every_kind = pytest.mark.parametrize("kind", list(Bank()), ids=lambda kind: kind.name)

DIGESTS = """
import hashlib
from problem_bank.generate import generate
from problem_bank.registry import Bank
for kind in Bank():
    problems = [generate(kind, seed, level) for seed in range(2) for level in kind.levels]
    print(kind.name, hashlib.sha256(ascii(problems).encode()).hexdigest())
"""


@every_kind
def test_problems_are_sound(kind):
    for spec, problem in instances(kind.name):
        assert faults(problem) == [], spec
        assert problem.measures.keys() == kind.measures.keys()
        if problem.figure:
            assert ElementTree.fromstring(to_svg(problem.figure)).get("aria-label")


@every_kind
def test_seeds_give_different_problems_at_the_three_levels(kind):
    assert list(kind.levels) == ["easy", "medium", "hard"]
    assert len({generate(kind, seed).fingerprint() for seed in range(5)}) > 2


@every_kind
def test_a_seed_still_gives_the_problem_that_was_released(kind):
    """The fingerprint covers the wording and keys, and decides what is kept for exams."""
    released = json.loads(Path(__file__).with_name("fingerprints.json").read_text())
    found = [generate(kind, 1, level).fingerprint()[:8] for level in kind.levels]
    assert " ".join(found) == released[kind.name]


@every_kind
def test_an_impossible_difficulty_is_refused(kind):
    name, measure = next(iter(kind.measures.items()))
    with pytest.raises(BankError, match="runs from"):
        generate(kind, 0, f"{name}={measure.high + 1}")


def test_problems_do_not_depend_on_the_process():
    def digests(hash_seed):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", DIGESTS]
        return subprocess.check_output(command, env=environment, text=True).splitlines()

    assert digests("1") == digests("2")
