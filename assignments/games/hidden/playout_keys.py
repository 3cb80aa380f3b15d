"""Finishes each case of the Monte Carlo questions, and computes its key."""

import math
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import Any

from reference.games import MAX, ucb1

from ..public.harness_game import Table
from .certainty import playout_ranges, reply_sharings, share, sure_iterations, winning_moves
from .tables import maximises, plies

RARE = Fraction(1, 10**10)  # the chance that a right count falls off one end of its range


def with_budget(case: Table) -> Table:
    return case | {
        "budget": 100 * len(case["kids"]) * (case.get("plays", 1) + case.get("count", 1))
    }


@cache
def likely_counts(plays: int, one_in: int) -> tuple[int, int]:
    """Return the range of a binomial count. The chance of passing either end is below `RARE`."""
    ways = [math.comb(plays, k) * (one_in - 1) ** (plays - k) for k in range(plays + 1)]

    def rare_run(terms: list[int]) -> int:
        limit = math.floor(RARE * one_in**plays)
        return sum(total <= limit for total in accumulate(terms))

    return rare_run(ways), plays - rare_run(ways[::-1])


def leaf_counts(case: Table) -> dict[int, tuple[int, int]]:
    one_in = {0: 1}
    for node, below in enumerate(case["kids"]):
        one_in |= dict.fromkeys(below, one_in[node] * len(below))
    leaves = (node for node, below in enumerate(case["kids"]) if not below)
    return {leaf: likely_counts(case["plays"], one_in[leaf]) for leaf in leaves}


def win_rates(case: Table) -> dict[int, float]:
    means = {child: sum(map(share, ends)) / len(ends) for child, ends in case["scripts"].items()}
    return {child: mean if case["first"] == MAX else 1 - mean for child, mean in means.items()}


def selections(case: Table) -> dict[str, list[int]]:
    """Return the nodes that a correct selection `passes`, and those where it `ends`."""
    grown, passes, ends = case["grown"], [0], []
    for node in passes:
        below = case["kids"][node]
        if not below or not all(child in grown for child in below):
            ends.append(node)
            continue
        # A parent's own first playout may be counted in N or not.
        for total in {grown[node][1], sum(grown[child][1] for child in below)}:
            scores = {k: ucb1(grown[k][0], grown[k][1], total, case["c"]) for k in below}
            top = max(scores.values()) - 1e-9
            passes += [child for child in below if scores[child] >= top and child not in passes]
    return {"passes": passes, "ends": ends}


def expandable(case: Table) -> Table | None:
    """Keep a case only if its node has an untried action, which shrinking may have removed."""
    below = case["kids"][case["at"]]
    return case if below == [] or not set(below or ()) <= case["grown"].keys() else None


def gains(case: Table) -> dict[int, float]:
    """Return the wins that a playout adds to each node on its way up."""
    parents = {child: node for node, below in enumerate(case["kids"]) for child in below or ()}
    path, depths, won = [case["at"]], plies(case), share(case["utility"])
    while path[-1]:
        path.append(parents[path[-1]])
    return {node: 1 - won if maximises(case, depths[node]) else won for node in path}


def prepare_mcts(case: Table) -> Table | None:
    """Add enough iterations to make the best move certain, or return None if no number does."""
    iterations = case.get("iterations") or sure_iterations(case)
    if iterations is None:
        return None
    return {"seed": 0} | case | {"iterations": iterations, "budget": 1000 + 40 * iterations**2}


def mcts_key(case: Table) -> dict[str, Any]:
    kids = case["kids"]

    def forced(node: int) -> bool:
        return bool(kids[node]) and all(kids[child] is None for child in kids[node])

    return {
        "best": winning_moves(case),
        "playouts": playout_ranges(case) if forced(0) else [],
        "replies": {n: [*map(sorted, reply_sharings(case, n))] for n in kids[0] if forced(n)},
    }
