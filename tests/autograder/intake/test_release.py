import json
import os
import subprocess
import sys
from pathlib import PurePosixPath

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.common.errors import UsageError
from autograder.course.lookup import bundled_names, find_assignment
from autograder.release import notebook_layout as document
from autograder.release.build import write_kit
from autograder.release.notebook import notebook_kit_files
from tests.autograder.intake.notebooks import cell_named, code

EVERY = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in bundled_names()]


def run(notebook, folder):
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": str(folder)}}).execute()
    return notebook


def shown(cell, kind="text/plain"):
    return "".join(out.get("data", {}).get(kind) or out.get("text", "") for out in cell.outputs)


@pytest.mark.parametrize("name", EVERY)
def test_stubs_earn_nothing_and_the_solution_everything(name, grader):
    assignment = find_assignment(name)
    for solved in (False, True):
        text = document.dumps(document.notebook_document(assignment, solved=solved))
        nbformat.validate(json.loads(text))
        assert "| file |" not in text
        ids = [cell["id"] for cell in json.loads(text)["cells"]]
        result = grader(name).grade("x", {PurePosixPath("n.ipynb"): text})
        marks = {question.name: question for question in result.questions}
        for rubric in assignment.rubrics:
            assert ids[ids.index(f"answer-{rubric.name}") + 1] == f"check-{rubric.name}"
            assert marks[rubric.name].score == marks[rubric.name].max_score * solved


@pytest.mark.slow
@pytest.mark.parametrize("name", EVERY)
def test_the_solution_passes_its_checks_in_a_real_kernel(name, tmp_path):
    write_kit(notebook_kit_files(find_assignment(name), solved=True), tmp_path)
    notebook = nbformat.read(tmp_path / f"{name}.ipynb", 4)
    checks = [cell for cell in run(notebook, tmp_path).cells if cell.id.startswith("check-")]
    assert all(shown(cell).startswith(("ok ", "Only grading")) for cell in checks)
    saved = shown(cell_named(notebook, "saved"))
    assert "Total:" in saved and "FAIL" not in saved


@pytest.mark.xdist_group("search")
def test_a_student_at_work(tmp_path):
    search = find_assignment("search")
    write_kit(notebook_kit_files(search), tmp_path)
    notebook = nbformat.read(tmp_path / "search.ipynb", 4)
    solved = document.notebook_document(search, solved=True)
    answer = cell_named(solved, "answer-breadth_first_search")["source"]
    check = 'check("breadth_first_search")'
    steps = {
        "early": check,
        "loop": "def breadth_first_search(problem):\n    while True: pass",
        "looped": check,
        "wrong": "def breadth_first_search(problem):\n    print('<b>hi')\n    return ['nowhere']",
        "drawn": check,
        "right": answer,
        "passed": check,
    }
    added = [nbformat.from_dict(code(text) | {"id": name}) for name, text in steps.items()]
    notebook.cells = [cell_named(notebook, "opening"), *added]
    run(notebook, tmp_path)
    assert "Run the cell that defines" in shown(cell_named(notebook, "early"))
    assert "cell In [3], line 2, in breadth_first_search" in shown(cell_named(notebook, "looped"))
    html = shown(cell_named(notebook, "drawn"), "text/html")
    assert "<svg" in html and "&lt;b&gt;hi" in html
    assert shown(cell_named(notebook, "passed")).startswith("ok ")

    nbformat.write(notebook, tmp_path / "search.ipynb")
    for command, said in [("pytest -k breadth", "1 passed"), ("search.watch map bfs", "Fagaras")]:
        arguments = [sys.executable, "-m", *command.split()]
        done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, said in done.stdout) == (0, True), done.stdout + done.stderr


@pytest.mark.xdist_group("search")
def test_a_solution_in_a_cell_stops_the_release(monkeypatch):
    answers = document._answers
    monkeypatch.setattr(document, "_answers", lambda *first: answers(*first[:2], True))
    with pytest.raises(UsageError, match=r"search\.ipynb.* holds the solution's"):
        notebook_kit_files(find_assignment("search"))


@pytest.mark.xdist_group("search")
def test_an_instructors_own_assignment_needs_no_jupyter(arad, tmp_path):
    missing = tmp_path / "missing"
    missing.mkdir()
    for name in ("nbgrader", "nbformat", "IPython"):
        (missing / f"{name}.py").write_text("raise ImportError")
    options = {"cwd": tmp_path / "course", "env": os.environ | {"PYTHONPATH": str(missing)}}
    arad("init", tmp_path / "course")
    arad("new", "nim", **options)
    arad("release", "nim", "--notebook", "--solution", "--out", tmp_path / "kit", **options)
    said = arad("check", "nim", tmp_path / "kit/nim.ipynb", **options).stdout
    assert "ok   best_move" in said
