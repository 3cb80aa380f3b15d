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


def mistake_in_stopping(run: Run) -> str | None:
    """Return the mistake in the stopping rule, for values that have not converged."""
    made = [sweeps_made(gap) for gap in getattr(run.record, "gaps", {}).values()]
    if not made or None in made or set(made) == {inf}:
        return None
    return "vi-stops-at-once" if set(made) <= {0, 1, 2} else "vi-stops-early"
