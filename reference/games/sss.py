"""SSS*: best-first search among MAX's partial strategies (Stockman, 1979)."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from .game import MAX, Action, Decision, Game, State

Route = tuple[int, ...]  # the children taken from the root, each counted from 0


class OpenEntry(NamedTuple):
    """A node on the open list. No strategy through it is worth more than its merit."""

    route: Route
    solved: bool  # otherwise it is LIVE
    merit: float


def open_lists(game: Game, state: State) -> Iterator[list[OpenEntry]]:
    """Yield the open list, best entry first, at the start and after each step.

    The last list holds only the root, solved. MAX moves at routes of even length.
    """
    states: dict[Route, State] = {(): state}
    moves: dict[Route, list[Action]] = {}

    def live_child(route: Route, position: int, merit: float) -> OpenEntry:
        states[*route, position] = game.result(states[route], moves[route][position])
        return OpenEntry((*route, position), False, merit)

    open_list = [OpenEntry((), False, math.inf)]
    while True:
        yield open_list
        (route, solved, merit), *open_list = open_list
        parent, at_max = route[:-1], len(route) % 2 == 0
        if solved and not route:
            return
        if not solved and game.is_terminal(states[route]):
            open_list.append(OpenEntry(route, True, min(merit, game.utility(states[route]))))
        elif not solved:  # MAX's children are rival strategies; MIN's are all part of one
            moves[route] = game.actions(states[route])
            positions = range(len(moves[route]) if at_max else 1)
            open_list += [live_child(route, position, merit) for position in positions]
        elif not at_max:  # nothing else below its MAX parent can do better
            open_list = [entry for entry in open_list if entry.route[: len(parent)] != parent]
            open_list.append(OpenEntry(parent, True, merit))
        elif route[-1] + 1 < len(moves[parent]):  # its MIN parent has another reply to try
            open_list.append(live_child(parent, route[-1] + 1, merit))
        else:
            open_list.append(OpenEntry(parent, True, merit))
        open_list.sort(key=lambda entry: (-entry.merit, -len(entry.route), entry.route))


def sss_star(game: Game, state: State) -> Decision:
    """Return the minimax value of `state`, where MAX is to move, and a best action, by SSS*.

    Always take the open node with the highest merit; of equals the deepest, then the leftmost.
    Children are in the order of `game.actions`. Read a leaf's utility only when that leaf is
    taken. In a terminal state, return its utility and None.
    """
    if game.is_terminal(state):
        return game.utility(state), None
    if game.to_move(state) != MAX:
        raise ValueError("SSS* needs MAX to move at the root.")
    *_, best_child, root = (open_list[0] for open_list in open_lists(game, state))
    return root.merit, game.actions(state)[best_child.route[0]]
