"""Wrong answers lose marks, and the common ones are named."""

import pytest

from tests.assignments.search.common_mistakes import NAMED
from tests.assignments.search.rare_mistakes import UNNAMED
from tests.assignments.verdicts import losses

pytestmark = pytest.mark.xdist_group("search")

STYLED = {
    f"{slug} {number}": answer
    for slug, answers in NAMED.items()
    for number, answer in enumerate(answers, 1)
}
# The names that would be true of these, besides none at all.
FAIR_NAMES = {
    "remembers hashes": [],
    "BFS refusing a repeated action": [],
    "A* weighted": [],
    "A* with half of h": [],
    "A* updating but not reopening": ["astar-no-reopen"],
    "UCS rounding": [],
    "greedy depth first": ["one-branch-only"],
}


# The runs of these do not prove what the mistake is.
UNPROVEN = (
    "ids-visited-kept",
    "ids-depth-capped",
    "search-capped",
    "bfs-parent-overwritten 1",
    "dls-global-visited 1",
    "failure-not-none 3",
    "one-branch-only 3",
)


@pytest.mark.parametrize("name", STYLED)
def test_a_common_mistake_loses_marks_and_is_named(mark_source, name):
    result = STYLED[name].score(mark_source)
    assert result.score < result.max_score
    slug = result.mistake and result.mistake.slug
    assert slug == name.split()[0] or (slug is None and name.startswith(UNPROVEN))


@pytest.mark.parametrize("name", UNNAMED)
def test_a_rarer_mistake_loses_marks(mark_source, name):
    result = UNNAMED[name].score(mark_source)
    assert result.score < result.max_score


@pytest.mark.parametrize("name", FAIR_NAMES)
def test_a_rarer_mistake_is_not_taken_for_another(mark_source, name):
    mistake = UNNAMED[name].score(mark_source).mistake
    assert mistake is None or mistake.slug in FAIR_NAMES[name]


@pytest.mark.parametrize("slug", ["dls-limit-short", "manhattan-fixed-width", "falsy-state"])
def test_one_slip_costs_one_line(mark_source, slug):
    for answer in NAMED[slug]:
        assert list(losses(answer.score(mark_source)).values()) == [slug]


def test_a_finite_infinity_keeps_the_basic_line(mark_source):
    assert UNNAMED["UCS with a finite infinity"].score(mark_source).score > 0
