"""The Gradescope zip's own scripts, with apt and pip's downloads stood in for."""

import json
import re
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from autograder.portable.results import Doubt
from autograder.services import gradescope
from autograder.services import packaging as carried
from tests.autograder.release.small import FILES, SOLUTION, write_assignment
from tests.autograder.services.services import executable, linted, offline_python, shell

pytestmark = pytest.mark.xdist_group("gradescope")

CHOICES = """
[assignments.sums]
questions.largest.points = 10
written.puzzle = { kind = "puzzle-heuristics", points = 4, seed = 1 }
"""
# It tries to show hidden cases early, by printing them and by failing only on them.
PRYING = "def total(numbers):\n    print(numbers)\n    return sum(numbers[:9])\n"


@pytest.fixture(scope="module")
def image(arad, tmp_path_factory):
    """The folder that stands for /autograder, once setup.sh has run as on Ubuntu 22.04."""
    scratch = tmp_path_factory.mktemp("gradescope")
    course, root, tools = scratch / "course", scratch / "autograder", scratch / "bin"
    crashes = FILES["hidden/test_more.py"].replace("assert ", "assert 1 / (run.answer != 13) and ")
    write_assignment(course / "assignments", {"hidden/test_more.py": crashes})
    (course / "course.toml").write_text(CHOICES)
    (course / "secret").write_text("THE COURSE'S SECRET")
    arad("--course", course, "ci", "gradescope", "sums", "--out", scratch / "sums.zip")
    shutil.rmtree(course)
    with zipfile.ZipFile(scratch / "sums.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        assert not any(b"COURSE'S SECRET" in archive.read(name) for name in archive.namelist())
        archive.extractall(root / "source")
    for tool in ("apt-get", "add-apt-repository"):
        executable(tools / tool, f'echo "$@" >> "{scratch}/installed"')
    executable(tools / "python3", "exit 1")  # too old
    offline_python(scratch / "python")
    executable(tools / "python3.12", f'mkdir -p "$3/bin" && cp "{scratch}/python" "$3/bin"')
    environment = {"PATH": offline_python(tools / "unused"), "AUTOGRADER_ROOT": str(root)}
    done = shell("bash source/setup.sh", root, environment)
    assert done.returncode == 0, done.stdout
    assert "The reference earns 14.5 / 14.5" in done.stdout
    assert "python3.12 python3.12-venv" in (scratch / "installed").read_text()
    return root, environment


def submit(image, files):
    root, environment = image
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text)
    done = shell("bash source/run_autograder", root, environment)
    path = root / "results" / "results.json"
    return done, json.loads(path.read_text()) if path.exists() else None


def test_marks_follow_the_course_and_are_held_back(image):
    _, results = submit(image, {"answers.py": SOLUTION})
    held = [test for test in results["tests"] if test["visibility"] == "after_published"]
    assert [(test["score"], test["max_score"]) for test in held] == [(4.5, 4.5), (10, 10), (0, 4)]
    assert sum(test["max_score"] for test in results["tests"]) == 18.5
    assert "score" not in results


def test_nothing_visible_depends_on_a_hidden_case(image):
    _, results = submit(image, {"answers.py": PRYING})
    tests = results.pop("tests")
    (visible,) = [test for test in tests if test["visibility"] != "after_published"]
    assert (visible["name"], visible["status"]) == ("Public tests: total (3.5 / 3.5)", "passed")
    for private in ("7001", "HIDDEN REMARK"):
        assert private in json.dumps(tests)
        assert private not in json.dumps([results, visible])
    assert "run.key" not in json.dumps(tests)


def test_unreadable_work_is_explained_at_once(image):
    _, results = submit(image, {"work.zip": "not a zip"})
    assert not {"score", "tests"} & results.keys()
    assert results["output"].startswith("Not graded")


def test_a_mark_in_doubt_is_not_given(image, monkeypatch, capsys):
    def doubting(grader, root):
        result = graded(grader, root)
        doubt = Doubt(f"{result.questions[0].cases} cases were slow.", "Run it again.")
        return replace(result, questions=[replace(q, doubts=[doubt]) for q in result.questions])

    submit(image, {"answers.py": SOLUTION})
    graded = gradescope._graded
    monkeypatch.setattr(gradescope, "_graded", doubting)
    gradescope.grade(image[0])
    results, for_staff = (image[0] / "results/results.json").read_text(), capsys.readouterr().out
    assert not {"score", "tests"} & json.loads(results).keys()
    assert "no mark yet" in results and "14.5 / 18.5" in for_staff
    assert re.search(r"\d+ cases were slow", for_staff)[0] not in results


def test_a_test_that_crashes_gives_no_mark_yet(image):
    answers = "def total(numbers): return 13 if len(numbers) > 9 else sum(numbers)"
    done, results = submit(image, {"answers.py": answers})
    assert not {"score", "tests"} & results.keys()
    assert "crashed" in done.stdout


def test_the_scripts_are_clean():
    folder = Path(carried.__file__).with_name("fixed")
    assert linted("shellcheck", folder / "setup.sh", folder / "run_autograder") == ""
