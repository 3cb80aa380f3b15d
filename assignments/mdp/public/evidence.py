"""Finds the known mistake that an answer shows.

A probe is a small extra problem that the harness runs. It earns no marks, but its values tell how
many sweeps were made.
"""

from math import inf, isclose, log
from typing import Any

from autograder.portable.checks import Run

from .harness import DOOR_COSTS, DOOR_OPENS

SWEEPS_TO_SETTLE = 140  # a right run takes some 160 on a probe


def is_discounted(run: Run) -> bool:
    """Return whether the expected cost, or its future part, was scaled by a round factor."""
    case = run.case
    outcomes = case["table"][case["state"]][case["action"]]
    future = sum(chance * case["values"][after] for chance, after, _ in outcomes)
    factors = [1 - (run.key - run.answer) / part for part in (future, run.key) if part]
    return any(0.75 <= factor < 1 and isclose(factor, round(factor, 3)) for factor in factors)


def sweeps_made(gap: Any) -> float | None:
    """Work out the number of sweeps from the gap between the values of a probe's two doors.

    Each sweep widens the gap in the same way from any start. Return infinity if the values
    converged, and None if no number of correct sweeps gives that gap.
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
    """Return whether it stopped after a multiple of 100 sweeps, at a door that rarely opens.

    The sweeps are counted from its calls to `transitions`, or from its value if it began at 0.
    """
    counts = [run.record.calls]
    if 0 < (still_to_go := 1 - run.answer["A"] / run.key["values"]["A"]) < 1:
        counts.append(round(log(still_to_go, 1 - run.case["stiff"]), 2))
    return any(count > 1 and count % 100 in (99, 0, 1) for count in counts)


def mistake_in_stopping(run: Run) -> str | None:
    """Return the mistake in the stopping rule, for values that have not converged."""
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
