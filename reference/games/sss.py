"""SSS*: best-first search among MAX's partial strategies."""

import math
from collections.abc import Callable
from typing import NamedTuple

from .game import MAX, Action, Decision, Game, State

Route = tuple[int, ...]  # the children taken from the root, each counted from 0


class OpenEntry(NamedTuple):
    """A node on the open list. No strategy through it is worth more than its merit."""

    route: Route
    solved: bool  # otherwise it is LIVE
    merit: float


# Is told, after each step, the entry that was taken and the open list, best first.
OpenListWatcher = Callable[[OpenEntry, list[OpenEntry]], None]


def sss_search(game: Game, state: State, watch: OpenListWatcher | None = None) -> Decision:
    """Stockman's algorithm (1979). MAX moves at routes of even length."""
    if game.to_move(state) != MAX and not game.is_terminal(state):
        raise ValueError("SSS* needs MAX to move at the root.")
    states: dict[Route, State] = {(): state}
    moves: dict[Route, list[Action]] = {}

    def live_child(route: Route, position: int, merit: float) -> OpenEntry:
        states[*route, position] = game.result(states[route], moves[route][position])
        return OpenEntry((*route, position), False, merit)

    best_action = None
    open_list = [OpenEntry((), False, math.inf)]
    while True:
        route, solved, merit = taken = open_list.pop(0)
        parent, at_max = route[:-1], len(route) % 2 == 0
        if solved and not route:
            return merit, best_action
        if not solved and game.is_terminal(states[route]):
            open_list.append(OpenEntry(route, True, min(merit, game.utility(states[route]))))
        elif not solved:  # MAX's children are rival strategies; MIN's are all part of one
            moves[route] = game.actions(states[route])
            positions = range(len(moves[route]) if at_max else 1)
            open_list += [live_child(route, position, merit) for position in positions]
        elif not at_max:  # nothing else below its MAX parent can do better
            open_list = [entry for entry in open_list if entry.route[: len(parent)] != parent]
            open_list.append(OpenEntry(parent, True, merit))
            if not parent:
                best_action = moves[parent][route[-1]]
        elif route[-1] + 1 < len(moves[parent]):  # its MIN parent has another reply to try
            open_list.append(live_child(parent, route[-1] + 1, merit))
        else:
            open_list.append(OpenEntry(parent, True, merit))
        open_list.sort(key=lambda entry: (-entry.merit, -len(entry.route), entry.route))
        if watch:
            watch(taken, list(open_list))


def sss_star(game: Game, state: State) -> Decision:
    """Return the minimax value of `state`, where MAX is to move, and a best action, by SSS*.

    Always take the open node with the highest merit; of equals the deepest, then the leftmost.
    Children are in the order of `game.actions`. Read a leaf's utility only when that leaf is
    taken. In a terminal state, return its utility and None.
    """
    return sss_search(game, state)
