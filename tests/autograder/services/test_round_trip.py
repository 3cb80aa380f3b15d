"""The round trip, with nbgrader's own commands."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.api import Gradebook

from autograder.course.lookup import find_assignment
from autograder.release.notebook_layout import notebook_document
from autograder.services.nbgrader.source import add_to_course
from tests.autograder.intake.notebooks import cell_named, text_of

pytestmark = pytest.mark.xdist_group("search")

HOSTILE = "def misplaced_tiles(state, goal):\n    raise ValueError('<script>alert(1)</script>')"
SETTINGS = """\
c = get_config()
c.CourseDirectory.course_id = "ai"
c.Exchange.root = {exchange!r}
c.Exchange.cache = {cache!r}
c.LateSubmissionPlugin.penalty_method = "zero"
"""


def nbgrader(*arguments, cwd, status=0):
    command = [Path(sys.executable).with_name("nbgrader"), *arguments]
    own = {f"JUPYTER_{kind}_DIR": str(cwd.parent / "jupyter") for kind in ("CONFIG", "DATA")}
    own["PATH"] = os.pathsep.join([str(command[0].parent), *os.get_exec_path()])
    done = subprocess.run(command, cwd=cwd, env=os.environ | own, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stderr


def hand_in(course, student, name, text, time="2027-02-01 12:00:00 UTC"):
    folder = course / "submitted" / student / "search"
    folder.mkdir(parents=True)
    (folder / name).write_text(text)
    (folder / "timestamp.txt").write_text(time)
    (folder / "submission_secret.txt").write_text(student)


@pytest.mark.slow
def test_the_round_trip(arad, tmp_path):
    course, home, exchange = (tmp_path / name for name in ("course", "home", "exchange"))
    for folder in (course, home, exchange):
        folder.mkdir()
    for folder in (course, home):
        settings = SETTINGS.format(exchange=str(exchange), cache=str(tmp_path / "cache"))
        (folder / "nbgrader_config.py").write_text(settings)
    arad("nbgrader", "add", "search", course)
    nbgrader("generate_assignment", "search", cwd=course)
    nbgrader("release_assignment", "search", cwd=course)

    nbgrader("fetch_assignment", "search", cwd=home)
    notebook = nbformat.read(home / "search/search.ipynb", 4)
    answer = cell_named(notebook, "answer-breadth_first_search")
    assert answer.source.endswith('"""\n    # YOUR CODE HERE\n    raise NotImplementedError()')
    solved = notebook_document(find_assignment("search"), solved=True)
    answer.source = cell_named(solved, answer.id)["source"]
    NotebookClient(notebook, resources={"metadata": {"path": str(home / "search")}}).execute()
    check = cell_named(notebook, "check-breadth_first_search")
    assert check.outputs[0].data["text/plain"].startswith("ok ")
    nbformat.write(notebook, home / "search/search.ipynb")
    nbgrader("submit", "search", cwd=home)

    nbgrader("collect", "search", cwd=course)
    (me,) = (path.name for path in (course / "submitted").iterdir())
    hand_in(course, "renamed", "search (1).ipynb", text_of([answer.source, HOSTILE]))
    hand_in(course, "late", "search.ipynb", text_of([answer.source]), "2999-01-02 00:00:00 UTC")
    hand_in(course, "cut", "search.ipynb", "{")
    hand_in(course, "undated", "search.ipynb", text_of([answer.source]), "some day")
    hand_in(course, "scanned", "search.ipynb", text_of([answer.source]))
    (course / "submitted/scanned/search/rest.pdf").write_text("%PDF")
    database = f"sqlite:///{course}/gradebook.db"
    with Gradebook(database, "ai") as book:
        book.update_or_create_assignment("search", duedate="2999-01-01 00:00:00 UTC")
    graded = arad("nbgrader", "grade", "search", course)
    assert "Graded 4 of 6" in graded.stdout and "Warning" not in graded.stderr
    with Gradebook(database, "ai") as book:
        assert book.find_submission("search", "cut").needs_manual_grade
        assert book.find_submission("search", "undated").needs_manual_grade
        assert book.find_submission("search", "scanned").needs_manual_grade
        assert (
            "rest.pdf" in book.find_comment("astar_search", "search", "search", "scanned").comment
        )
        assert not book.find_submission("search", me).needs_manual_grade
        assert (
            "Not written yet" in book.find_comment("astar_search", "search", "search", me).comment
        )
        book.find_grade("astar_search", "search", "search", "renamed").manual_score = 3
        book.db.commit()
    arad("nbgrader", "grade", "search", cwd=course)

    nbgrader("export", cwd=course)
    with (course / "grades.csv").open() as file:
        rows = {row["student_id"]: row for row in csv.DictReader(file)}
    scores = {student: float(row["score"]) for student, row in rows.items()}
    assert scores == {me: 10, "renamed": 13, "late": 0}
    assert (rows["late"]["raw_score"], rows[me]["max_score"]) == ("10.0", "100.0")

    nbgrader("generate_feedback", "search", cwd=course)
    page = (course / "feedback/renamed/search/search.html").read_text()
    assert "search (1).ipynb, cell 2, line 2" in page
    assert "&lt;script&gt;alert" in page and "<script>alert" not in page
    nbgrader("release_feedback", "search", cwd=course)
    nbgrader("fetch_feedback", "search", cwd=home)
    (fetched,) = home.glob("search/feedback/*/search.html")
    assert "Breadth-first search: 10 / 10" in fetched.read_text()

    refusal = nbgrader("autograde", "search", "--force", "--student", me, cwd=course, status=1)
    assert "arad nbgrader grade" in refusal
    with Gradebook(database, "ai") as book:
        assert book.find_submission("search", me).score == 10


def test_adding_twice_changes_nothing_and_the_source_holds_no_answer(arad, tmp_path, grader):
    add_to_course(find_assignment("search"), tmp_path)
    config = (tmp_path / "nbgrader_config.py").read_text()
    add_to_course(find_assignment("search"), tmp_path)
    assert (tmp_path / "nbgrader_config.py").read_text() == config
    assert grader("search").grade("x", tmp_path / "source/search").score == 0
    assert "generate_assignment" in arad("nbgrader", "grade", "search", tmp_path, status=2).stderr
