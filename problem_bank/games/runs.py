"""Records of what a search does on a tree, made by watching it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from reference.games import MAX, TreeGame
from reference.games.adversarial import max_value, min_value
from reference.games.sss import OpenEntry, open_lists
from reference.games.trees import Path

from ..mistakes.alpha_beta import Event
from .trees import UNBOUNDED, Bounds, Restricted


@dataclass
class Pruning:
    """One run of alpha-beta."""

    game: TreeGame
    value: float
    events: list[Event]

    def __post_init__(self) -> None:
        self.entered = {node: (a, b) for node, a, b, best in self.events if best is None}

    @cached_property
    def left(self) -> dict[Path, Bounds]:
        """Return the bounds that each node ended with."""
        return {node: (alpha, beta) for node, alpha, beta, _ in self.events}

    @cached_property
    def returned(self) -> dict[Path, float]:
        inner = {node: best for node, _, _, best in self.events if best is not None}
        return inner | {leaf: self.game.leaves[leaf] for leaf in self.read}

    @property
    def read(self) -> list[Path]:
        return [leaf for leaf in self.game.leaves if leaf in self.entered]

    @property
    def pruned(self) -> list[Path]:
        return [leaf for leaf in self.game.leaves if leaf not in self.entered]

    def skipped(self, node: Path) -> list[Path]:
        """Return the children of `node` that were never entered."""
        children = ((*node, action) for action in self.game.actions(node))
        return [child for child in children if child not in self.entered]

    def cuts(self, player: str | None = None) -> list[Path]:
        """Return the nodes, of one player or both, that skip a child."""
        game, entered = self.game, self.entered
        return [
            node
            for node in game.branching
            if node in entered
            and (*node, game.actions(node)[-1]) not in entered
            and player in (None, game.to_move(node))
        ]

    def handed(self, node: Path) -> Bounds:
        """Return a node's bounds on entry. A pruned node gets the bounds at the cut above it."""
        if node in self.entered:
            return self.entered[node]
        return self.left.get(node[:-1]) or self.handed(node[:-1])


def cut_name(player: str) -> str:
    return "beta-cut" if player == MAX else "alpha-cut"


def watch_alpha_beta(game: TreeGame, bounds: Bounds = UNBOUNDED) -> Pruning:
    """Run the reference on a game that notes each move. The bounds follow from the moves made."""
    watched = _Watched(game, game.actions)
    (max_value if game.to_move(()) == MAX else min_value)(watched, (), *bounds)
    events: list[Event] = []

    def note_bounds(node: Path, alpha: float, beta: float) -> float:
        events.append((node, alpha, beta, None))
        values = []
        for child in watched.entered[node]:
            values.append(note_bounds(child, alpha, beta))
            if game.to_move(node) == MAX:
                best, alpha = max(values), max(alpha, *values)
            else:
                best, beta = min(values), min(beta, *values)
            events.append((node, alpha, beta, best))
        return best if values else game.utility(node)

    return Pruning(game, note_bounds((), *bounds), events)


class _Watched(Restricted):
    @cached_property
    def entered(self) -> dict[Path, list[Path]]:
        """Return the children that the search went into, for each node."""
        return defaultdict(list)

    def result(self, state: Path, action: int) -> Path:
        child = super().result(state, action)
        self.entered[state].append(child)
        return child


class BestFirst(NamedTuple):
    """One run of SSS*: the entry taken at each step, and the open list after it."""

    steps: list[tuple[OpenEntry, list[OpenEntry]]]
    solved: list[Path]  # the leaves, in the order read


def watch_sss(game: TreeGame) -> BestFirst:
    steps = [(before[0], after) for before, after in pairwise(open_lists(game, ()))]
    live = (taken.route for taken, _ in steps if not taken.solved)
    return BestFirst(steps, [route for route in live if game.is_terminal(route)])
