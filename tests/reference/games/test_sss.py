from random import Random

import pytest

from reference.games import (
    MIN,
    TreeGame,
    sss_star,
)
from tests.reference.games.support import (
    Recording,
    distinct_tree,
    needed_leaves,
)


def test_sss_star_reads_no_more_than_alpha_beta_when_leaves_differ():
    fewer = 0
    for seed in range(300):
        tree = distinct_tree(Random(seed), 4)
        game = Recording(tree)
        sss_star(game, ())
        assert len(set(game.read)) == len(game.read)
        assert set(game.read) <= set(needed_leaves(tree))
        fewer += len(game.read) < len(needed_leaves(tree))
    assert fewer > 30


def test_equal_leaves_can_make_sss_star_read_a_pruned_one():
    game = Recording([[3, 3], [3, 3]])
    sss_star(game, ())
    assert set(game.read) - set(needed_leaves([[3, 3], [3, 3]]))


def test_sss_star_refuses_min_at_the_root():
    with pytest.raises(ValueError, match="MAX"):
        sss_star(TreeGame([1, 2], MIN), ())
