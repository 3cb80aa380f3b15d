"""Known faulty variants of the game searches, and what to tell a student who follows one."""

import math

from reference.games import MAX, TreeGame
from reference.games.game import Decision, State

from .runs import Event, Pruning, watch_alpha_beta
from .trees import UNBOUNDED, Bounds, Restricted, recast

MINIMAX = {
    "minimax-roles-swapped": "You swapped the players: a square takes the highest value and a "
    "circle the lowest.",
    "minimax-always-max": "You took the highest value on every level, but MIN takes the lowest.",
}
PRUNING = {
    "ab-strict-cut": "You went on when α = β. Equality is enough for a cut.",
    "ab-no-deep-cutoff": "You compared each node with its parent only. Hand both bounds down: one "
    "from any ancestor can cause a cut.",
    "ab-root-window-reset": "You began each of the root's children afresh. Hand down the bound "
    "that the root has so far.",
    "ab-no-pruning": "You never tightened the bounds. MAX raises α and MIN lowers β after each "
    "child.",
    "ab-shared-bounds": "You carried a child's bounds back up, which prunes too early. Bounds go "
    "down only; what comes up is a value.",
    "ab-right-to-left": "You took the children from right to left.",
    "minimax-roles-swapped": MINIMAX["minimax-roles-swapped"],
}


def miscast(game: TreeGame) -> dict[str, TreeGame]:
    """The tree as each misreading of the players sees it."""
    even, odd = game.players
    return {
        "minimax-roles-swapped": recast(game, odd, even),
        "minimax-always-max": recast(game, MAX, MAX),
    }


def faulty_alpha_beta(slug: str, game: TreeGame, alpha: float, beta: float) -> Pruning:
    """Alpha-beta with the one fault in its bounds that `slug` names."""
    events: list[Event] = []

    def search(state: State, window: list[float], ply: int) -> Decision:
        events.append((state, window[0], window[1], None))
        if game.is_terminal(state):
            return game.utility(state), None
        side, better = (0, max) if game.to_move(state) == MAX else (1, min)
        best, best_action = UNBOUNDED[side], None
        for action in game.actions(state):
            handed = window if slug == "ab-shared-bounds" else window.copy()
            if slug == "ab-no-deep-cutoff":
                handed = [-math.inf, math.inf]
                handed[side] = best if ply else window[side]
            elif slug == "ab-root-window-reset" and ply == 0:
                handed = [alpha, beta]
            value, _ = search(game.result(state, action), handed, ply + 1)
            if better(best, value) != best:
                best, best_action = value, action
            if slug != "ab-no-pruning":
                window[side] = better(window[side], best)
            events.append((state, window[0], window[1], best))
            if window[0] > window[1] or (window[0] == window[1] and slug != "ab-strict-cut"):
                break
        return best, best_action

    return Pruning(game, search((), [alpha, beta], 0)[0], events)


def faulty_run(slug: str, game: TreeGame, bounds: Bounds = UNBOUNDED) -> Pruning:
    """Alpha-beta as someone with one of the `PRUNING` misconceptions runs it."""
    if slug == "ab-right-to-left":
        return watch_alpha_beta(Restricted(game, lambda node: game.actions(node)[::-1]), bounds)
    if slug in MINIMAX:
        return watch_alpha_beta(miscast(game)[slug], bounds)
    return faulty_alpha_beta(slug, game, *bounds)
