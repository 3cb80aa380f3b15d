import json
import random
from pathlib import PurePosixPath

import pytest

from autograder.course.lookup import BUNDLED, find_assignment
from autograder.course.package import student_sources
from autograder.intake.files import read_files
from autograder.release.notebook import notebook_kit_files
from autograder.release.notebook_layout import dumps, notebook_document
from tests.autograder.intake.notebooks import cells_of, code, text_of

pytestmark = pytest.mark.xdist_group("search")

TILES = (
    "def misplaced_tiles(state, goal):\n    return sum(0 != a != b for a, b in zip(state, goal))"
)


@pytest.fixture
def grade(grader):
    def graded(files, only=None):
        warm = grader("search")
        skip = [
            question.name for question in warm.suite.questions if only and question.name != only
        ]
        return warm.grade("x", {PurePosixPath(name): text for name, text in files.items()}, skip)

    return graded


@pytest.fixture
def tiles(grade):
    return lambda files: grade(files, "misplaced_tiles")


def cells(solved):
    return notebook_document(find_assignment("search"), solved=solved)["cells"]


def test_every_kind_of_damage_at_once_costs_nothing(grade):
    damaged = [{"cell_type": c["cell_type"], "source": c["source"]} for c in cells(True)]
    answers = [cell for cell in damaged if "def " in cell["source"]]
    answers[0]["cell_type"], answers[1]["cell_type"] = "markdown", "raw"
    answers[2]["source"] = "%%time\n!ls\n%matplotlib inline\n" + answers[2]["source"]
    noise = {"output_type": "stream", "name": "stderr", "text": "warning\n" * 500_000}
    answers[3]["outputs"] = [noise]
    damaged = [cell for cell in damaged if "import check" not in cell["source"]]
    damaged += answers[4:7] + [c for c in cells(False) if c["id"].startswith("answer")]
    damaged += map(code, ["while True: pass", "import numpy", "input()", "!rm x", "def (", "1/0"])
    damaged += [code(cell["source"]) for cell in cells(False) if cell["id"].startswith("text")]
    random.Random(1).shuffle(damaged)
    result = grade({"search (1).ipynb": text_of(damaged)})
    assert (result.score, result.notes) == (100, [])


@pytest.mark.parametrize(
    "sample", ["03", *(pytest.param(n, marks=pytest.mark.slow) for n in ("11", "23"))]
)
def test_marks_and_mistakes_are_those_of_the_same_code_in_a_package(grade, sample):
    files = {str(p): text for p, text in read_files(BUNDLED / "search/samples" / sample).items()}
    notebook = text_of([cell for text in files.values() for cell in cells_of(text, "search")])
    marks = [
        [(q.name, q.score, q.mistake) for q in grade(handed_in).questions]
        for handed_in in (files, {"search.ipynb": notebook})
    ]
    assert marks[0] and marks[0] == marks[1]


def test_a_traceback_names_the_cell_and_its_line(tiles):
    helper = "%time x = 1\n\ndef ratio():\n    return 1 / 0"
    answer = "def misplaced_tiles(state, goal):\n    return ratio()"
    result = tiles({"search-1.ipynb": text_of(["# first", answer, helper])})
    frames = result.questions[0].lines[0].counterexample.traceback
    assert [(frame.file, frame.line, frame.source) for frame in frames] == [
        ("search-1.ipynb, cell 2", 2, "return ratio()"),
        ("search-1.ipynb, cell 3", 4, "return 1 / 0"),
    ]


def test_a_syntax_error_names_the_cell(tiles):
    result = tiles({"search.ipynb": text_of(["x = 1", "\n" + TILES + " +"])})
    assert result.questions[0].mistake.slug == "syntax-error"
    assert result.notes[0].startswith("search.ipynb, cell 2, line 2:")


def test_a_misspelt_answer_is_pointed_out(tiles):
    stub = "def astar_search(): pass"
    result = tiles({"search.ipynb": text_of([stub, TILES.replace("tiles", "tile")])})
    assert "in search.ipynb" in result.questions[0].lines[0].counterexample.message
    assert "Is `misplaced_tile` meant to be it?" in result.notes[0]


def test_a_notebook_runs_in_the_sandbox(tiles, tmp_path):
    target = tmp_path / "written"
    answer = f"def misplaced_tiles(state, goal):\n    open({str(target)!r}, 'w')"
    assert tiles({"search.ipynb": text_of([answer])}).score == 0
    assert not target.exists()


def test_a_notebook_beside_either_untouched_kit(tiles):
    search = find_assignment("search")
    stubs = {f"search/{name}": text for name, text in student_sources(search).items()}
    for kit in (stubs, notebook_kit_files(search)):
        result = tiles(kit | {"search-1.ipynb": text_of([TILES])})
        assert (result.score, result.notes) == (4, [])


@pytest.mark.parametrize("notebook", [text_of(["x = 1"]), "cut short", None])
def test_files_are_graded_when_the_notebook_answers_nothing(tiles, notebook):
    notebook = notebook or dumps({"cells": cells(False)})
    assert tiles({"heuristics.py": TILES, "search.ipynb": notebook}).score == 4


def test_the_latest_copy_is_graded(tiles):
    old = text_of(["def misplaced_tiles(state, goal): return 0"])
    result = tiles({"search.ipynb": old, "search (2).ipynb": text_of([TILES])})
    assert result.score == 4
    assert result.notes == ["search.ipynb was not graded, since search (2).ipynb was."]


@pytest.mark.parametrize(("copies", "score"), [(20, 4), (21, None)])
def test_a_submission_may_hold_twenty_notebooks(tiles, copies, score):
    result = tiles({f"search ({n}).ipynb": text_of([TILES]) for n in range(copies)})
    assert result.score == score
    assert score or "more than 20 notebooks" in result.reason


def test_helpers_may_come_from_the_package_a_file_or_a_cell_that_writes_one(tiles):
    uses = ["from search import ROMANIA", "import mine", "from made import one"]
    answer = "def misplaced_tiles(s, g): return ROMANIA and mine.misplaced(s, g) * one"
    files = {"mine.py": TILES.replace("_tiles", "")}
    files["search.ipynb"] = text_of(["%%writefile made.py\none = 1", *uses, answer])
    assert tiles(files).score == 4


def test_a_notebook_cut_short_is_refused_and_not_given_zero(tiles):
    result = tiles({"search.ipynb": text_of([TILES])[:-30]})
    assert (result.status, result.score) == ("refused", None)
    assert "search.ipynb is not a notebook, or is cut short" in result.reason


def test_a_class_of_notebooks_is_graded_past_a_broken_one(arad, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ann.ipynb").write_bytes(text_of([TILES]).encode("utf-8-sig"))
    (tmp_path / "class/bob.ipynb").write_bytes(b"\xff{")
    arad("grade", "search", tmp_path / "class", "--out", tmp_path / "out")
    ann, bob = (json.loads(p.read_text()) for p in sorted(tmp_path.glob("out/*/*/result.json")))
    assert (ann["score"], bob["status"]) == (4, "refused")
