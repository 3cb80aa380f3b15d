"""Release refuses a kit that would give too much away, or that could not run."""

import inspect
import json
import re
import textwrap

import pytest

from autograder.common.errors import UsageError
from autograder.course.assignment_file import read_assignment
from autograder.release.build import kit_files
from problem_bank.mistakes.alpha_beta import faulty_alpha_beta
from tests.autograder.course.helpers import run
from tests.autograder.release.small import FILES, HIDDEN_EXAMPLE, SOLUTION, write_assignment

RENAMED = SOLUTION.replace("running", "acc").replace("total", "solve").replace("largest", "top")
VARIANT = re.search(
    r"(?s)def skips.*?return running", textwrap.dedent(FILES["hidden/questions.py"])
)[0]


def release(tmp_path, changes=None, **options):
    return kit_files(read_assignment(write_assignment(tmp_path, changes)), **options)


def test_a_clean_kit_holds_nothing_private(tmp_path, arad_home):
    everything = "".join(release(tmp_path).values())
    secret = (arad_home / "secret").read_text().strip()
    for private in ("running + number", "numbers[place]", "7001", "HIDDEN REMARK", secret):
        assert private not in everything


@pytest.mark.parametrize(
    ("path", "text", "found"),
    [
        ("public/solver.py", RENAMED, "public/solver.py holds the solution's total"),
        ("public/notes.txt", textwrap.indent(SOLUTION, "# "), "notes.txt holds the solution's"),
        ("solution/tools.py", "NOTHING = 0\n" + RENAMED, "sums/tools.py holds the solution's"),
        ("handout.md", "```python\ndef largest(n):\n  return max(n)\n```", "solution's largest"),
        ("public/wrong.py", VARIANT, "the faulty variants' skips_first"),
        ("public/wrong.py", inspect.getsource(faulty_alpha_beta), "variants' faulty_alpha_beta"),
        ("public/cases.json", json.dumps([HIDDEN_EXAMPLE]), "holds a hidden case"),
        ("public/more.py", "from ..hidden.questions import SKIPS", "imports hidden.questions"),
        ("public/more.py", "from ..solution.answers import total", "imports solution.answers"),
        ("public/more.py", "def f():\n    import hypothesis", "imports hypothesis"),
        ("public/more.py", "from autograder import authoring", "imports autograder.authoring"),
        ("solution/tools.py", "NOTHING = 0\nimport reference.search", "imports reference.search"),
    ],
)
def test_a_leak_or_a_missing_import_is_refused(tmp_path, path, text, found):
    with pytest.raises(UsageError, match=found):
        release(tmp_path, {path: text})


def test_a_class_of_short_methods_is_found_as_a_whole(tmp_path):
    source = "class largest(int):\n    def __new__(cls, numbers):\n        return max(numbers)\n"
    answers = SOLUTION[: SOLUTION.index("def largest")] + source
    with pytest.raises(UsageError, match="the solution's largest"):
        release(tmp_path, {"solution/answers.py": answers, "public/spare.py": source})


def test_given_code_may_use_an_optional_package(tmp_path):
    source = "NOTHING = 0\ndef demonstrate():\n    import chess\n"
    assert release(tmp_path, {"solution/tools.py": source})["sums/tools.py"] == source


def test_the_secret_is_refused_even_in_a_solved_kit(tmp_path, arad_home):
    changes = {"public/seed.txt": (arad_home / "secret").read_text()}
    with pytest.raises(UsageError, match="holds the course's secret"):
        release(tmp_path, changes, solved=True)


def test_a_fixture_that_cannot_be_shipped_is_named(tmp_path):
    test = FILES["public/test_total.py"].replace("[int, float]", "[lambda value: value]")
    with pytest.raises(UsageError, match=r"test_is_the_sum.* cannot go in a kit"):
        release(tmp_path, {"public/test_total.py": test})


def test_a_refused_release_writes_nothing(tmp_path):
    folder = write_assignment(tmp_path, {"public/solver.py": SOLUTION})
    said = run("release", folder, "--out", tmp_path / "kit", status=2)
    assert "Nothing was released" in said
    assert not (tmp_path / "kit").exists()
    assert "for staff" in run("release", folder, "--out", tmp_path, status=2)
