"""The answer form, and the layout by which a scan is read."""

import pytest

from problem_bank.generate import generate
from problem_bank.notation import exact
from problem_bank.paper import Booklet, Question, typeset_paper
from problem_bank.paper.booklet import labelled_fields
from problem_bank.paper.form import form_for, values_of
from problem_bank.parts import Number, Ticks
from problem_bank.problem import Problem
from problem_bank.registry import Bank


def booklet_of(problems, **options):
    return Booklet("Test", tuple(Question(p, p.points) for p in problems), code="X", **options)


@pytest.fixture(scope="module")
def problems():
    return [generate(kind, 1, "easy") for kind in Bank()]


def test_every_kind_can_be_answered_rightly_on_the_form(problems):
    for problem in problems:
        form = form_for(booklet_of([problem], form=True))
        for label, cell in labelled_fields(1, problem).items():
            places, answers = form[label].places, list(map(cell.parse, form[label].values))
            if isinstance(cell, Ticks):
                assert set(cell.key) <= {name for answer in answers for name in answer}
            elif not places:
                assert any(map(cell.is_right, answers)), (problem.kind, label)
            elif "inf" not in cell.key:
                filled = round(exact(cell.key), -min(places))
                assert cell.is_right(str(filled)) and abs(filled) < 10 ** (max(places) + 1)


def test_a_grid_does_not_show_whether_its_key_is_small_negative_or_infinite():
    def form(key):
        return form_for(booklet_of([Problem(("Q",), (Number("n", "N", key),), ())]))

    assert form(3) == form(-47) == form("inf")


@pytest.mark.parametrize("form", [False, True])
def test_every_box_has_its_place_on_the_page(problems, form):
    some = problems[::4]
    booklet = booklet_of(some, form=form, size="letter")
    _, layout = typeset_paper(booklet)
    labels = {label for n, problem in enumerate(some, 1) for label in labelled_fields(n, problem)}
    assert {spot.box for spot in layout.spots} == labels
    values = values_of(booklet)
    for spot in layout.spots:
        assert 50 < spot.x < spot.x + spot.width - 9 < layout.width - 50
        assert 50 < spot.y < spot.y + spot.height - 9 < layout.height - 50
        assert spot.kind not in ("one", "any") or spot.value in values[spot.box]
