"""From a download to the files that go back."""

import json
import zipfile

import pytest

from autograder.course.package import student_sources
from tests.autograder.course.helpers import run
from tests.autograder.intake import helpers
from tests.autograder.intake.helpers import SEARCH, download, rows, sheet, zipped

pytestmark = pytest.mark.xdist_group("search")

STUBS = student_sources(SEARCH)
SOLVED = student_sources(SEARCH, solved=True)["heuristics.py"]
KIT = {f"kit/search/{name}": text for name, text in (STUBS | {"heuristics.py": SOLVED}).items()}
POLICY = 'timezone = "UTC"\ndeadline = "2025-02-03 13:00"\n[late]\npercent = 50\n'
CLASSES = {
    "canvas": ("doejane_4021_7_", "nunezjose_LATE_4022_8_"),
    "moodle": ("Jane Doe_4021_assignsubmission_file/", "José Núñez_4022_assignsubmission_file/"),
    "blackboard": tuple(f"Search_{u}_attempt_2025-02-03-13-20-05_" for u in ("jdoe", "j_nunez")),
    "brightspace": (
        "4021-5 - Jane Doe - Feb 3, 2025 120 PM/",
        "4022-5 - José Núñez - Feb 3, 2025 120 PM/",
    ),
}


@pytest.fixture
def grade(tmp_path):
    def grade_download(platform, *options):
        jane, jose = CLASSES[platform]
        files = {f"{jane}kit.zip": zipped(KIT), f"{jose}kit.zip": zipped({"../x.py": ""})}
        out = tmp_path / "out"
        said = run(
            "grade", "search", download(tmp_path, files), "--out", out, "--jobs", 1, *options
        )
        return out, said

    return grade_download


def score(out, student):
    return json.loads((out / "students" / student / "result.json").read_text("utf-8"))["score"]


@pytest.mark.parametrize("platform", CLASSES)
def test_marks_go_back_in_the_platforms_own_file(grade, tmp_path, platform):
    out, _ = grade(platform, "--roster", sheet(tmp_path, getattr(helpers, platform.upper())))
    jane = "jdoe" if platform == "blackboard" else "4021"
    assert score(out, jane) > 0
    uploaded = rows(out / "upload" / f"{platform}.csv")
    assert len(uploaded) == 2 + (platform == "canvas")
    assert f"{score(out, jane) * 20 / SEARCH.points:g}" in uploaded[-1]
    header, *marks = rows(out / "grades.csv")
    assert sorted(row[header.index("status")] for row in marks) == ["graded", "missing", "refused"]
    similarity = out / "similarity"
    assert [path.relative_to(similarity).as_posix() for path in similarity.glob("sub*/*/*")] == [
        f"submissions/{jane}/heuristics.py"
    ]
    assert {path.name: path.read_text("utf-8") for path in similarity.glob("starter/*")} == STUBS


def test_moodle_without_a_worksheet_gets_no_unscaled_marks_but_each_students_own_feedback(grade):
    out, said = grade("moodle")
    assert "--roster" in said
    assert not (out / "upload/moodle.csv").exists()
    with zipfile.ZipFile(out / "upload/moodle-feedback.zip") as archive:
        jane, jose = (archive.read(f"{f}feedback.html").decode() for f in CLASSES["moodle"])
        assert len(archive.namelist()) == 2
    assert "points outside" in jose
    assert "Jane" not in jose
    assert "José" not in jane


def test_the_upload_holds_the_mark_after_a_late_penalty_and_is_never_left_stale(grade, tmp_path):
    policy = tmp_path / "out/staff/policy.toml"
    policy.parent.mkdir(parents=True)
    policy.write_text(POLICY)
    out, _ = grade("brightspace", "--roster", sheet(tmp_path, helpers.BRIGHTSPACE))
    record = json.loads((out / "students/4021/result.json").read_text("utf-8"))
    half = sum(question["score"] for question in record["questions"].values()) / 2
    assert float(rows(out / "upload/brightspace.csv")[1][2]) == half * 20 / SEARCH.points > 0
    grade("brightspace")
    assert not (out / "upload/brightspace.csv").exists()
