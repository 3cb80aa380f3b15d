import math
from collections import Counter
from functools import partial
from random import Random

import pytest

from reference.games import (
    MAX,
    MIN,
    ConnectFour,
    MCTSNode,
    Nim,
    TicTacToe,
    TreeGame,
    flat_playouts,
    mcts,
    mcts_backpropagate,
    mcts_expand,
    mcts_select,
    random_playout,
    ucb1,
)


def test_ucb1():
    assert ucb1(60, 79, 100, 1.4) == pytest.approx(0.7595 + 0.3380, abs=1e-4)
    assert ucb1(1, 4, 1, 2) == 0.25
    assert ucb1(0, 0, 0, 0) == math.inf


def test_playouts_are_uniform_at_each_move():
    game, rng = TreeGame([1, [2, 3]]), Random(0)
    ends = Counter(random_playout(game, (), rng) for _ in range(4000))
    assert [ends[leaf] / 4000 for leaf in (1, 2, 3)] == pytest.approx([0.5, 0.25, 0.25], abs=0.03)


@pytest.mark.parametrize(("first", "rates"), [(MAX, [0.75, 0]), (MIN, [0.25, 1])])
def test_flat_playouts_score_for_the_mover(first, rates):
    game, script = TreeGame([[0], [0]], first), iter([7, 0, -1, -0.5])
    assert flat_playouts(game, (), 2, lambda _: next(script)) == dict(enumerate(rates))
    assert flat_playouts(game, (0, 0), 2, game.utility) == {}


def test_the_phases_on_forced_playouts():
    game = TreeGame([[1, -1], 0])
    root, played = MCTSNode(game, ()), []
    for utility in (1, 0, 1, 0, -1):
        node = mcts_expand(game, mcts_select(root, 1.4))
        mcts_backpropagate(node, utility)
        played.append(node.state)
    assert played == [(0,), (1,), (0, 0), (0, 1), (1,)]  # round 4 is close: 2.04 to 1.97
    left, right = root.children
    records = [(node.wins, node.visits) for node in (root, left, right, *left.children)]
    assert records == [(2, 5), (2.5, 3), (0.5, 2), (0, 1), (0.5, 1)]
    assert right.children == []


@pytest.mark.parametrize(
    ("game", "state", "move"),
    [
        (TreeGame([[1, 1, 1, 1, -1], [0, 0]]), (), 1),  # the tempting move has one refutation
        (TreeGame([[-1, -1, -1, -1, 1], [0, 0]], MIN), (), 1),
        (TicTacToe(), "XX..O....", 3),
        (Nim(), ((1, 3), MAX), (2, 2)),
        (ConnectFour(), ConnectFour("11223").initial, 4),
        (TreeGame(1), (), None),
    ],
)
def test_mcts_finds_the_clear_move(game, state, move):
    for seed in range(5):
        playout = partial(random_playout, game, rng=Random(seed))
        assert mcts(game, state, 600, playout, math.sqrt(2)) == move
