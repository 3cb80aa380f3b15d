"""Makes a game tree's figure follow a student's code, as they step through it."""

from collections.abc import Iterator
from typing import Any

from autograder.portable.attempt import Record
from autograder.portable.tracing.steps import Calls, View, Watcher

from .harness_game import Table, TableGame, name

MOST_NODES_WATCHED = 45


def watcher(table: Table, record: Record) -> Watcher | None:
    if not isinstance(table, dict) or "kids" not in table:
        return None
    if "iterations" not in table and "grown" not in table:
        return _view_of_search if len(table["kids"]) <= MOST_NODES_WATCHED else None
    numbers = _numbers_of_states(table)
    return lambda calls: _view_of_rounds(table, numbers, calls)


def _view_of_search(calls: Calls) -> View:
    """Mark the leaves that have been read, and the line of play that the calls are on."""
    values = (value for call in calls for value in call.values())
    games = (getattr(getattr(value, "result", None), "__self__", None) for value in values)
    game = next(game for game in games if isinstance(game, TableGame))
    states = [call[key] for call in calls for key in ("state", "s", "node") if key in call]
    line = [str(game.node(state)) for state in states]
    marks = {str(node): "done" for node in game.read} | dict.fromkeys(line, "waiting")
    return View(marks | dict.fromkeys(line[:1], "active"), {}, {})


def _numbers_of_states(table: Table) -> dict[Any, int]:
    """Number the states near the root, in a game of the watcher's own."""
    game = TableGame(table | {"budget": 10**9}, Record())
    states = [game.root]
    for state in states:  # which grows as it is read
        if len(states) <= MOST_NODES_WATCHED and table["kids"][game.node(state)]:
            children = (game.result(state, action) for action in game.actions(state))
            states += [child for child in children if child not in states]
    return {state: game.node(state) for state in states}


def _view_of_rounds(table: Table, numbers: dict[Any, int], calls: Calls) -> View:
    """Write each node's wins and visits on it or, if no such nodes are in sight, its playouts."""
    values = [value for call in calls for value in reversed([*call.values()])]
    playouts = next((v.counts for v in values if callable(v) and hasattr(v, "counts")), None)
    marks, texts, facts, label = {}, {}, {}, "Wins/visits"
    if path := _path(next(filter(_is_node, values), None)):
        tree = _tree(path[-1], numbers)
        texts = {str(numbers[node.state]): f"{node.wins:g}/{node.visits}" for node in tree}
        marks = {str(numbers[node.state]): "waiting" for node in path if node.state in numbers}
        marks |= dict.fromkeys([*marks][:1], "active")
        facts["Rounds"] = f"the root has counted {path[-1].visits} of {table.get('iterations')}"
    elif playouts and any(playouts):  # code may score a terminal node without one
        texts = {str(node): f"?/{_below(table, playouts, node)}" for node in [0, *table["kids"][0]]}
        label = "Calls to playout"
    if not (playouts and texts):
        return View(marks, texts, {})
    moves = (f"{name(table, n)} {texts[str(n)]}" for n in table["kids"][0] if str(n) in texts)
    return View(marks, texts, facts | {label: ", ".join(moves).replace("?/", "")})


def _path(node: Any) -> list[Any]:
    """Return a node and its ancestors."""
    path: list[Any] = []
    while _is_node(node) and len(path) < 100:
        path.append(node)
        node = node.parent
    return path


def _below(table: Table, playouts: list[int], node: int) -> int:
    """Count the playouts that began at a node or below it."""
    reached = [node]
    for each in reached:  # which grows as it is read
        reached += [child for child in table["kids"][each] or () if child not in reached]
    return sum(playouts[each] for each in reached)


def _is_node(value: Any) -> bool:
    """Return whether a value looks like a node. A student may use a class of their own."""
    return all(hasattr(value, part) for part in ("visits", "wins", "state", "parent", "children"))


def _tree(root: Any, numbers: dict[Any, int]) -> Iterator[Any]:
    nodes = [root]
    for node in nodes:  # which grows as it is read
        if node.state in numbers and len(nodes) < 5 * MOST_NODES_WATCHED:
            yield node
            nodes += node.children.values() if isinstance(node.children, dict) else node.children
