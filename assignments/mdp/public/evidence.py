"""What an answer, or the answers on the harness's probes, show about the code that gave them."""

from math import inf, isclose, log
from typing import Any

from autograder.portable.checks import Run

from .harness import DOOR_COSTS, DOOR_OPENS

SWEEPS_TO_SETTLE = 140  # a right run takes some 160 on a probe


def is_discounted(run: Run) -> bool:
    """Whether an expected cost has the future's part, or all of it, shrunk by a round factor."""
    case = run.case
    outcomes = case["table"][case["state"]][case["action"]]
    future = sum(chance * case["values"][after] for chance, after, _ in outcomes)
    factors = [1 - (run.key - run.answer) / part for part in (future, run.key) if part]
    return any(0.75 <= factor < 1 and isclose(factor, round(factor, 3)) for factor in factors)


def sweeps_made(gap: Any) -> float | None:
    """From the gap between a probe's doors, which each sweep widens alike from any start.

    Infinite if they settled, and None if no number of right sweeps would leave that gap.
    """
    if type(gap) is not float:
        return None
    still_to_go = 1 - gap * DOOR_OPENS / (DOOR_COSTS[1] - DOOR_COSTS[0])
    if abs(still_to_go) < (1 - DOOR_OPENS) ** SWEEPS_TO_SETTLE:
        return inf
    if not 0 < still_to_go < 1:
        return None
    sweeps = log(still_to_go, 1 - DOOR_OPENS)
    return round(sweeps) if isclose(sweeps, round(sweeps), abs_tol=1e-3) else None


def stopped_on_a_round_number(run: Run) -> bool:
    """At a stiff door: going by its calls to `transitions`, or by its value if it began at 0."""
    counts = [run.record.calls]
    if 0 < (still_to_go := 1 - run.answer["A"] / run.key["values"]["A"]) < 1:
        counts.append(round(log(still_to_go, 1 - run.case["stiff"]), 2))
    return any(count > 1 and count % 100 in (99, 0, 1) for count in counts)


def why_it_stopped(run: Run) -> str | None:
    """The mistake in the stopping rule, for values that have not settled."""
    made = {name: sweeps_made(gap) for name, gap in getattr(run.record, "gaps", {}).items()}
    if not made or None in made.values():
        return None
    unsettled = {name for name, sweeps in made.items() if sweeps != inf}
    if not unsettled:
        if "stiff" in run.case and stopped_on_a_round_number(run):
            return "vi-sweep-count-short"
        return "vi-no-abs" if run.case.get("changes_sign") else None
    if len(set(made.values())) == 1:
        # `old = new` joins the tables only after the first sweep.
        return "vi-aliased-tables" if made["rising"] in (0, 1, 2) else "vi-sweep-count-short"
    if unsettled in ({"quiet ends"}, {"quiet ends", "rising", "falling"}):
        return "vi-last-change-only"
    # From a start above them all every door falls, and only a step that leads to one rises.
    one_way = ("rising" in unsettled) != ("falling" in unsettled)
    return "vi-no-abs" if one_way or made["quiet ends"] == 1 else None
