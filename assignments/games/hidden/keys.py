"""Finishes each case of the tree searches, and computes what the checks need to know of it."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from autograder.authoring import variants
from autograder.portable.attempt import Record
from problem_bank.mistakes.alpha_beta import faulty_alpha_beta
from reference.games import MAX, MIN, alpha_beta, depth_limited_alpha_beta, sss_star

from ..public.harness_game import Table, TableGame
from .faulty_searches import negamax
from .tables import plies, unfolded_size

# Beyond this many nodes, an SSS* that never purges runs out of time, and would lose a second line.
MOST_FOR_SSS = 130


def prepare(search: str, case: Table) -> Table | None:
    if search == "sss_star" and (case["first"] == MIN or unfolded_size(case) > MOST_FOR_SSS):
        return None
    if search == "depth_limited_alpha_beta" and "depth" not in case:
        case = _at_any_depth(case)
    # Room to find every state again from the root, many times over.
    depth = max(*plies(case), case.get("depth", 0))
    return case | {"budget": 500 + 40 * unfolded_size(case) * (depth + 1)}


def _at_any_depth(case: Table) -> Table:
    """Return a game that goes on from its leaves, with the same estimates at every depth.

    MAX is to move at the limit. So a mistake in counting plies, in scoring terminal states or in
    the sign of an estimate fails only its own rubric line.
    """
    depth = max(2, *plies(case))
    depth += (depth + (case["first"] == MIN)) % 2
    kids = [below or None for below in case["kids"]] if case["kids"][0] else case["kids"]
    return case | {"kids": kids, "depth": depth}


def _run(search: Callable[..., Any], case: Table) -> tuple[float, list[int]]:
    """Return the value that a search finds, and the nodes that it reads."""
    game = TableGame(case, Record())
    limit = {"depth": case["depth"], "evaluate": game.estimate} if "depth" in case else {}
    return search(game, game.root, **limit)[0], sorted(game.read)


def best_children(case: Table, depth: Any) -> list[int]:
    game = TableGame(case | {"budget": math.inf}, Record())
    if not case["kids"][0] or depth == 0:
        return []
    values = {
        child: depth_limited_alpha_beta(game, state, depth - 1, game.estimate)[0]
        for action, child in game.moves(0).items()
        for state in [game.result(game.root, action)]
    }
    best = (max if case["first"] == MAX else min)(values.values())
    return [child for child, value in values.items() if value == best]


def key(search: str, case: Table) -> dict[str, Any]:
    value, reads = _run(depth_limited_alpha_beta if "depth" in case else alpha_beta, case)
    best = best_children(case, case.get("depth", math.inf))
    wrong_values = {"excused": _excused(case, value), "capped": _capped(case, value)}
    found = {"value": value, "best": best, **wrong_values}
    if search == "minimax" or unfolded_size(case) > len(case["kids"]):
        return found  # where lines of play meet, a cache may rightly change what is read
    if search == "sss_star":
        leaves = [v for v, below in zip(case["values"], case["kids"], strict=True) if not below]
        reads = _run(sss_star, case)[1]
        return found | (
            {"reads": reads, "may_read": reads} if len({*leaves}) == len(leaves) else {}
        )

    # Of the searches that do not cut on equality, a fail-hard one reads the most.
    may_read = _run(partial(faulty_alpha_beta, mistake="ab-strict-cut", hard="always"), case)[1]
    return found | {"reads": reads, "may_read": may_read}


def _capped(case: Table, value: float) -> list[float]:
    """Return the wrong values of searches that take 1 for the highest possible utility."""
    if {1, -1}.isdisjoint(case["values"]):
        return []
    searches = variants(negamax, mistake="stops at one", prunes=[False, True])
    return sorted({_run(search, case)[0] for search in searches} - {value})


def _excused(case: Table, value: float) -> list[float]:
    """Return the wrong values that the rubric line `sides` charges for."""
    if case["first"] == MAX:
        return []
    searches = variants(faulty_alpha_beta, mistake=["max starts", "max at root"])
    return [-value, *(_run(search, case)[0] for search in searches)]


def prepare_timed(case: Table) -> Table:
    """Add a budget to the case, and for each node the root's move that leads to it."""
    branch = [0] * len(case["kids"])
    for node, below in enumerate(case["kids"]):
        for child in below or ():
            branch[child] = branch[node] or child
    passes = 2 + (case["depth"] if None in case["kids"] else max(plies(case)))
    # A search that seldom looks at the clock must get as far as looking.
    extras = {"branch": branch, "budget": 5000 + 12 * len(branch) * passes}
    return {"seconds": 1, "overruns_at": 1} | case | extras


def timed_key(case: Table) -> dict[str, Any]:
    depth = case["depth"]
    return {"best": best_children(case, depth), "best_deeper": best_children(case, depth + 1)}
