"""Work that could not be read or run is graded after all, or held. It is never a plain zero."""

import sys
from dataclasses import replace
from pathlib import PurePosixPath

import pytest

from autograder.course.assignment import Written
from autograder.course.lookup import find_assignment
from autograder.course.package import student_sources
from autograder.grading.digests import submission_digest
from autograder.grading.written import WrittenQuestions
from autograder.intake.files import UNREAD, read_files
from autograder.intake.platforms.downloads import read_download
from autograder.release.build import kit_files
from autograder.release.notebook import notebook_kit_files
from autograder.release.written import written_files
from tests.autograder.intake.helpers import download
from tests.autograder.intake.notebooks import text_of

pytestmark = pytest.mark.xdist_group("search")

SEARCH = find_assignment("search")
STUB = student_sources(SEARCH)["heuristics.py"]
HEAD, BODY = "def misplaced_tiles(s, g):\n", "    return sum(0 != a != b for a, b in zip(s, g))\n"
TILES = HEAD + BODY
OTHER = "def manhattan_distance(s, g):\n    return 1\n"


@pytest.fixture
def grade(grader, tmp_path):
    def graded(contents, questions=("misplaced_tiles",)):
        warm = grader("search")
        others = {question.name for question in warm.suite.questions} - set(questions)
        return warm.grade("x", download(tmp_path, contents), others)

    return graded


def doubts(result):
    return " ".join(doubt.reason for question in result.questions for doubt in question.doubts)


@pytest.mark.parametrize(
    "files",
    [
        {"heuristics.py.txt": TILES, "heuristics.py": STUB},
        {"search.ipynb (1).json": text_of([TILES])},
        {"heuristics.py": "from tools import *", "tools.py.txt": TILES},
        {"heuristics.py": TILES, "report.pdf": "%PDF"},
    ],
    ids="+".join,
)
def test_work_that_can_be_read_is_graded(grade, files):
    result = grade(files)
    assert (result.score, doubts(result)) == (4, "")


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"heuristics.py": STUB, "work.rar": "Rar!"}, "work.rar"),
        ({"answers.txt": "", "code.docx": "PK"}, "code.docx"),
        ({"heuristics.py": HEAD + "    pass", "IMG_1.HEIC": "x"}, "IMG_1.HEIC"),
        ({"heuristics.py": OTHER, "heuristics.txt": TILES}, "heuristics.txt"),
        ({"heuristics.py": OTHER, "part2.py": TILES}, "part2.py"),
        ({"heuristics.py": STUB, "puzzle.py": TILES}, "puzzle.py"),
        ({"heuristics.py": OTHER, "search.ipynb": "{"}, "search.ipynb"),
        ({"search.ipynb": text_of([OTHER]), "more.ipynb": text_of([TILES])}, "more.ipynb"),
        ({"heuristics.py": r"{\rtf1 " + TILES, "answers.txt": ""}, "heuristics.py"),
        ({"link.txt": "It is on my drive."}, "link.txt"),
    ],
)
def test_an_unanswered_question_is_held_if_another_file_could_answer_it(grade, files, named):
    assert named in doubts(grade(files))


def test_a_wrong_answer_or_a_harmless_file_raises_no_doubt(grade):
    assert not doubts(grade({"heuristics.py": HEAD + "    return 0", "report.pdf": "%PDF"}))
    harmless = {"notes.txt": "Ran out of time.", "pyproject.toml": "x", "old/heuristics.py": STUB}
    assert not doubts(grade({"search/heuristics.py": STUB} | harmless))


@pytest.mark.parametrize("kit", [kit_files, notebook_kit_files])
def test_an_untouched_kit_raises_no_doubt(grader, tmp_path, kit):
    assert not grader("search").matcher.match(read_files(download(tmp_path, kit(SEARCH)))).unread


def test_only_a_pdf_is_refused_by_name(grade):
    result = grade({"ann/report.pdf": "%PDF"})
    assert (result.status, result.questions) == ("refused", [])
    assert "ann/report.pdf" in result.reason


def test_a_file_that_was_not_handed_in_shows_no_traceback_from_its_stub(grade):
    shown = grade({"answers.txt": ""}).questions[0].lines[0].counterexample
    assert (shown.message, shown.traceback) == ("heuristics.py was not handed in.", [])


def test_stored_results_notice_a_new_unread_file(tmp_path):
    folder = download(tmp_path, {"heuristics.py": STUB}, unzipped=True)
    before = submission_digest(read_files(folder))
    (folder / "work.7z").write_text("7z")
    assert submission_digest(read_files(folder)) != before


def test_a_file_beside_a_students_entry_in_a_class_is_listed_as_unread(tmp_path):
    _, (entry,), _ = read_download(download(tmp_path, {"ann.py.txt": "x", "ann.pdf": "x"}))
    assert (entry.student, entry.read()[PurePosixPath("ann.pdf")]) == ("ann", UNREAD)


def test_written_answers_are_read_from_any_text_file_or_else_held():
    question = Written("puzzle", "puzzle-heuristics", 4, None, "1", None)
    written = WrittenQuestions(replace(SEARCH, written=(question,)))
    blank = written_files(replace(SEARCH, written=(question,)))["answers.txt"]
    fields = written.problems[question].fields
    filled = "".join(f"puzzle.{field.id}: 999\n" for field in fields)

    def marked(files):
        return written.mark({PurePosixPath(name): text for name, text in files.items()})[0][0]

    assert marked({"answers.txt": blank, "dee.txt": filled}) == marked({"answers.txt": filled})
    assert not marked({"answers.txt": filled, "scan.pdf": UNREAD}).doubts
    assert not marked({"answers.txt": blank, "heuristics.py": TILES}).doubts
    for name, text in {"answers.rtf": UNREAD, "mine.txt": "4 and 6", "a.py": f"# {filled}"}.items():
        assert name in marked({"answers.txt": blank, name: text}).doubts[0].reason


NEWER = {
    "nested quotes": (12, HEAD + '    print(f"{", ".join("ab")}")\n' + BODY),
    "lines in an f-string": (12, HEAD + '    print(f"{\n1\n}")\n' + BODY),
    "type statement": (12, "type Tiles = tuple\n" + HEAD + "    Tiles\n" + BODY),
    "generic helper": (12, "def same[T](x: T): return x\n" + HEAD + "    same(1)\n" + BODY),
    "type default": (13, TILES.replace("(s, g):", "[T = int](s, g):")),
    "except": (14, HEAD + "    try: pass\n    except KeyError, OSError: pass\n" + BODY),
    "t-string": (14, HEAD + '    t"{s}"\n' + BODY),
    "beside a real error": (12, "def f(): 1 +\n" + TILES.replace("(s, g):", "[T](s, g):")),
    "imported name": (12, "from itertools import batched\n" + HEAD + "    batched\n" + BODY),
    "star import": (12, "from itertools import *\n" + HEAD + "    batched\n" + BODY),
    "attribute": (13, "import copy\n" + HEAD + "    copy.replace\n" + BODY),
    "method": (12, HEAD + "    len(s).is_integer()\n" + BODY),
    "module": (14, HEAD + "    import string.templatelib\n" + BODY),
}


@pytest.mark.parametrize(("version", "source"), NEWER.values(), ids=NEWER)
def test_code_for_a_newer_python_is_graded(grade, version, source):
    result = grade({"heuristics.py": source})
    assert (result.score, doubts(result)) == (4, "")


@pytest.fixture
def without_webassembly(grader, monkeypatch):
    monkeypatch.setitem(vars(grader("search")), "newer", None)


@pytest.mark.usefixtures("without_webassembly")
@pytest.mark.parametrize(("version", "source"), NEWER.values(), ids=NEWER)
def test_with_no_newer_python_it_is_held_with_the_version(grade, version, source):
    result = grade({"heuristics.py": source})
    if sys.version_info >= (3, version):
        assert (result.score, doubts(result)) == (4, "")
    else:
        assert f"needs Python 3.{version}" in doubts(result)
        assert not result.questions[0].mistake


def test_a_notebook_for_a_newer_python_is_graded(grade):
    result = grade({"search.ipynb": text_of(["x = 1", NEWER["t-string"][1]])})
    assert (result.score, doubts(result)) == (4, "")


@pytest.mark.usefixtures("without_webassembly")
def test_a_notebook_for_a_newer_python_names_its_cell(grade):
    result = grade({"search.ipynb": text_of(["x = 1", NEWER["t-string"][1]])})
    assert result.score == 4 or "cell 2, line 2 needs Python 3.14" in doubts(result)
    assert "syntax error" not in " ".join(result.notes)


@pytest.mark.parametrize(
    "source",
    [
        HEAD + "    return 1 +\n",
        HEAD + '    t"{s}"\n    return 1 +\n',
        "type Tiles = tuple\n" + HEAD + "    return 1 +\n",
        "type Tiles = tuple\n" + STUB,
        "import itertools\n" + HEAD + "    itertools.batch\n",
        HEAD + "    import numpy\n",
        HEAD + "    return " + "(" * 100_000,
    ],
    ids=range(7),
)
def test_a_students_own_error_stays_theirs(grade, source):
    result = grade({"heuristics.py": source})
    assert (result.score, doubts(result)) == (0, "")
