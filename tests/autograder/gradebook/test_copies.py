"""The pairs that `arad grade` writes, and what the desk reads of them."""

import json
import shutil

import pytest

from autograder.similarity import output
from autograder.similarity.leads import Lines, Match, compare, read_groups
from tests.autograder.gradebook.classroom import write

pytestmark = pytest.mark.usefixtures("without_locating")

ORIGINAL = """\
def total(numbers):
    pending, result = list(numbers), 0
    while len(pending) > 0:
        result += pending.pop(0)
    return result

def largest(numbers):
    best = 0
    for place in range(len(numbers)):
        if numbers[place] - best >= 1:
            best = numbers[place]
    return best
"""
COPY = """\
# All my own work.
def largest(xs):
    top = 0
    for i in range(len(xs)):
        if xs[i] - top >= 1: top = xs[i]
    return top
unused = [1, 2]
if False:
    unused.clear()
    unused.reverse()
def total(xs):
    todo, s = list(xs), 0
    while len(todo) > 0:
        s = s + todo.pop(0)
    return s
"""


def plant(room):
    write(room.folder / "=dee/sums.py", ORIGINAL)
    write(room.folder / "eve/sums.py", COPY)


def test_a_copy_comes_first_with_its_lines_and_moves_no_mark(room):
    plant(room)
    assert "enough for a look: 1." in room.grade()
    assert list(room.sheet("similarity/pairs.csv")[0].items())[:2] == [
        ("student", "'=dee"),
        ("other", "eve"),
    ]
    assert (room.record("eve")["status"], room.scores()["eve"]) == ("graded", "8")
    assert "dee" not in room.feedback("eve")
    assert [group.students for group in read_groups(room.out)] == [["=dee", "eve"]]
    found = compare(room.out, "=dee", "eve")
    assert found.other_files == {"sums.py": COPY}
    assert found.matches == [
        Match(Lines("sums.py", 2, 5), Lines("sums.py", 12, 15)),
        Match(Lines("sums.py", 8, 12), Lines("sums.py", 3, 6)),
    ]
    assert found.same_failures == ["largest"]


def test_pairs_are_found_again_only_when_something_has_changed(room, monkeypatch):
    plant(room)
    room.grade()
    with monkeypatch.context() as patch:
        patch.setattr(output, "rank_pairs", None)
        room.grade()
    write(room.out / "similarity/pairs.csv", "")
    room.grade()
    assert len(read_groups(room.out)) == 1
    shutil.rmtree(room.folder / "eve")
    room.grade()
    assert read_groups(room.out) == []


def test_teammates_and_stubs_are_no_lead(room, tmp_path):
    plant(room)
    write(room.folder / "eve/sums.py", ORIGINAL)
    for student in ("fay", "gus"):
        write(
            room.folder / student / "sums.py",
            "def total(numbers):\n    raise NotImplementedError\n",
        )
    write(tmp_path / "roster.csv", "ID,Team\nann,\nbob,\ncy,\n=dee,red\neve,red\nfay,\ngus,\n")
    room.grade("--roster", tmp_path / "roster.csv")
    assert read_groups(room.out) == []
    assert json.loads((room.out / "similarity/failures.json").read_text())["fay"] == {}


def test_earlier_terms_are_searched_as_output_folders_or_downloads(room, tmp_path):
    write(room.folder / "eve/sums.py", COPY)
    write(tmp_path / "marks/similarity/submissions/old/sums.py", ORIGINAL)
    write(tmp_path / "download/older.py", ORIGINAL)
    room.staff(
        "policy.toml", '[earlier_terms]\n2026 = "../marks"\n2025 = "../download"\nlost = "../no"'
    )
    assert "The work of lost was not searched" in room.grade()
    (group,) = read_groups(room.out)
    assert sorted(pair[:2] for pair in group.pairs) == [("eve", "2025/older"), ("eve", "2026/old")]
    assert compare(room.out, "eve", "2025/older").other_files == {"sums.py": ORIGINAL}
    room.staff("policy.toml", "")
    room.grade()
    assert read_groups(room.out) == []
