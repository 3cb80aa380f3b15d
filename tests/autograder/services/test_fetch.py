"""Fetching a class from git repositories, by hand and through the private workflow."""

import csv
import json
import zipfile
from pathlib import Path

import pytest
import yaml

from autograder.common.errors import UsageError
from autograder.services import packaging as carried
from autograder.services.fetch import Deadline, fetch_class, record_path
from autograder.services.repository_list import Wanted, read_deadline, read_listing
from tests.autograder.course.helpers import run
from tests.autograder.release.small import SOLUTION, small_kit, write_assignment
from tests.autograder.services.services import commit, git, linted, offline_python, run_workflow

DEADLINE = "2027-02-03 23:59 -05:00"
IN_TIME, LATE = "2027-02-04T04:59:59Z", "2027-02-04T05:00:00Z"


def handed_in(out):
    return {path.stem: zipfile.ZipFile(path).read("a.py").decode() for path in out.glob("*.zip")}


def test_each_student_gets_the_right_commit_and_the_record_repeats_it(tmp_path):
    ann, bob, cy, di = (tmp_path / name for name in ("ann", "bob", "cy", "di"))
    commit(ann, {"a.py": "early", ".gitattributes": "a.py export-ignore"})
    commit(ann, {"a.py": "in time"}, IN_TIME)
    commit(ann, {"a.py": "late"}, LATE)
    pinned = commit(bob, {"a.py": "pinned"}, LATE)
    commit(bob, {"a.py": "after"}, LATE)
    commit(cy, {"a.py": "main"})
    git(cy, "switch", "-qc", "side")
    commit(cy, {"a.py": "merged late"}, IN_TIME)
    git(cy, "switch", "-q", "main")
    git(cy, "merge", "-q", "--no-ff", "-m", "Merge", "side", when=LATE)
    commit(di, {"a.py": "late"}, LATE)
    listing = [Wanted(path.name, str(path)) for path in (ann, cy, di)]
    listing += [Wanted("bob", str(bob), pinned[:9]), Wanted("ed", str(tmp_path / "gone"))]
    listing += [Wanted("flo", str(ann), "--all"), Wanted("gus", "")]

    out = tmp_path / "class"
    deadline = Deadline(read_deadline(DEADLINE), trusts_commit_dates=True)
    fetched = {each.wanted.student: each for each in fetch_class(listing, out, deadline)}
    assert handed_in(out) == {"ann": "in time", "bob": "pinned", "cy": "main"}
    assert (fetched["ann"].later_commits, fetched["bob"].commit) == ("1", pinned)
    assert "deadline" in fetched["di"].problem
    assert {path.stem for path in out.glob("*.not-fetched")} == {"di", "ed", "flo", "gus"}

    fetch_class(read_listing(record_path(out)), tmp_path / "again", None)
    assert handed_in(tmp_path / "again") == handed_in(out)
    with pytest.raises(UsageError, match="earlier fetch"):
        fetch_class(listing, out, None)


def test_off_github_a_commits_date_is_not_trusted_unasked(tmp_path):
    backdated, address = commit(tmp_path / "ann", {"a.py": "made late"}), str(tmp_path / "ann")
    listing = [Wanted("ann", address), Wanted("bob", address, backdated)]
    ann, bob = fetch_class(listing, tmp_path / "class", Deadline(read_deadline(DEADLINE)))
    assert (ann.commit, bob.commit) == ("", backdated)
    assert "--trust-commit-dates" in ann.problem


def test_the_private_workflow_is_clean():
    assert linted("actionlint", Path(carried.__file__).with_name("fixed") / "grade.yml") == ""


def test_the_private_workflow_grades_a_class(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert "arad init" in run("ci", "workflow", status=2)
    course, temp = tmp_path / "course", tmp_path / "temp"
    run("init", course)
    monkeypatch.chdir(course)
    write_assignment(course / "assignments")
    run("ci", "workflow")
    commit(small_kit(tmp_path / "ann", SOLUTION), {})
    commit(tmp_path / "ann", {"sums/answers.py": "spoilt"}, LATE)
    always_passes = "def test(): pass"
    commit(small_kit(tmp_path / "bob"), {"test_questions.py": always_passes, "conftest.py": ""})
    rows = [f"{name},{(tmp_path / name).as_uri()}" for name in ("ann", "bob", "gone")]
    commit(course, {"staff/sums/policy.toml": 'show_hidden = "never"'})
    commit(course, {"repositories/sums.csv": "\n".join(["student,repository", *rows])})
    git(tmp_path, "clone", "-q", course, "checkout")

    folder = tmp_path / "checkout"
    path = folder / ".github" / "workflows" / "grade.yml"
    runner = {"PATH": offline_python(tmp_path / "bin" / "python"), "RUNNER_TEMP": str(temp)}
    context = {
        "inputs.assignment": "sums",
        "inputs.deadline": DEADLINE,
        "inputs.trust_commit_dates": "true",
        "github.server_url": "https://example.org",
        "secrets.STUDENT_REPOSITORIES_TOKEN": "a token",
    }
    public = run_workflow(path, folder, runner, context | {"github.event.repository.private": ""})
    assert [step.returncode for step in public.values()] == [1]
    steps = run_workflow(
        path, folder, runner, context | {"github.event.repository.private": "true"}
    )
    assert [step.returncode for step in steps.values()] == [0, 0, 0, 0, 1], steps
    results = [json.loads(p.read_text()) for p in temp.glob("marks/students/*/result.json")]
    assert {r["student"]: r["score"] for r in results} == {"ann": 6.5, "bob": 0, "gone": None}
    with (temp / "class-commits.csv").open() as record:
        assert [row["later changes"] for row in csv.DictReader(record)] == ["1", "0", ""]
    assert all("public cases only" in r["notes"][0] for r in results if r["score"] is not None)
    (upload,) = [s for s in yaml.safe_load(path.read_text())["jobs"]["grade"]["steps"] if "if" in s]
    assert upload["with"]["include-hidden-files"] is True
    downloaded = (temp / "marks").rename(tmp_path / "downloaded")
    assert "give the recorded mark" in run("replay", downloaded, "ann")
