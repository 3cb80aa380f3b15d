"""The shapes that one submission comes in."""

import shutil
import zipfile

import pytest

from autograder.course.lookup import find_assignment
from autograder.course.package import given_sources, student_sources
from autograder.intake.files import MAX_FILE_BYTES

pytestmark = pytest.mark.xdist_group("search")

SEARCH = find_assignment("search")
SOLVED = student_sources(SEARCH, solved=True)
STUBS = student_sources(SEARCH)
HEURISTICS = SOLVED["heuristics.py"]
HEURISTICS_POINTS = 18


@pytest.fixture
def grade(grader, tmp_path):
    def grade_files(files, zipped=False):
        folder = tmp_path / "work"
        folder.mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        path = folder
        if zipped:
            shutil.make_archive(str(folder), "zip", folder)
            path = folder.with_suffix(".zip")
        return grader("search").grade("someone", path)

    return grade_files


@pytest.mark.parametrize(
    "files",
    [
        {"heuristics.py": HEURISTICS},
        {"week 3/kit/search/heuristics.py": HEURISTICS},
        {"Heuristics (1).PY": HEURISTICS},
        {"my_answers.py": HEURISTICS},
        {"heuristics.py": HEURISTICS, "search/heuristics.py": STUBS["heuristics.py"]},
        {
            "heuristics.py": HEURISTICS,
            "__MACOSX/._heuristics.py": b"\0\5",
            ".venv/heuristics.py": "",
        },
        {"heuristics.py": b"\xef\xbb\xbf" + HEURISTICS.replace("\n", "\r\n").encode()},
        {"heuristics.py": "# Brașov, café\n".encode("cp1250", "replace") + HEURISTICS.encode()},
        {"heuristics.py": HEURISTICS.replace("from .", "from search.")},
        {"heuristics.py": HEURISTICS.replace("from .", "from ")},
        {
            "search/heuristics.py": HEURISTICS.replace("from math import", "from .tools import"),
            "search/tools.py": "from math import isqrt",
        },
    ],
    ids=lambda files: "+".join(files),
)
@pytest.mark.parametrize("zipped", [False, True])
def test_the_same_work_gets_the_same_marks(grade, files, zipped):
    assert grade(files, zipped).score == HEURISTICS_POINTS


def test_all_the_answers_may_be_in_one_file(grade):
    assert grade({"search.py": "\n".join(SOLVED.values())}).score == 100


def test_edits_to_given_code_and_to_tests_change_nothing(grade):
    problem = given_sources(SEARCH)["problem.py"].replace("return 1", "return 5")
    boxes = SOLVED["glass_boxes.py"].partition("    def action_cost")[0]
    result = grade({"problem.py": problem, "glass_boxes.py": boxes, "conftest.py": "exit()"})
    assert result.score == 5
    assert "problem.py is given code, so its original was used." in result.notes


def test_two_different_answers_are_not_guessed_between(grade):
    result = grade({"a/heuristics.py": HEURISTICS, "b/heuristics.py": HEURISTICS + "# again"})
    assert (result.status, result.score) == ("refused", None)
    assert "a/heuristics.py or b/heuristics.py" in result.reason


def test_a_link_to_the_reference_is_refused(grade, tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "heuristics.py").symlink_to(SEARCH.reference_folder / "heuristics.py")
    assert grade({}).status == "refused"


def test_the_size_limit_holds_from_both_sides(grade):
    full = HEURISTICS.encode().ljust(MAX_FILE_BYTES, b"#")
    assert grade({"heuristics.py": full}).score == HEURISTICS_POINTS
    assert "larger than" in grade({"heuristics.py": full + b"#"}, zipped=True).reason


def test_a_damaged_or_escaping_zip_is_refused(grade, tmp_path):
    assert grade({"work.zip": b"not a zip"}).status == "refused"
    with zipfile.ZipFile(tmp_path / "escape.zip", "w") as archive:
        archive.writestr("../heuristics.py", HEURISTICS)
    assert "outside" in grade({"work.zip": (tmp_path / "escape.zip").read_bytes()}).reason


def test_the_latest_copy_counts_and_the_student_is_told(grade):
    old = HEURISTICS.replace("return", "return 1 +")
    result = grade({"heuristics-2.py": old, "heuristics-10.py": HEURISTICS})
    assert result.score == HEURISTICS_POINTS
    assert "heuristics-2.py was not graded, since heuristics-10.py was." in result.notes


def test_a_renamed_helper_is_still_imported(grade):
    files = {
        "heuristics-1.py": HEURISTICS.replace("from math import", "from .tools import"),
        "tools-1.py": "from math import isqrt",
        "answers.txt": "def manhattan_distance(): ...",
    }
    assert grade(files).score == HEURISTICS_POINTS
