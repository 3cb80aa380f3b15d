"""Alpha-beta with one known mistake, in each style that makes the mistake behave differently."""

from math import inf
from typing import Any

from reference.games import MAX, Game
from reference.games.game import Decision, State

EXTRA_PLIES = {"too deep": 1, "too shallow": -1}

# A state, α, β and the best value so far. That is None on entering, and is set after each child.
Event = tuple[State, float, float, float | None]


def _maximises(game: Game, state: State, ply: int, mistake: str) -> bool:
    rightly = game.to_move(state) == MAX
    if mistake == "swapped" or (mistake == "swapped below root" and ply):
        return not rightly
    if mistake == "always max" or (mistake == "max at root" and not ply):
        return True
    if mistake == "always the root's":
        return rightly == (ply % 2 == 0)
    return ply % 2 == 0 if mistake == "max starts" else rightly


def _score(game: Game, state: State, ply: int, depth: float, evaluate: Any, mistake: str) -> Any:
    """Return the state's utility or estimate, or None if the search goes on from it."""
    if not ply and mistake in ("too deep", "terminal missed"):
        mistake = ""  # the root has its own tests
    limit = 2 * depth if mistake == "rounds" else depth + EXTRA_PLIES.get(mistake, 0)
    if game.is_terminal(state) and mistake != "terminal missed":
        estimated = mistake == "terminal estimated" or (mistake == "limit first" and ply >= limit)
        return evaluate(state) if estimated else game.utility(state)
    return evaluate(state) if ply >= limit else None


def faulty_alpha_beta(
    game: Game,
    root: State,
    depth: float = inf,
    evaluate: Any = None,
    *,
    mistake: str,
    hard: str = "",
    cuts_on_value: bool = False,
    latest: bool = False,
    root_loop: bool = False,
    bounds: tuple[float, float] = (-inf, inf),
    events: list[Event] | None = None,
) -> Decision:
    """Run alpha-beta with a maximising and a minimising side, and add what it does to `events`.

    `hard` says when it returns a bound in place of a value: "always", or only when it made "no
    cut". With `root_loop`, the root has a loop of its own, which never cuts.
    """
    events = [] if events is None else events

    def search(state: State, window: list[float], ply: int) -> Decision:
        events.append((state, window[0], window[1], None))
        if (value := _score(game, state, ply, depth, evaluate, mistake)) is not None:
            return value, None
        side, sign = (0, 1) if _maximises(game, state, ply, mistake) else (1, -1)
        best, best_action = window[side] if hard else -sign * inf, None
        for action in game.actions(state):
            handed = window if mistake == "ab-shared-bounds" else window.copy()
            if mistake == "ab-no-deep-cutoff":
                handed = [-inf, inf]
                handed[side] = best if ply else window[side]
            elif mistake == "ab-root-window-reset" and not ply:
                handed = list(bounds)
            value = search(game.result(state, action), handed, ply + 1)[0]
            if sign * value > sign * best or (mistake == "tie from bound" and value == best):
                best, best_action = value, action
            may_cut = ply or not root_loop
            if may_cut and cuts_on_value and sign * best >= sign * window[1 - side]:
                break
            tighter = sign * best > sign * window[side] and mistake != "ab-no-pruning"
            if tighter or mistake == "bound overwritten":
                window[side] = value if latest else best
            events.append((state, window[0], window[1], best))
            closed = window[0] > window[1] or (
                window[0] == window[1] and mistake != "ab-strict-cut"
            )
            if may_cut and closed and not cuts_on_value:
                return window[1 - side] if hard == "always" else best, best_action
        return best, best_action

    return search(root, list(bounds), 0)
