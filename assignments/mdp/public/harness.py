"""Calls a student's code. It runs in the sandbox, and judges nothing.

A planning case is a dict. `table[state][action]` lists the outcomes, and has a row for every
state. `goals` lists the goals. The other entries are the function's arguments.
"""

import contextlib
from collections.abc import Callable
from copy import copy, deepcopy
from functools import lru_cache
from typing import Any

from autograder.portable.attempt import OverBudget, Record
from autograder.portable.tracing.steps import untraced
from reference.mdp.problem import MDP

Case = dict[str, Any]

MOST_STATES = 200  # in a student's model
USUAL_BUDGET = 100_000  # of calls to `transitions`
DOOR_OPENS, DOOR_COSTS = 0.1, (200_000, 300_000)  # in a probe


@MDP.register
class GivenMDP:
    """The MDP that a student's code gets. It has only what the handout promises."""

    def __init__(self, **parts: Any) -> None:
        vars(self).update(parts)

    def __repr__(self) -> str:
        return "<an MDP>"


class Rows(dict[Any, Any]):
    def __missing__(self, key: Any) -> Any:
        raise LookupError(f"{key!r} is not a state of this MDP")


def _call(function: Any, case: Case, table: Rows, record: Record, *arguments: Any) -> Any:
    goals, budget, calls = case["goals"], case.get("budget", USUAL_BUDGET), 0

    def transitions(state: Any, action: Any) -> list[Any]:
        nonlocal calls
        calls += 1
        if calls > budget:
            raise record.over_budget()
        try:
            return [*table[state][action]]
        except KeyError:
            raise LookupError(f"{action!r} is not an action in {state!r}") from None

    mdp = GivenMDP(
        states=list(table),
        initial=next(iter(table)),
        is_goal=lambda state: state in goals,
        actions=lambda state: [*table[state]],
        transitions=transitions,
    )
    before = vars(mdp) | {"states": list(table)}
    lent = [dict(argument) if type(argument) is dict else argument for argument in arguments]
    answer = function(mdp, *lent)
    if vars(mdp) != before or lent != list(arguments):
        record.changed_arguments = True
    return answer


def _retrying_with_goal_actions(case: Case, call: Callable[[Rows], Any]) -> Any:
    """If the code crashes on a goal with no actions, try again with a free action there.

    The cases that are about goals get no second try, so that mistake costs their line alone.
    """
    table, goals = Rows(case["table"]), case["goals"]
    if case.get("about_goals"):
        return call(table)
    try:
        answer = call(table)
        if "values" in case or not isinstance(answer, dict) or answer.get(goals[0], 0) == 0:
            return answer
    except Exception:
        pass  # if the goal was not the reason, the second try raises the error again
    return call(Rows(table | {goal: {"rest": [(1, goal, 0)]} for goal in goals}))


def cost_action(function: Any, case: Case, record: Record) -> Any:
    arguments = case["state"], case["action"], case["values"]
    return _call(function, case, Rows(case["table"]), record, *arguments)


def _probe(order: str, sign: int, step_to: str) -> Case:
    """Return an MDP with two doors, A and B, and two certain steps, X and Y, in this `order`."""
    table: dict[str, Any] = {state: {"walk": [(1.0, step_to, 1_000_000)]} for state in "XY"}
    for door, cost in zip("AB"[::sign], DOOR_COSTS, strict=True):
        outcomes = [(DOOR_OPENS, "G", sign * cost), (1 - DOOR_OPENS, door, sign * cost)]
        table[door] = {"push": outcomes}
    rows = {state: table.get(state, {}) for state in order}
    return {"table": rows, "goals": ["G"], "tolerance": 0.01, "budget": 10_000}


PROBES = {
    "rising": _probe("XABYG", 1, "A"),
    "falling": _probe("XABYG", -1, "A"),
    "quiet ends": _probe("XABYG", -1, "G"),
}


def _values(function: Any, case: Case, record: Record, tolerance: float) -> Any:
    return _retrying_with_goal_actions(
        case, lambda rows: _call(function, case, rows, record, tolerance)
    )


@lru_cache(1)
def _gaps(function: Any) -> dict[str, float]:
    """Return V(B) - V(A) on each probe. These earn no marks, but tell when the sweeps stopped."""
    with contextlib.suppress(Exception, OverBudget), untraced():
        answers = (_values(function, case, Record(), case["tolerance"]) for case in PROBES.values())
        return {name: float(v["B"] - v["A"]) for name, v in zip(PROBES, answers, strict=True)}
    return {}


def iterate(function: Any, case: Case, record: Record) -> Any:
    """Call `value_iteration`. Record the answer for any `loose` tolerance as `rough`."""
    if "loose" in case:
        record.rough = copy(_values(function, case, record, case["loose"]))
    answer = copy(_values(function, case, record, case["tolerance"]))
    if case["deep"]:
        record.gaps = _gaps(function)
    return answer


def choose(function: Any, case: Case, record: Record) -> Any:
    return _retrying_with_goal_actions(
        case, lambda rows: _call(function, case, rows, record, case["values"])
    )


def chart(model: Any, case: tuple[Any, ...], record: Record) -> list[Any]:
    """Return the model's states, numbered from the initial one.

    Each is None if it is a goal, or else has `[action, outcomes]` for each action. This also
    records the states' `names`, and those that are `unlisted`.
    """
    arguments = deepcopy(case)
    mdp = model(*arguments)
    listed = list(mdp.states)
    states = list(dict.fromkeys([mdp.initial, *listed]))
    numbers = {state: number for number, state in enumerate(states)}

    def number_of(state: Any) -> int:
        if state not in numbers:
            numbers[state] = len(states)
            states.append(state)
        return numbers[state]

    def row(state: Any) -> list[Any]:
        return [
            [
                action if isinstance(action, str) else repr(action),
                [[p, number_of(after), cost] for p, after, cost in mdp.transitions(state, action)],
            ]
            for action in mdp.actions(state)
        ]

    rows = []
    for state in states:  # which grows as new ones are met
        if len(states) > MOST_STATES:
            raise ValueError(f"the model has more than {MOST_STATES} states")
        rows.append(None if mdp.is_goal(state) else row(state))
    record.names = [(s if isinstance(s, str) else repr(s))[:24] for s in states]
    record.unlisted = [number for number, state in enumerate(states) if state not in listed]
    record.changed_arguments = arguments != case
    return rows
