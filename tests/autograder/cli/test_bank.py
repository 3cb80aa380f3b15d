import json

import pytest
from typer.testing import CliRunner

from autograder.cli import app

TRIANGLE = "S -> G 5; S -> A 1; A -> G 1"


@pytest.fixture
def bank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        result = CliRunner().invoke(app, ["bank", *arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments and not status else result.output

    return run


def test_every_listed_kind_is_described_printed_and_shown(bank, tmp_path):
    for name in bank("list", "--json"):
        assert "medium" in bank("list", name)
        assert "Solution" in bank("generate", name)
        bank("show", name, "--out", "page.html")
        assert name in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_stored_problems_mark_their_own_answers_full(bank, tmp_path):
    problems = bank("generate", "f-contours", "--seed", "4", "--count", "3", "--json")
    assert [problem["format"] for problem in problems] == [1, 1, 1]
    (tmp_path / "quiz.json").write_text(json.dumps(problems))
    lines = [f"{name.upper()} = {key}" for name, key in problems[1]["answers"].items()]
    (tmp_path / "mine.txt").write_bytes("\r\n\r\n".join(["# Quiz", *lines]).encode("utf-8-sig"))
    marks = bank("mark", "quiz.json", "2", "--answers", "mine.txt", "--json")
    assert marks["score"] == marks["max_score"] == 4.5
    assert "Say which" in bank("solve", "quiz.json", status=2)


def test_solve_takes_text_a_file_or_a_name(bank, tmp_path):
    (tmp_path / "graph.txt").write_text(TRIANGLE)
    sources = [TRIANGLE, TRIANGLE + " " * 500, "graph.txt", "romania"]
    assert [bank("solve", "ucs-trace", s, "--json")["cost"] for s in sources] == [2, 2, 2, 418]


def test_mark_explains(bank):
    said = bank("mark", "ucs-trace", TRIANGLE, "-a", "path=S G", "-a", "cost=five")
    assert "when the goal joined" in " ".join(said.split())
    assert "Not read, so not marked: cost" in said


def test_the_experiment_is_plotted(bank, tmp_path):
    assert [row["depth"] for row in bank("experiment", "--depth", "6", "--json")] == [2, 4, 6]
    assert "A* with h2" in (tmp_path / "search-costs.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate", "astar-trac"], "Did you mean 'astar-trace'"),
        (["generate", "astar-trace", "--difficulty", "steps=99", "--json"], "runs from 2 to 10"),
        (["solve", "ucs-trace", "S -> G x"], "column 8"),
        (["solve", "ucs-trace", "rumania"], "Did you mean 'romania'"),
        (["solve", "ucs-trace", "romania", "--seed", "1"], "not for a given one"),
        (["solve", "absent.json"], "absent.json"),
        (["show", "ucs-trace", "--out", "graph.txt"], "ends in .html"),
        (["mark", "ucs-trace", "-a", "S A G"], "expected a line like"),
        (["--kinds", "absent.py", "list"], "not a Python file"),
    ],
)
def test_errors_are_messages(bank, arguments, message):
    assert message in bank(*arguments, status=2)


def test_a_typed_game_tree_gives_the_four_answers(bank):
    tree = "[[A56,B49], [[[C35,D21,E42],F28],G14,H63]]"
    solved = bank("solve", "game-tree", tree, "--json")
    answers = [solved[name] for name in ("value", "best_strategy", "pruned", "sss_solved")]
    assert answers == [49, list("AB"), list("DEGH"), list("ABCF")]
