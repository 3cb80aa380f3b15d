from itertools import combinations
from random import Random

import pytest

from reference.games import (
    TreeGame,
    all_strategies,
    best_strategy,
    strategy_flaw,
)
from tests.reference.games.support import (
    EXAMS,
    distinct_tree,
    outcomes,
    subtree,
    true_value,
)


@pytest.mark.parametrize(
    ("exam", "option", "reason"),
    [
        *[(0, "AB", None), (0, "DGH", None), (0, "ABC", "keeps-two"), (0, "", "empty")],
        *[(1, "AC", None), (1, "DFG", None), (1, "ADH", "spans-root"), (1, "EIJ", "spans-root")],
        *[(2, "CDEGH", None), (2, "FGH", None), (2, "ACF", "spans-root"), (2, "GH", "drops-child")],
    ],
)
def test_exam_strategies(exam, option, reason):
    game = TreeGame(EXAMS[exam][0])
    leaves = dict(zip("ABCDEFGHIJK", game.leaves, strict=False))
    flaw = strategy_flaw(game, [leaves[name] for name in option])
    assert (flaw and flaw.reason) == reason


def test_strategies_are_listed_and_checked_alike():
    for seed in range(60):
        tree = distinct_tree(Random(seed), 3)
        game = TreeGame(tree)
        listed = list(all_strategies(game))
        assert {frozenset(subtree(tree, leaf) for leaf in s) for s in listed} == outcomes(
            tree, True
        )
        assert min(map(game.utility, best_strategy(game))) == true_value(tree)
        for size in range(4):
            for leaves in combinations(game.leaves, size):
                assert (strategy_flaw(game, leaves) is None) == (leaves in listed)
