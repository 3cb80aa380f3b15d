"""Random trees, and ground truth that shares no logic with the reference."""

import math
from itertools import count, product
from random import Random

from reference.games import MAX, TreeGame


def random_tree(rng, depth, leaf):
    if depth == 0 or rng.random() < 0.15:
        return leaf()
    return [random_tree(rng, depth - 1, leaf) for _ in range(rng.choice((1, 2, 2, 3)))]


def distinct_tree(rng, depth):
    order = count()
    return random_tree(rng, depth, lambda: rng.randrange(100) * 1000 + next(order))


class Recording(TreeGame):
    """Notes the leaves that are read."""

    def __init__(self, tree, first=MAX):
        super().__init__(tree, first)
        self.read = []

    def utility(self, state):
        self.read.append(state)
        return super().utility(state)


def subtree(tree, path):
    for position in path:
        tree = tree[position]
    return tree


def outcomes(tree, choosing):
    """For each way that one player can commit to all their moves, the leaves left possible."""
    if not isinstance(tree, list):
        return {frozenset([tree])}
    below = [outcomes(child, not choosing) for child in tree]
    if choosing:
        return set().union(*below)
    return {frozenset().union(*parts) for parts in product(*below)}


def true_value(tree, max_moves=True):
    """The most that MAX can guarantee, by trying every strategy."""
    return max(map(min, outcomes(tree, max_moves)))


def needed_leaves(tree, max_moves=True, alpha=-math.inf, beta=math.inf, path=()):
    """Alpha-beta's leaves by Baudet's criterion, which needs only the true values of the elder
    siblings of a leaf's ancestors: those that MAX could have must stay below those that MIN could.
    """
    if not isinstance(tree, list):
        return [path]
    leaves = []
    for position, child in enumerate(tree):
        elders = [true_value(elder, not max_moves) for elder in tree[:position]]
        low, high = (max([alpha, *elders]), beta) if max_moves else (alpha, min([beta, *elders]))
        if low < high:
            leaves += needed_leaves(child, not max_moves, low, high, (*path, position))
    return leaves


VALUES = [(-1, 0, 1), range(20), (-1e300, -(10**30), 0.1, 0.25, 10**30, 10**30 + 1, 1e300)]


def trees(number=300):
    for seed in range(number):
        rng = Random(seed)
        yield random_tree(
            rng, seed % 6, lambda rng=rng, seed=seed: rng.choice(VALUES[seed % 5 % 3])
        )


EXAMS = [
    ([[48, [68, 30]], [20, [[42, 76], [88, 98]]], [56, [78, 22]]], 56, "IJ", "CEFGHK", "ADIJ"),
    ([[18, [98, 70]], [54, [80, [92, 62]]], [32, [50, 74]]], 54, "DE", "CFGIJ", "ADEH"),
    ([[56, 49], [[[35, 21, 42], 28], 14, 63]], 49, "AB", "DEGH", "ABCF"),
]
