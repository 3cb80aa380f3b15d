"""Tests of the planner. Most cases try one thing.

A case that mixes several things is not charged while a simpler rubric line fails.
"""

from math import isclose, isfinite
from typing import Any

from autograder.portable.checks import (
    Failure,
    Run,
    brief,
    check,
    require_unchanged_arguments,
    with_mistake,
)

from .evidence import is_discounted, mistake_in_stopping

COST, VALUES, POLICY = "expected_cost", "value_iteration", "best_policy"
SIMPLER_LINES = [
    "own_costs",
    "twice",
    "chance",
    "any_costs",
    "goals",
    "settles",
    "tolerance",
    "ahead",
]
CEILINGS = {
    10**power - less for power in range(3, 9) for less in (0, 1)
}  # often used in place of infinity


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e308 and isfinite(value)


def non_goal_states(run: Run) -> list[Any]:
    return [state for state in run.case["table"] if state not in run.case["goals"]]


def require_dict(answer: Any, states: list[Any]) -> None:
    if type(answer) is not dict:
        raise Failure(f"It returned {brief(answer)}, not a dict.", mistake="result-not-dict")
    for state in states:
        if state not in answer:
            raise Failure(f"Its dict lacks the state {state!r}.", kind="lacks")


def wrong_values(run: Run, values: dict[Any, Any], tolerance: float) -> list[Any]:
    """Return the states whose values have a larger error than the stopping rule allows."""
    truth, steps = run.key["values"], run.key["steps"]
    allowed = 2 * tolerance + 1e-14 * max(map(abs, truth.values()))  # and a little for rounding
    return [
        state
        for state in non_goal_states(run)
        if not is_number(value := values.get(state))
        or abs(value - truth[state]) > allowed * steps[state]
    ]


def require_values(run: Run, values: Any, tolerance: float) -> None:
    require_dict(values, non_goal_states(run))
    for state in wrong_values(run, values, tolerance):
        yours, right = values[state], run.key["values"][state]
        if not is_number(yours):
            endless = type(yours) is float
            message = f"V({state!r}) is {brief(yours)}, not a finite number."
            raise Failure(message, mistake="vi-not-finite" if endless else None, kind="odd")
        margin = 2 * tolerance * run.key["steps"][state]
        message = (
            f"V({state!r}) is {yours:.14g}, but should be within {margin:.2g} of {right:.14g}."
        )
        if any(values.get(goal, 0) != 0 for goal in run.case["goals"]):
            raise Failure(message, mistake="vi-goal-not-pinned", kind="goal")
        if yours in CEILINGS and yours < right:
            raise Failure(message, mistake="finite-sentinel", kind="ceiling")
        if run.case["deep"]:  # values that have not settled depend on the start
            raise Failure(message, mistake=mistake_in_stopping(run), kind=f"{yours > right}")
        raise Failure(message, kind=f"{yours:.6g}")


@check("weighs", on="one cost")
@check("own_costs", on="own costs")
@check("twice", on="twice", unless="own_costs")
@check("manners", of=COST, on="odd", unless=SIMPLER_LINES)
def test_gives_the_expected_cost(run: Run) -> None:
    if not is_number(run.answer):
        raise Failure(f"It returned {run.outcome()}, not a finite number.")
    if not isclose(run.answer, run.key, rel_tol=1e-9, abs_tol=1e-7):
        message = f"It returned {run.answer:.10g}, but the expected cost is {run.key:.10g}."
        if run.case.get("repeats"):  # these cases differ from the others only in repeated states
            raise Failure(message, mistake="outcomes-merged")
        raise Failure(message, mistake="vi-discounted" if is_discounted(run) else None)


@check("one_step", of=VALUES, on="sure step")
@check("chance", of=VALUES, on="gamble")
@check("any_costs", of=VALUES, on="any costs")
@check("settles", on="chains")
@check("settles", on=["loops", "bank"], unless=["chance", "any_costs"])
@check("manners", of=VALUES, on="odd", unless=SIMPLER_LINES)
def test_values_are_close_enough(run: Run) -> None:
    if run.ending == "budget":
        raise with_mistake(run.why_no_answer(), "vi-never-stops")
    require_values(run, run.answer, run.case["tolerance"])


@check("goals", of=VALUES, on="goals")
def test_goals_are_worth_nothing(run: Run) -> None:
    if run.ending == "raised" and not any(run.case["table"][goal] for goal in run.case["goals"]):
        raise with_mistake(run.why_no_answer(), "vi-goal-no-actions")
    require_dict(run.answer, [])
    for goal in run.case["goals"]:
        if goal not in run.answer:
            raise Failure(f"Its dict lacks the goal {goal!r}.", mistake="vi-goal-left-out")
        if run.answer[goal] != 0:
            message = f"The goal {goal!r} is worth {brief(run.answer[goal])}."
            raise Failure(message, mistake="vi-goal-not-pinned")
    test_values_are_close_enough(run)


@check("tolerance", on="tolerance", unless=["chance", "any_costs", "settles"])
def test_heeds_the_tolerance(run: Run) -> None:
    loose, tight = run.case.get("loose"), run.case["tolerance"]
    if loose and run.answer == run.record.rough:
        message = f"It gives the very same answer for a tolerance of {loose} as for {tight}."
        raise Failure(message, mistake="vi-ignores-tolerance")
    require_values(run, run.answer, tight)
    if loose:
        require_values(run, run.record.rough, loose)


@check("one_step", of=POLICY, on="sure step")
@check("chance", of=POLICY, on="gamble")
@check("any_costs", of=POLICY, on="any costs")
@check("ahead", on=["chains", "guesses"])
@check("ahead", on=["loops", "bank"], unless=["chance", "any_costs"])
@check("manners", of=POLICY, on="odd", unless=SIMPLER_LINES)
def test_chooses_a_cheapest_action(run: Run) -> None:
    require_dict(run.answer, non_goal_states(run))
    for state, costs in run.key["costs"].items():
        chosen = run.answer[state]
        if chosen not in list(costs):
            raise Failure(f"{brief(chosen)} is not an action in {state!r}.", kind="no action")
        if chosen not in (best := run.key["best"][state]):
            raise Failure(
                f"In {state!r} it takes {chosen!r}, which costs {costs[chosen]:.10g} on average. "
                f"{best[0]!r} costs {costs[best[0]]:.10g}."
            )


@check("goals", of=POLICY, on="goals")
def test_goals_need_no_action(run: Run) -> None:
    if run.ending == "raised" and not any(run.case["table"][goal] for goal in run.case["goals"]):
        raise with_mistake(run.why_no_answer(), "vi-goal-no-actions")
    if type(run.answer) is dict and any(goal in run.answer for goal in run.case["goals"]):
        raise Failure("Its dict has an entry for a goal.", mistake="policy-includes-goals")
    test_chooses_a_cheapest_action(run)


@check("manners", of=[VALUES, POLICY])
def test_holds_only_states(run: Run) -> None:
    for key in run.answer if run.returned and type(run.answer) is dict else ():
        if key not in run.case["table"]:
            raise Failure(f"Its dict has an entry for {brief(key)}, which is not a state.")


@check("manners")
def test_changes_nothing(run: Run) -> None:
    require_unchanged_arguments(run)
