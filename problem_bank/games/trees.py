"""Game trees whose nodes have names, and how random ones are drawn."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from string import ascii_uppercase
from typing import Any

from reference.games import MAX, MIN, TreeGame, minimax
from reference.games.trees import Path, Tree

from ..errors import BankError
from ..kind import Measure, Want
from ..notation import show_list, show_number
from ..parts import Number
from ..rng import Rng

Bounds = tuple[float, float]
UNBOUNDED: Bounds = (-math.inf, math.inf)
LETTERS = [first + last for first in ("", *ascii_uppercase[:3]) for last in ascii_uppercase]
SIZE = {"leaves": Measure("leaves", 3, 20), "depth": Measure("plies to the deepest leaf", 2, 6)}


class NamedTree(TreeGame):
    """A game tree whose nodes have names.

    By default the leaves are A, B, ... from the left. Inner nodes are n1, n2, ..., depth first.
    """

    def __init__(self, tree: Tree, first: str = MAX, leaf_names: Sequence[str] = ()) -> None:
        super().__init__(tree, first)
        self.tree = tree
        self.names = {node: f"n{number}" for number, node in enumerate(self.branching, 1)}
        self.names.update(zip(self.leaves, leaf_names or LETTERS, strict=False))

    def __repr__(self) -> str:
        return f"{self.players[0]} {self.tree}"

    @cached_property
    def values(self) -> dict[Path, float]:
        return node_values(self)

    def number(self, name: str, prompt: str, key: float, **details: Any) -> Number:
        """Make a field whose key is a value of this tree, and which accepts no other such value."""
        cell = Number(name, prompt, key, tolerance=self._tolerance, **details)
        if "/" in cell.key and not cell.is_right(cell.parse(show_number(key))):
            raise BankError(f"The figure cannot show {cell.key} well enough. Use rounder numbers.")
        return cell

    @cached_property
    def _tolerance(self) -> float:
        values = sorted(set(self.leaves.values()))
        if all(value % 1 == 0 for value in values):
            return 0
        return float(min([0.01, *((high - low) / 3 for low, high in pairwise(values))]))

    def size(self) -> dict[str, int]:
        return {"leaves": len(self.leaves), "depth": max(map(len, self.leaves))}

    def children(self, node: Path) -> list[Path]:
        return [(*node, action) for action in self.actions(node)]

    def below(self, node: Path) -> list[Path]:
        """Return `node` and all its descendants."""
        return [other for other in self.names if other[: len(node)] == node]

    def bottom_up(self) -> list[Path]:
        """Return the inner nodes, in the order in which a depth-first search finishes them."""
        return sorted(self.branching, key=lambda node: (*node, math.inf))

    def called(self, nodes: Iterable[Path]) -> tuple[str, ...]:
        """Return the names of `nodes`, from left to right."""
        return tuple(self.names[node] for node in sorted(nodes))

    def listed(self, nodes: Iterable[Path]) -> str:
        return show_list(self.called(nodes))


class Restricted(TreeGame):
    """A tree in which each inner node offers the `allowed` moves, in that order."""

    def __init__(self, game: TreeGame, allowed: Callable[[Path], list[int]]) -> None:
        self.players, self.leaves, self.branching = game.players, game.leaves, game.branching
        self.allowed = allowed

    def actions(self, state: Path) -> list[int]:
        return self.allowed(state)


def node_values(game: TreeGame) -> dict[Path, float]:
    """Return every node's minimax value."""
    known = copy(game)
    known.leaves = dict(game.leaves)
    for node in reversed(game.branching):  # a finished node serves its parent as a leaf
        known.leaves[node] = minimax(known, node)[0]
    return known.leaves


def recast(game: TreeGame, even: str, odd: str) -> TreeGame:
    """Return the same tree with other players on its even and odd levels."""
    other = copy(game)
    other.players = (even, odd)
    return other


def opponent(player: str) -> str:
    return MIN if player == MAX else MAX


def filled(shape: Tree, values: Iterator[float]) -> Tree:
    """Return `shape` with its leaves replaced by `values`, from left to right."""
    if isinstance(shape, Sequence):
        return tuple(filled(child, values) for child in shape)
    return next(values)


def random_shape(rng: Rng, leaves: int, depth: int) -> Tree | None:
    """Make an uneven tree with two or three children at each inner node, if one is possible."""
    if not depth < leaves <= 3**depth:
        return None

    def grow(leaves: int, room: int, reach: bool) -> Any:
        """Make a subtree of at most `room` plies, or of exactly that many if `reach` is set."""
        if leaves == 1:
            return 0
        most = 3 ** (room - 1)
        least = room if reach else 1  # leaves for the child that goes deepest
        three = leaves > 2 * most or (leaves >= least + 2 and rng.chance(0.2 + leaves / 30))
        shares = [least, 1, 1] if three else [least, 1]
        for _ in range(leaves - sum(shares)):
            shares[rng.choice([i for i, share in enumerate(shares) if share < most])] += 1
        return rng.shuffled(grow(n, room - 1, reach and i == 0) for i, n in enumerate(shares))

    shape: Tree = grow(leaves, depth, True)
    return shape


def random_tree(
    rng: Rng, want: Want, pool: Sequence[int], *, distinct: bool = True
) -> NamedTree | None:
    """Make a random tree of the wanted size, with leaves from `pool`. The root defaults to MAX."""
    leaves = want.pick("leaves", rng)
    shape = random_shape(rng, leaves, want.pick("depth", rng))
    if shape is None:
        return None
    values = rng.sample(pool, leaves) if distinct else [rng.choice(pool) for _ in range(leaves)]
    return NamedTree(filled(shape, iter(values)), want.settings.get("root", MAX).upper())
