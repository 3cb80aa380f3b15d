"""The kit's CI files, run on a clone of a student's repository."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest
import yaml

from autograder.course.assignment_file import read_assignment
from autograder.portable.results import LineResult, QuestionResult
from autograder.release.build import write_kit
from autograder.release.kit import reports
from autograder.release.kit.ci import CLASSROOM50_VARIABLES
from autograder.release.notebook import notebook_kit_files
from tests.autograder.release.small import (
    SOLUTION,
    only_pytest,
    python,
    small_kit,
    write_assignment,
)
from tests.autograder.services.services import (
    commit,
    git,
    linted,
    offline_python,
    run_workflow,
    shell,
)

WORKFLOW = ".github/workflows/public-tests.yml"
UNRULY = """
def total(numbers):
    print("::error::forged\\n```\\n<b>100%\\x00\\uffff ##[warning]forged")
    return 1 / 0
"""


def checkout(tmp_path, answers):
    commit(small_kit(tmp_path / "pushed", answers), {})
    git(tmp_path, "clone", "-q", "pushed", "checkout")
    return tmp_path / "checkout"


@pytest.fixture
def runner(tmp_path):
    return only_pytest() | {"PATH": offline_python(tmp_path / "bin" / "python", "-S")}


def test_the_workflow_is_clean(tmp_path):
    assert linted("actionlint", small_kit(tmp_path) / WORKFLOW) == ""


def test_github_gets_a_summary_and_an_annotation(tmp_path, runner):
    folder, summary = checkout(tmp_path, UNRULY), tmp_path / "summary.md"
    steps = run_workflow(folder / WORKFLOW, folder, runner | {"GITHUB_STEP_SUMMARY": str(summary)})
    done = steps["Run the public tests"]
    assert done.returncode == 1
    obeyed = re.sub(r"(?s)::stop-commands::(\w+)\n.*\n::\1::\n", "", done.stdout)
    (annotation,) = obeyed.splitlines()
    assert annotation.startswith("::error file=sums/answers.py,line=3,title=total%3A 0 / 3.5::")
    assert "100%25" in annotation
    shown = summary.read_text("utf-8")
    assert "| `total` | 0 / 3.5 |" in shown
    assert re.search(r"(?s)````text\n.*<b>100%.*\n````\n", shown)


@pytest.mark.parametrize(("answers", "failures"), [(UNRULY, 1), (SOLUTION, 0)])
def test_gitlab_gets_a_junit_report(tmp_path, runner, answers, failures):
    folder = checkout(tmp_path, answers)
    (job,) = yaml.safe_load((folder / ".gitlab-ci.yml").read_text()).values()
    assert shell("\n".join(job["script"]), folder, runner).returncode == failures
    assert job["artifacts"]["when"] == "always"
    (case,) = ElementTree.parse(folder / job["artifacts"]["reports"]["junit"]).iter("testcase")
    assert case.attrib == {"classname": "sums", "name": "total", "file": "sums/answers.py"}
    assert ["ZeroDivisionError" in failure.text for failure in case] == [True] * failures


def test_classroom50_scores_in_whole_numbers_with_its_own_copy_of_the_tests(tmp_path):
    folder = checkout(tmp_path, "def total(numbers): return sum(numbers) if numbers else None")
    bundle = tmp_path / "bundle"
    shutil.copytree(folder / "_arad", bundle / "_arad")
    shutil.copy(folder / "_arad" / "classroom50" / "autograder.py", bundle)
    (folder / "_arad" / "kit" / "ci.py").write_text("raise SystemExit('edited')")
    given = {"CLASSROOM": "ai", "ASSIGNMENT": "sums", "SUBMISSION_TAG": "submit/1"}
    done = python(folder, bundle / "autograder.py", COMMIT_URL="c", RELEASE_URL="r", **given)
    assert done.returncode == 0, done.stdout
    assert json.loads((folder / "result.json").read_text(), parse_float=str) == {
        "schema": "classroom50/result/v1",
        "classroom": "ai",
        "assignment": "sums",
        "submission": "submit/1",
        "commit": "c",
        "release": "r",
        "review": "c",
        "datetime": "2027-02-01T10:00:00Z",
        "score": 5,
        "max-score": 7,
        "tests": [{"test-name": "total", "passed": False, "score": 5, "max-score": 7}],
    }
    assert "The sum of nothing is 0." in (folder / "release-body.md").read_text("utf-8")


def test_annotations_past_ten_take_another_kind_so_that_github_keeps_them():
    failed = [LineResult("right", "Right", 0, 1, "failed")]
    results = [QuestionResult(f"q{number}", "", 1, failed) for number in range(12)]
    lines = reports.annotations(results, {result.name: ("a,b.py", 1) for result in results})
    assert [line.split(",")[0] for line in lines] == [
        *["::error file=a%2Cb.py"] * 10,
        *["::warning file=a%2Cb.py"] * 2,
    ]


def test_classroom50_finds_a_notebook_in_the_students_checkout(tmp_path):
    kit = notebook_kit_files(read_assignment(write_assignment(tmp_path)), solved=True)
    write_kit(kit, tmp_path / "checkout")
    shutil.copytree(tmp_path / "checkout/_arad", tmp_path / "bundle/_arad")
    script = shutil.copy(tmp_path / "checkout/_arad/classroom50/autograder.py", tmp_path / "bundle")
    done = python(tmp_path / "checkout", script, **dict.fromkeys(CLASSROOM50_VARIABLES, "x"))
    assert done.returncode == 0, done.stdout
    result = json.loads((tmp_path / "checkout/result.json").read_text())
    assert result["score"] == result["max-score"] == 7
