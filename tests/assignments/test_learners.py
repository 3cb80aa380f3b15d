"""Solutions in other styles, and a share of their slips. `bench_diagnoses` tries them all."""

import pytest

from autograder.course.lookup import bundled_names
from benchmarks.verdicts import FAULTS, NAMED, PASSED, learners, verdict_on

pytestmark = pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in bundled_names()]
)


def verdicts(answers, grader):
    return {answer.name: verdict_on(answer, grader)[0] for answer in answers}


def test_every_right_style_earns_full_marks(grader, name):
    found = verdicts((each for each in learners(name) if not each.mistakes), grader(name))
    assert found == dict.fromkeys(found, PASSED) != {}


def test_slips_lose_marks_and_most_are_named_and_none_is_misnamed(grader, name):
    found = verdicts([each for each in learners(name) if each.mistakes][::4], grader(name))
    assert {answer: verdict for answer, verdict in found.items() if verdict in FAULTS} == {}
    assert list(found.values()).count(NAMED) >= 0.6 * len(found) > 0
