"""A sheet is marked against the problem that its student saw, or else it is held."""

import re
import shutil
from dataclasses import replace
from pathlib import PurePosixPath

import pytest

from autograder.course.assignment import Written
from autograder.course.lookup import find_assignment
from autograder.grading.unread import UNKNOWN_PROBLEM
from autograder.grading.written import WrittenQuestions
from autograder.release.written import written_files

QUESTION = Written("tree", "minimax", 5, None, "autumn", "easy")


def assignment(**changes):
    return replace(find_assignment("search"), written=(replace(QUESTION, **changes),))


def marked(sheet, written):
    (result,), _ = written.mark({PurePosixPath("answers.txt"): sheet})
    return result.score, result.doubts


def after_the_kind_changed():
    written = WrittenQuestions(assignment())
    (written.problems[QUESTION],) = WrittenQuestions(assignment(seed="other")).problems.values()
    return written


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    """A released sheet with one answer left blank."""
    monkeypatch.setenv("ARAD_HOME", str(tmp_path))
    text = written_files(assignment())["answers.txt"]
    for cell in WrittenQuestions(assignment()).problems[QUESTION].fields[1:]:
        text = text.replace(f"tree.{cell.id}:", f"tree.{cell.id}: {cell.show(cell.key)}")
    return text


@pytest.mark.parametrize("deleted", ["", "#.*"])
def test_the_released_problem_is_marked_after_its_kind_changes(sheet, deleted):
    sheet = re.sub(deleted, "", sheet)
    score, doubts = marked(sheet, WrittenQuestions(assignment()))
    assert 0 < score < 5 and not doubts
    assert marked(sheet, after_the_kind_changed()) == (score, [])


def test_without_the_released_folder_only_an_unchanged_problem_is_marked(sheet, tmp_path):
    shutil.rmtree(tmp_path / "released")
    assert not marked(sheet, WrittenQuestions(assignment()))[1]
    assert marked(sheet, after_the_kind_changed()) == (0, [UNKNOWN_PROBLEM])


def test_a_sheet_for_last_terms_seed_is_held(sheet):
    assert marked(sheet, WrittenQuestions(assignment(seed="spring"))) == (0, [UNKNOWN_PROBLEM])


def test_a_blank_sheet_is_not_held(sheet):
    blank = written_files(assignment())["answers.txt"]
    assert marked(blank, WrittenQuestions(assignment(seed="spring"))) == (0, [])
