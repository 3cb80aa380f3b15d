import math
from itertools import count, permutations
from random import Random

import pytest

from reference.games import (
    MAX,
    MIN,
    TreeGame,
    alpha_beta,
    best_strategy,
    depth_limited_alpha_beta,
    iterative_deepening_move,
    minimax,
    sss_star,
)
from reference.games.adversarial import max_value, min_value
from tests.reference.games.support import (
    EXAMS,
    Recording,
    needed_leaves,
    trees,
    true_value,
)


@pytest.mark.parametrize(
    ("search", "first"),
    [(minimax, MAX), (minimax, MIN), (alpha_beta, MAX), (alpha_beta, MIN), (sss_star, MAX)],
)
def test_value_and_move_agree_with_brute_force(search, first):
    for tree in trees():
        value, action = search(TreeGame(tree, first), ())
        assert value == true_value(tree, first == MAX)
        if isinstance(tree, list):
            assert true_value(tree[action], first != MAX) == value
        else:
            assert action is None


@pytest.mark.parametrize("first", [MAX, MIN])
@pytest.mark.parametrize("bounds", [(-math.inf, math.inf), (0, 1), (5, 12)])
def test_alpha_beta_reads_exactly_the_needed_leaves(first, bounds):
    alpha, beta = bounds
    for tree in trees(150):
        game = Recording(tree, first)
        value, _ = (max_value if game.to_move(()) == MAX else min_value)(game, (), alpha, beta)
        truth = true_value(tree, first == MAX)
        assert game.read == needed_leaves(tree, first == MAX, alpha, beta)
        assert value == truth or truth <= value <= alpha or beta <= value <= truth


def estimate(path):
    return Random(str(path)).randrange(20)


def cut(tree, depth, path=()):
    if not isinstance(tree, list):
        return tree
    if depth == 0:
        return estimate(path)
    return [cut(child, depth - 1, (*path, i)) for i, child in enumerate(tree)]


@pytest.mark.parametrize("depth", range(4))
@pytest.mark.parametrize("first", [MAX, MIN])
def test_a_depth_limit_is_the_same_as_a_shorter_tree(depth, first):
    for tree in trees(100):
        game, short = Recording(tree, first), cut(tree, depth)

        def evaluate(path, game=game):
            game.read.append(path)
            return estimate(path)

        value, action = depth_limited_alpha_beta(game, (), depth, evaluate)
        assert value == true_value(short, first == MAX)
        assert game.read == needed_leaves(short, first == MAX)
        assert (action is None) == (not isinstance(short, list))


def test_a_timed_move_comes_from_the_deepest_finished_search():
    tree = [[[1, 2], [3, 4]], [[7, 8], [5, 6]], [[0, 0], [0, 0]]]
    guesses = {(2,): 9, (0, 0): 5, (0, 1): 5}  # depths 1, 2 and 3 choose 2, 0 and 1
    moves = []
    for seconds in range(60):
        ticks = count(1000)
        moves.append(
            iterative_deepening_move(
                TreeGame(tree), (), seconds, lambda s: guesses.get(s, 0), ticks.__next__
            )
        )
        assert next(ticks) <= 1002 + seconds
    assert [move for i, move in enumerate(moves) if moves[i - 1 : i] != [move]] == [0, 2, 0, 1]


def test_a_timed_move_ends_on_a_stopped_clock():
    assert iterative_deepening_move(TreeGame([[1], [2]]), (), 1, estimate, lambda: 0) == 1
    assert iterative_deepening_move(TreeGame(4), (), 1, estimate, lambda: 0) is None


@pytest.mark.parametrize(("tree", "value", "best", "pruned", "solved"), EXAMS)
def test_exam_keys(tree, value, best, pruned, solved):
    pruning, best_first = Recording(tree), Recording(tree)
    names = dict(zip(pruning.leaves, "ABCDEFGHIJK", strict=False))
    assert alpha_beta(pruning, ())[0] == sss_star(best_first, ())[0] == value
    assert "".join(names[leaf] for leaf in best_strategy(TreeGame(tree))) == best
    assert "".join(names[leaf] for leaf in names if leaf not in pruning.read) == pruned
    assert "".join(sorted(names[leaf] for leaf in best_first.read)) == solved


@pytest.mark.parametrize(
    ("first", "alpha", "beta", "best", "value"),
    [(MIN, 1, 3, "3142 3241 4132 4231", 3), (MAX, 2, 4, "1324 1423 2314 2413", 2)],
)
def test_assign_the_leaves(first, alpha, beta, best, value):
    found = []
    for a, b, c, d in permutations((1, 2, 3, 4)):
        game = Recording([[a, b], [c, d]], first)
        result, _ = (max_value if game.to_move(()) == MAX else min_value)(game, (), alpha, beta)
        if game.read == [(0, 0), (1, 0)]:
            found.append((f"{a}{b}{c}{d}", result))
    assert found == [(assignment, value) for assignment in best.split()]
