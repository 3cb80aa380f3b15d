"""Known faulty variants of the game searches, and what to tell a student who follows one."""

from reference.games import MAX, TreeGame

from ..mistakes import explained
from ..mistakes.alpha_beta import Event, faulty_alpha_beta
from .runs import Pruning, watch_alpha_beta
from .trees import UNBOUNDED, Bounds, Restricted, recast

MINIMAX = explained("minimax-roles-swapped", "minimax-always-max")
PRUNING = explained(
    "ab-strict-cut",
    "ab-no-deep-cutoff",
    "ab-root-window-reset",
    "ab-no-pruning",
    "ab-shared-bounds",
    "ab-right-to-left",
    "minimax-roles-swapped",
)


def miscast(game: TreeGame) -> dict[str, TreeGame]:
    """Return the tree as it looks under each mistake about whose turn it is."""
    even, odd = game.players
    return {
        "minimax-roles-swapped": recast(game, odd, even),
        "minimax-always-max": recast(game, MAX, MAX),
    }


def faulty_run(slug: str, game: TreeGame, bounds: Bounds = UNBOUNDED) -> Pruning:
    """Run alpha-beta with one of the mistakes in `PRUNING`."""
    if slug == "ab-right-to-left":
        return watch_alpha_beta(Restricted(game, lambda node: game.actions(node)[::-1]), bounds)
    if slug in MINIMAX:
        return watch_alpha_beta(miscast(game)[slug], bounds)
    events: list[Event] = []
    value, _ = faulty_alpha_beta(game, (), mistake=slug, bounds=bounds, events=events)
    return Pruning(game, value, events)
