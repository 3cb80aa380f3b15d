import json
from pathlib import Path

import pytest

from problem_bank.errors import BankError
from problem_bank.pools import exam_problem, is_practice
from problem_bank.site import ProblemSet, practice_sets, write_site
from tests.problem_bank.site.browsing import BANK, sets_of

pytestmark = pytest.mark.xdist_group("site")


def catalogue(out):
    return json.loads((out / "catalogue.js").read_text().partition("=")[2].rstrip(";\n"))


def contents(out):
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*.*")}


def test_every_kind_and_level_has_problems_and_all_are_for_practice():
    for kind in BANK:
        found = sets_of(kind.name)
        assert {level for _, level, _ in found} >= set(kind.levels)
        assert all(is_practice(problem) for _, _, problems in found for problem in problems)


def test_problems_in_a_set_differ():
    for _, _, problems in list(practice_sets(BANK["node-counts"], 100))[:3]:
        assert 1 < len(problems) == len({problem.fingerprint() for problem in problems})


def test_an_exam_problem_is_refused_and_nothing_is_written(tmp_path):
    kind = BANK["minimax"]
    with pytest.raises(BankError, match="kept for exams"):
        write_site([ProblemSet(kind, "medium", [exam_problem(kind, "1")])], tmp_path, "Practice")
    assert not list(tmp_path.iterdir())


def test_a_rebuild_drops_old_problems_and_keeps_other_files(tmp_path):
    again, fresh = tmp_path / "again", tmp_path / "fresh"
    write_site(sets_of("minimax"), again, "Practice")
    (again / "data" / "notes.js").write_text("mine")
    for out in (again, fresh):
        write_site(sets_of("node-counts"), out, "Practice")
    assert contents(again) == contents(fresh) | {Path("data/notes.js"): b"mine"}


def test_a_folder_in_other_use_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("My home page")
    for out, cause in [(tmp_path, "other files"), (tmp_path / "index.html", "is a file")]:
        with pytest.raises(BankError, match=cause):
            write_site(sets_of("minimax"), out, "Practice")
    assert contents(tmp_path) == {Path("index.html"): b"My home page"}


def test_the_command_takes_topics_kinds_and_a_kind_of_your_own(arad, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "bank-kinds.md").read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(manual.split("```python")[1].split("```")[0])
    out = tmp_path / "site"
    arad("site", "csp", "tree-size", "--kinds", tmp_path / "mine.py", "--count", 1, "--out", out)
    wanted = [kind.name for kind in BANK if kind.topic == "csp"] + ["tree-size"]
    assert [kind["name"] for kind in catalogue(out)["kinds"]] == wanted
    assert "minimax" in arad("site", "minimx", "--out", out, status=2).stderr


def test_the_largest_count_from_both_sides(arad, tmp_path):
    arad("site", "chess-material", "--count", 100, "--out", tmp_path)
    assert [len(found["ids"]) for found in catalogue(tmp_path)["kinds"][0]["sets"]] == [100] * 3
    assert "100" in arad("site", "--count", 101, "--out", tmp_path, status=2).stderr
