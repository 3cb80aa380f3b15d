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
    """Write each node's wins and visits on it, and mark the path to the node in hand."""
    held = (reversed([*call.values()]) for call in calls)
    in_hand = next((value for values in held for value in values if _is_node(value)), None)
    if in_hand is None:
        return View({}, {}, {})
    path = [in_hand]
    while _is_node(path[-1].parent) and len(path) < 100:
        path.append(path[-1].parent)
    root = path[-1]
    tree = {numbers[node.state]: node for node in _tree(root, numbers)}
    texts = {str(number): f"{node.wins:g}/{node.visits}" for number, node in tree.items()}
    marks = {str(numbers[node.state]): "waiting" for node in path if node.state in numbers}
    marks |= dict.fromkeys([*marks][:1], "active")
    facts = {}
    if "iterations" in table:
        facts["Rounds"] = f"the root has counted {root.visits} of {table['iterations']}"
        moves = [node for node in table["kids"][0] if node in tree]
        facts["Wins/visits"] = ", ".join(f"{name(table, n)} {texts[str(n)]}" for n in moves)
    return View(marks, texts, facts)


def _is_node(value: Any) -> bool:
    """A student may grow the tree from a class of their own."""
    return all(hasattr(value, part) for part in ("visits", "wins", "state", "parent", "children"))


def _tree(root: Any, numbers: dict[Any, int]) -> Iterator[Any]:
    nodes = [root]
    for node in nodes:  # which grows as it is read
        if node.state in numbers and len(nodes) < 5 * MOST_NODES_WATCHED:
            yield node
            nodes += node.children.values() if isinstance(node.children, dict) else node.children
