"""Builds the tables that `public/harness_game.py` plays, and makes them smaller."""

from collections.abc import Iterator
from typing import Any

from reference.games import MAX, MIN, Game
from reference.games.game import State

from ..public.harness_game import Table

# A utility, a list of subtrees, or (estimate, subtrees). With None for those, play goes on.
Nested = Any


def table(tree: Nested, first: str = MAX, **settings: Any) -> Table:
    """Turn nested lists into a case, with the nodes numbered level by level.

    A node that is given no estimate gets its backed-up value.
    """
    queue, kids, values = [tree], list[Any](), list[Any]()
    for node in queue:
        if isinstance(node, tuple):
            value, below = node
        else:
            value, below = (None, node) if isinstance(node, list) else (node, [])
        values.append(value)
        kids.append(below and list(range(len(queue), len(queue) + len(below))))
        queue += below or ()
    return backed_up({"kids": kids, "values": values, "first": first} | settings)


def written_out(game: Game, state: State) -> Nested:
    """Return the whole tree below `state`, as nested lists."""
    if game.is_terminal(state):
        return game.utility(state)
    return [written_out(game, game.result(state, a)) for a in game.actions(state)]


def with_transpositions(game: Game) -> Table:
    """Turn a game into a case with one node for each state.

    A loss is worth 10, a draw 20 and a win 30.
    """
    levels = [{game.initial: None}]
    while level := {s: None for state in levels[-1] for s in _successors(game, state)}:
        levels.append(level)
    # A state that turns up on several levels goes on its last, so that it follows all its parents.
    states = list(dict.fromkeys(s for level in levels[::-1] for s in reversed(level)))[::-1]
    numbers = {state: number for number, state in enumerate(states)}
    kids = [[numbers[child] for child in _successors(game, state)] for state in states]
    values = [20 + 10 * game.utility(s) if game.is_terminal(s) else None for s in states]
    return backed_up({"kids": kids, "values": values, "first": game.to_move(game.initial)})


def _successors(game: Game, state: State) -> list[State]:
    return [] if game.is_terminal(state) else [game.result(state, a) for a in game.actions(state)]


def plies(case: Table) -> list[int]:
    """Return the depth of each node, by the longest line of play that reaches it."""
    depths = [0] * len(case["kids"])
    for node, below in enumerate(case["kids"]):
        for child in below or ():
            depths[child] = max(depths[child], depths[node] + 1)
    return depths


def maximises(case: Table, ply: int) -> bool:
    return case["first"] == (MIN if ply % 2 else MAX)  # type: ignore[no-any-return]


def backed_up(case: Table) -> Table:
    """Replace each value that is None with the node's minimax value."""
    values = case["values"]
    for node, ply in reversed(list(enumerate(plies(case)))):
        if values[node] is None:
            choose = max if maximises(case, ply) else min
            values[node] = choose(values[child] for child in case["kids"][node])
    return case


def unfolded_size(case: Table) -> int:
    """Return the number of nodes that the game would have as a tree."""
    sizes = [1] * len(case["kids"])
    for node in reversed(range(len(sizes))):
        sizes[node] += sum(sizes[child] for child in case["kids"][node] or ())
    return sizes[0]


def size(case: Table) -> int:
    """Rank a game by its number of moves, and then by the digits in its values."""
    digits = sum(len(str(value)) for value in case["values"])
    moves = sum(len(below or ()) for below in case["kids"])
    return 100 * moves + digits + int(case.get("depth", 0))


def smaller(case: Table) -> Iterator[Table]:
    """Yield smaller games: a subtree, one with a branch removed or closed, or lower values."""
    kids = case["kids"]
    if case.keys() & {"long", "meets_at_other_depths"}:  # each is as small as will serve
        return
    closed: list[int] | None = None if None in kids or "grown" in case else []
    if case.keys().isdisjoint({"depth", "grown", "scripts"}):
        grandchildren = (node for child in kids[0] for node in kids[child] or ())
        yield from (_part(case, {}, node) for node in grandchildren if kids[node])
    for node, below in enumerate(kids):
        if below and len(below) > 1:
            for child in reversed(below):
                yield _part(case, {node: [other for other in below if other != child]})
        if below and node:
            yield _part(case, {node: closed})
    if min(case["values"]) > 0 and not case.keys() & {"extreme", "scripts"}:
        ranks = {value: rank for rank, value in enumerate(sorted(set(case["values"])), 1)}
        yield case | {"values": [ranks[value] for value in case["values"]]}


def _part(case: Table, changes: dict[int, Any], root: int = 0) -> Table:
    """Return the part that can be reached from `root` after some nodes' children change."""
    kids = [changes.get(node, below) for node, below in enumerate(case["kids"])]
    reached = {root}
    for node in range(root, len(kids)):
        reached.update(kids[node] or () if node in reached else ())
    if case.get("at", root) not in reached:
        return case
    new = {old: number for number, old in enumerate(sorted(reached))}
    part = {key: value for key, value in case.items() if key != "names"}
    part["kids"] = [kids[old] and [new[child] for child in kids[old]] for old in new]
    part["values"] = [case["values"][old] for old in new]
    for key in case.keys() & {"grown", "scripts"}:
        part[key] = {new[old]: value for old, value in case[key].items() if old in new}
    return part | ({"at": new[case["at"]]} if "at" in case else {})
