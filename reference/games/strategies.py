"""Strategies for MAX in an explicit tree, each given as the leaves that it keeps.

A strategy keeps one child of each of its MAX nodes and all children of each of its MIN nodes.
"""

from collections.abc import Collection, Iterator
from itertools import chain, product
from typing import Literal, NamedTuple

from .adversarial import minimax
from .game import MAX
from .trees import Path, TreeGame

Strategy = tuple[Path, ...]  # its leaves, from left to right


class Flaw(NamedTuple):
    """Why a set of leaves is not a strategy: what is wrong, at which node and children."""

    reason: Literal["empty", "spans-root", "keeps-two", "drops-child"]
    node: Path
    children: tuple[Path, ...]


def all_strategies(game: TreeGame, state: Path = ()) -> Iterator[Strategy]:
    """Every strategy from `state`. Their number is exponential in the size of the tree."""
    if game.is_terminal(state):
        yield (state,)
        return
    below = [all_strategies(game, game.result(state, action)) for action in game.actions(state)]
    if game.to_move(state) == MAX:
        yield from chain(*below)
    else:
        yield from (tuple(chain(*parts)) for parts in product(*below))


def strategy_flaw(game: TreeGame, leaves: Collection[Path]) -> Flaw | None:
    """The flaw nearest the root that keeps `leaves` from being a strategy, or None if they are."""
    if strangers := [leaf for leaf in leaves if not game.is_terminal(leaf)]:
        raise ValueError(f"{strangers[0]} is not a leaf of this tree.")
    if not leaves:
        return Flaw("empty", (), ())
    kept = {leaf[:length] for leaf in leaves for length in range(len(leaf) + 1)}
    for node in sorted(kept, key=lambda path: (len(path), path)):
        children = [game.result(node, action) for action in game.actions(node)]
        if game.to_move(node) == MAX:
            if len(chosen := tuple(child for child in children if child in kept)) > 1:
                return Flaw("keeps-two" if node else "spans-root", node, chosen)
        elif dropped := tuple(child for child in children if child not in kept):
            return Flaw("drops-child", node, dropped)
    return None


def best_strategy(game: TreeGame, state: Path = ()) -> Strategy:
    """The strategy that follows the minimax values at every MAX node; of equals, the leftmost."""
    if game.is_terminal(state):
        return (state,)
    actions = [minimax(game, state)[1]] if game.to_move(state) == MAX else game.actions(state)
    return tuple(chain(*(best_strategy(game, game.result(state, a)) for a in actions)))
