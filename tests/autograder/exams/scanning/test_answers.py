"""From ink to answers."""

from pathlib import Path

import numpy as np
import pytest

from autograder.exams.scanning.answers import read_box, usual_style
from autograder.exams.scanning.bundles import DISAGREE, Bundle, Printed
from autograder.exams.scanning.store import Page
from benchmarks.bench_misreads import measure
from benchmarks.simulated_scripts import copier, phone
from problem_bank.paper.layout import Layout, Spot


def spot(kind, value, place=0):
    return Spot("1a", kind, 1, 0, 0, 9, 9, value, place)


@pytest.mark.parametrize(
    ("signs", "digits", "text"),
    [
        ([], {1: "0", 0: "7"}, "7"),
        ([], {0: "7"}, "7"),
        (["-"], {1: "1", 0: "0", -1: "5"}, "-10.5"),
        ([], {-1: "0", -2: "5"}, "0.05"),
        (["-", "inf"], {}, "-inf"),
        ([], {1: "7"}, None),
        ([], {1: "7", -1: "5"}, None),
        ([], {-2: "5"}, None),
        ([], {0: "17"}, None),
        (["-"], {}, None),
        (["inf"], {0: "1"}, None),
    ],
)
def test_a_grid_is_read_only_if_it_holds_one_number(signs, digits, text):
    grid = [spot("sign", "-"), spot("sign", "inf")]
    grid += [spot("digit", digit, place) for place in (1, 0, -1, -2) for digit in "0123456789"]
    filled = [
        s for s in grid if s.value in (signs if s.kind == "sign" else digits.get(s.place, ""))
    ]
    reading = read_box([(s, "fill" if s in filled else None) for s in grid], "fill")
    assert (None if reading.doubt else reading.text) == text


@pytest.mark.parametrize(("kind", "other"), [("one", "B"), ("any", "none")])
def test_marks_that_contradict_each_other_go_to_a_person(kind, other):
    assert read_box([(spot(kind, "A"), "tick"), (spot(kind, other), "tick")], "tick").doubt


def test_a_cross_is_an_answer_only_from_a_student_who_usually_crosses():
    assert usual_style(["cross"] * 5 + ["faint"], "tick") == "cross"
    assert usual_style(["cross"] * 5 + ["tick"] * 3, "tick") == "tick"
    assert usual_style(["fill"], "tick") == "tick"
    assert read_box([(spot("any", "A"), "tick"), (spot("any", "B"), "cross")], "tick").doubt


def test_a_second_scan_settles_a_poor_one_but_never_hides_a_mark():
    layout = Layout("L", "", 9, 9, 1, False, (spot("one", "A"), spot("one", "B")))

    def read(*scans):
        pages = [Page(str(n), "", "L", 1, 0, inks) for n, inks in enumerate(scans)]
        return Bundle(Printed(layout), pages, {}).scanned("1a")

    assert read({0: "faint"}, {0: "tick"}).text == "A"
    assert read({0: "tick"}, {1: "tick"}).doubt == DISAGREE
    assert read({0: "faint"}, {}).doubt


@pytest.mark.parametrize(("options", "damage"), [((), copier), (("--form",), phone)])
def test_simulated_scripts_are_never_misread_and_mostly_need_no_person(printed, options, damage):
    Path("quiz.toml").write_text('seed = 1\nquestions = ["game-tree"]')
    printed(*options)
    counts = measure(Path("quiz"), damage, 3, np.random.default_rng(0))
    assert not (counts["plain MISREAD"] or counts["awkward MISREAD"] or counts["pages listed"])
    assert counts["plain right"] > 2 * counts["plain asked"]
    assert not counts["written taken as blank"]
