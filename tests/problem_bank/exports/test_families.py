import pytest

from problem_bank.exports.families import exam_family, seed_family
from problem_bank.generate import variants
from problem_bank.pools import is_practice
from problem_bank.registry import Bank
from problem_bank.site import practice_sets


def fingerprints(problems):
    return [problem.fingerprint() for problem in problems]


@pytest.mark.parametrize(
    ("name", "difficulty"),
    [("node-counts", "medium"), ("node-counts", "depth=5"), ("dice-game", "easy")],
)
def test_only_what_a_site_can_show_is_replaced(name, difficulty):
    kind = Bank()[name]
    sites = (found for seed in ("0", "spring") for found in practice_sets(kind, 100, seed))
    shown = {problem.fingerprint() for found in sites for problem in found.problems}
    own = fingerprints(variants(kind, "0", 10, difficulty))
    family = seed_family(kind, "0", 10, difficulty)
    exported = fingerprints(family.problems)
    assert shown.isdisjoint(exported)
    assert [a != b for a, b in zip(own, exported, strict=True)] == [a in shown for a in own]
    assert family.replaced == sum(a in shown for a in own) > 0


def test_an_exam_export_is_all_from_the_exam_pool(arad, tmp_path):
    options = ["--exam", "--seed", 0, "--format", "prairielearn", "--out", tmp_path]
    arad("bank", "export", "commute", *options)
    exported = {folder.name for folder in (tmp_path / "questions" / "commute").iterdir()}
    problems = exam_family(Bank()["commute"], "0", 10, "medium").problems
    assert exported == set(fingerprints(problems)) and len(exported) == 10
    assert not any(map(is_practice, problems))


def test_the_command_says_what_it_replaced(arad, tmp_path):
    options = ["--seed", 0, "--format", "moodle", "--out", tmp_path / "a.xml"]
    assert "practice site" in arad("bank", "export", "node-counts", *options).stdout


def test_an_export_is_new_unless_it_is_given_the_seed_that_was_printed(arad, tmp_path):
    out = tmp_path / "a.xml"
    export = [
        "bank",
        "export",
        "puzzle-heuristics",
        "--count",
        1,
        "--format",
        "moodle",
        "--out",
        out,
    ]
    seed, first = arad(*export).stdout.split()[-1], out.read_bytes()
    arad(*export)
    assert out.read_bytes() != first
    arad(*export, "--seed", seed)
    assert out.read_bytes() == first


def test_new_problems_never_replace_the_key_of_a_printed_quiz(arad, tmp_path):
    (out := tmp_path / "a.pdf").write_text("printed")
    done = arad("bank", "export", "minimax", "--format", "pdf", "--out", out, status=2)
    assert "--seed" in done.stderr and out.read_text() == "printed"


def test_the_largest_count_from_both_sides(arad, tmp_path):
    export = ["bank", "export", "true-or-false", "--format", "moodle", "--out", tmp_path / "a.xml"]
    arad(*export, "--count", 2000)
    assert (tmp_path / "a.xml").read_bytes().count(b'type="cloze"') == 2000
    assert "2000" in arad(*export, "--count", 2001, status=2).stderr
