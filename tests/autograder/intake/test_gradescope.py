"""Gradescope's export of submissions. The people are invented."""

from datetime import UTC, datetime

import pytest

from autograder.common.errors import UsageError
from autograder.intake.download import read_intake
from tests.autograder.intake.helpers import CANVAS, SEARCH, download, sheet

METADATA = """\
---
submission_11:
  :submitters:
  - :name: Jane Doe
    :sid: '0077'
    :email: jdoe@example.edu
  :created_at: &1 2027-02-04 04:59:07.938335000 Z
  :results:
    output: |-
      submission_99:
        :created_at: 2000-01-01 00:00:00 Z
    tests: [{name: a}]
  :history:
  - :submitters: []
    :created_at: 2027-02-09 01:00:00.000000000 Z
submission_12:
  :submitters:
  - :name: José Núñez
    :sid:
    :email: jn@example.edu
  - :name: 'No'
    :sid: 79
  :created_at: *1
"""


def take_in(folder, metadata=METADATA, roster=None, numbers=(11, 12), unzipped=False):
    files = {f"submission_{number}/heuristics.py": f"# {number}" for number in numbers}
    files["submission_metadata.yml"] = metadata
    path = download(folder, {f"assignment_5_export/{k}": v for k, v in files.items()}, unzipped)
    return read_intake(SEARCH, path, roster and sheet(folder, roster))


@pytest.mark.parametrize("unzipped", [False, True])
def test_each_submitter_gets_the_active_submission_and_its_time(tmp_path, unzipped):
    intake = take_in(tmp_path, unzipped=unzipped)
    assert intake.platform == "Gradescope"
    assert [(e.student, e.name, e.team, *e.read().values()) for e in intake.entries] == [
        ("0077", "Jane Doe", "", "# 11"),
        ("jn@example.edu", "José Núñez", "submission_12", "# 12"),
        ("79", "No", "submission_12", "# 12"),
    ]
    assert {e.submitted_at for e in intake.entries} == {datetime(2027, 2, 4, 4, 59, 7, 938335, UTC)}


@pytest.mark.parametrize(
    ("written", "hour"),
    [("2027-02-03 23:59:07.000000000 -05:00", 4), ("2027-02-03 23:59", None), ("", None)],
)
def test_a_time_counts_only_with_its_zone(tmp_path, written, hour):
    metadata = METADATA.replace("2027-02-04 04:59:07.938335000 Z", written)
    time = take_in(tmp_path, metadata).entries[0].submitted_at
    assert (time and time.astimezone(UTC).hour) == hour


def test_students_are_found_in_another_platforms_gradebook(tmp_path):
    intake = take_in(tmp_path, roster=CANVAS.replace("s77", "77"))
    assert {e.student: p and p.key for e, p in intake.enrolled if not e.missing} == {
        "0077": "4021",
        "jn@example.edu": "4022",
        "79": None,
    }


def test_an_id_and_a_name_that_point_to_different_rows_match_neither(tmp_path):
    intake = take_in(tmp_path, roster="ID,Name\n0077,Al Away\n5,Jane Doe\n")
    assert [e.unclaimed for e in intake.entries if e.name == "Jane Doe" and not e.missing] == [True]


def test_gradescopes_own_grades_say_who_was_on_time(tmp_path):
    roster = "Name,SID,Lateness (H:M:S)\nJane Doe,0077,00:00:00\nNo,79,10:00:20\nAl,80,\n"
    records = take_in(tmp_path, roster=roster).records
    assert [records[student].late for student in ("0077", "79", "80")] == [False, True, None]
    assert records["0077"].has_due_date


def test_nothing_vanishes_when_folders_and_metadata_disagree(tmp_path):
    problems = {e.student: e.problem for e in take_in(tmp_path, numbers=(12, 13)).entries}
    assert "lacks its folder" in problems["0077"]
    assert "no student's" in problems["submission_13"]


@pytest.mark.parametrize(
    "metadata", ["", "a: [", "- 1", "a: *b", "[" * 500, b"\xff\xff", "? [a]\n: b"]
)
def test_damaged_metadata_is_refused_by_name(tmp_path, metadata):
    with pytest.raises(UsageError, match=r"submission_metadata\.yml"):
        take_in(tmp_path, metadata)
