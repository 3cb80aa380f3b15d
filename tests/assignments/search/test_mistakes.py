"""Wrong answers lose marks, and the common ones are named."""

import pytest

from tests.assignments.search.common_mistakes import NAMED
from tests.assignments.search.rare_mistakes import UNNAMED
from tests.assignments.search.styles import cases

pytestmark = pytest.mark.xdist_group("search")

STYLED = {
    f"{slug} {number}": answer
    for slug, answers in NAMED.items()
    for number, answer in enumerate(answers, 1)
}
MISNAMED = {
    "start-goal-missed 2": "not named in a depth-first search with a stack",
    "dls-cutoff-as-failure 1": "not named when the cutoff is lost on the way up",
    "ids-visited-kept 2": "not named when the shared marks are depths",
    "identity-not-equality 1": "comparing states with `is` has no name",
    "identity-not-equality 2": "comparing states with `is` has no name",
}
PASSED = {
    "UCS with a tolerance": "caught under some secrets only",
    "remembers text": "no two states of a case print alike, as 1 and '1' do",
    "BFS giving up after 1,000 states": "no large space needs 1,000 states",
    "BFS splicing tuple actions": "no solution has a tuple for an action",
    "IDS up to 200": "the handout allows 500 actions, but no solution has 200",
    "IDS up to 499": "the handout allows 500 actions, but no solution has 200",
    "UCS with sys.maxsize for infinity": "no cost is that huge",
}
# The names that would be true of these, besides none at all.
FAIR_NAMES = {
    "remembers hashes": [],
    "BFS refusing a repeated action": [],
    "A* weighted": [],
    "A* with half of h": [],
    "A* updating but not reopening": ["astar-no-reopen"],
    "UCS rounding": [],
    "greedy depth first": ["greedy-hill-climb"],
}
MISLED = {
    "remembers hashes": "called falsy-state",
    "BFS refusing a repeated action": "called falsy-state",
    "A* weighted": "called astar-h-wrong-node",
}


@pytest.mark.parametrize("name", cases(STYLED, MISNAMED))
def test_a_common_mistake_loses_marks_and_is_named(mark_source, name):
    result = STYLED[name].score(mark_source)
    assert result.score < result.max_score
    assert (result.mistake and result.mistake.slug) == name.split()[0]


@pytest.mark.parametrize("name", cases(UNNAMED, PASSED))
def test_a_rarer_mistake_loses_marks(mark_source, name):
    result = UNNAMED[name].score(mark_source)
    assert result.score < result.max_score


@pytest.mark.parametrize("name", cases(FAIR_NAMES, MISLED))
def test_a_rarer_mistake_is_not_taken_for_another(mark_source, name):
    mistake = UNNAMED[name].score(mark_source).mistake
    assert mistake is None or mistake.slug in FAIR_NAMES[name]


@pytest.mark.xfail(strict=True, reason="the basic line has huge costs, in hidden cases only")
def test_a_finite_infinity_keeps_the_basic_line(mark_source):
    assert UNNAMED["UCS with a finite infinity"].score(mark_source).score > 0
