"""Games given as explicit trees."""

from collections.abc import Sequence
from typing import TypeAlias

from .game import MAX, MIN, Game

Tree: TypeAlias = float | Sequence["Tree"]  # a leaf's utility, or a list of subtrees
Path = tuple[int, ...]  # the children taken from the root, each counted from 0


class TreeGame(Game):
    """A game written as nested lists. A state is a path, and an action is a child's position.

    >>> game = TreeGame([[1, 9], [2, 3]])
    >>> game.utility(game.result(game.result(game.initial, 0), 1))
    9
    """

    initial: Path = ()

    def __init__(self, tree: Tree, first: str = MAX) -> None:
        if first not in (MAX, MIN):
            raise ValueError('The first player is "MAX" or "MIN".')
        self.players = (MAX, MIN) if first == MAX else (MIN, MAX)
        self.leaves: dict[Path, float] = {}  # both tables run from left to right
        self.branching: dict[Path, int] = {}
        self._add((), tree)

    def _add(self, path: Path, tree: Tree) -> None:
        if not isinstance(tree, Sequence):
            self.leaves[path] = tree
        elif isinstance(tree, str) or not tree:
            raise ValueError(f"A tree is a number or a non-empty list of trees, not {tree!r}.")
        else:
            self.branching[path] = len(tree)
            for position, subtree in enumerate(tree):
                self._add((*path, position), subtree)

    def to_move(self, state: Path) -> str:
        return self.players[len(state) % 2]

    def actions(self, state: Path) -> list[int]:
        return list(range(self.branching.get(state, 0)))

    def result(self, state: Path, action: int) -> Path:
        return (*state, action)

    def is_terminal(self, state: Path) -> bool:
        return state in self.leaves

    def utility(self, state: Path) -> float:
        return self.leaves[state]
