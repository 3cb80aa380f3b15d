"""Calls a student's Monte Carlo functions, and records what they do."""

from collections import Counter
from itertools import cycle
from random import Random
from typing import Any

from autograder.portable.attempt import Record
from reference.games.mcts_node import MCTSNode

from .harness_game import Table, TableGame


def run_playouts(play: Any, table: Table, record: Record) -> list[Any]:
    """Return the results of `table["plays"]` playouts, and record if a seed gives them `again`."""
    game, rng = TableGame(table, record), Random(table["seed"])
    utilities = [play(game.given, game.root, rng) for _ in range(table["plays"])]
    game.note_reading()
    rng.seed(table["seed"])
    record.again = all(play(game.given, game.root, rng) == utility for utility in utilities[:20])
    game.note_changes()
    return utilities


def run_flat(rate: Any, table: Table, record: Record) -> Any:
    """Call `flat_playouts`. Playouts from child n get the results `table["scripts"][n]`, in turn.

    Records the `rates` by child, and how many `playouts` each child got.
    """
    game = TableGame(table, record)
    scripts = {child: cycle(script) for child, script in table["scripts"].items()}
    record.playouts = dict.fromkeys(scripts, 0)

    def playout(state: Any) -> Any:
        if (node := game.node(state)) not in scripts:
            raise ValueError(f"{state!r} is not one move from the state that was given")
        record.playouts[node] += 1
        return next(scripts[node])

    rates = rate(game.given, game.root, table["count"], playout)
    game.note_changes()
    if isinstance(rates, dict):
        record.rates = [[game.reached_by(action), share] for action, share in rates.items()]
    return rates


def run_mcts(search: Any, table: Table, record: Record) -> Any:
    """Call `mcts`. Record its `move`, and the `playouts` from each node whose result is fixed."""
    action, record.playouts = _search(search, table, table["c"], record)
    if "other_c" in table:
        _, record.other_playouts = _search(search, table, table["other_c"], Record())
    return action


def _search(search: Any, table: Table, c: float, record: Record) -> tuple[Any, list[int]]:
    game, rng, kids = TableGame(table, record), Random(table["seed"]), table["kids"]
    playouts = [0] * len(kids)

    def playout(state: Any) -> Any:
        if (node := game.node(state)) < 0:
            return game.utility(state)
        playouts[node := node % len(kids)] += 1
        if playouts[node] > table["budget"]:
            raise record.over_budget()
        while kids[node]:
            node = rng.choice(kids[node])
        return table["values"][node]

    vars(playout)["counts"] = playouts  # for the figure beside the student's code
    action = search(game.given, game.root, table["iterations"], playout, c)
    game.note_changes()
    record.move, record.playouts_at_root = game.reached_by(action), playouts[0]
    return action, [playouts[node] for node, below in enumerate(kids) if below is None]


class Grown:
    """A search tree, part grown: `table["grown"]` holds the wins and visits of each node in it."""

    def __init__(self, table: Table, record: Record) -> None:
        self.game, grown = TableGame(table, record), table["grown"]
        self.nodes = {0: MCTSNode(self.game, self.game.root)}
        for number in grown:
            node = self.nodes[number]
            node.wins, node.visits = grown[number]
            for action, child in self.game.moves(number).items():
                if child in grown:
                    state = self.game.result(node.state, action)
                    self.nodes[child] = MCTSNode(self.game, state, node, action)
                    node.children.append(self.nodes[child])
                    node.untried.remove(action)
        self.before, self._order = self._snapshot(), self._lists()

    def _snapshot(self) -> list[Any]:
        return [
            ((n.wins, n.visits), (n.state, n.parent, n.action, n.mover), {*n.children, *n.untried})
            for n in self.nodes.values()
        ]

    def changed(self, part: int) -> list[int]:
        """Return the nodes whose counts (part 0), identity (1) or children (2) have changed."""
        pairs = zip(self.nodes, self.before, self._snapshot(), strict=True)
        return [number for number, old, new in pairs if old[part] != new[part]]

    def _lists(self) -> list[Any]:
        return [(node.children.copy(), node.untried.copy()) for node in self.nodes.values()]

    def untouched(self) -> bool:
        return (self.before, self._order) == (self._snapshot(), self._lists())

    def number(self, node: Any) -> int | None:
        return next((number for number, own in self.nodes.items() if own is node), None)


def run_select(select: Any, table: Table, record: Record) -> Any:
    """Call `mcts_select`, and record the number of the `node` that it returns."""
    tree = Grown(table, record)
    chosen = select(tree.nodes[0], table["c"])
    record.node = tree.number(chosen)
    if not tree.untouched():
        record.changed_arguments = True
    return chosen


def run_expand(expand: Any, table: Table, record: Record) -> Any:
    """Call `mcts_expand`. Record the returned `node`, whether it is `new`, and how it is linked."""
    tree, at = Grown(table, record), table["at"]
    game, parent = tree.game, tree.nodes[at]
    siblings = list(parent.children)
    child = expand(game.given, parent)
    game.note_changes()
    if tree.changed(0) or tree.changed(1) or set(tree.changed(2)) - {at}:
        record.changed_arguments = True
    record.added = len(parent.children) - len(siblings)
    record.node = game.node(child.state) if isinstance(child, MCTSNode) else None
    if record.node is not None:
        moves, fresh = game.moves(at), MCTSNode(game, child.state)
        record.new = tree.number(child) is None
        record.links = {
            "parent": child.parent is parent,
            "action": moves.get(child.action) == record.node,
            "children": all(node in parent.children for node in [*siblings, child]),
            "counts": (child.wins, child.visits) == (0, 0),
            "fresh": child.mover == fresh.mover
            and Counter(child.untried) == Counter(fresh.untried),
        }
        record.untried = sorted(moves.get(action, -1) for action in parent.untried)
    return child


def run_backpropagate(update: Any, table: Table, record: Record) -> dict[int, list[Any]]:
    """Return the wins and the visits that each changed node has gained."""
    tree = Grown(table, record)
    update(tree.nodes[table["at"]], table["utility"])
    if tree.changed(1) or tree.changed(2):
        record.changed_arguments = True
    return {
        number: [node.wins - wins, node.visits - visits]
        for number, (wins, visits) in table["grown"].items()
        if ((node := tree.nodes[number]).wins, node.visits) != (wins, visits)
    }
