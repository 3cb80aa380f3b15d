"""Follows one course of action through a student's model, as `harness.chart` wrote it down."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from math import isclose
from typing import Any

from autograder.portable.checks import Failure, Run, brief

from .test_planning import is_number

NEGLIGIBLE = 1e-9  # the probability of not having reached a goal that is small enough to ignore
STUCK = 0.99  # if this share of it remains after time to visit every state, no goal is reached


def outcomes(run: Run, state: int, action: str) -> list[Any]:
    """Return the outcomes that have a probability above 0."""
    ways = dict(run.answer[state])[action]
    place = f"In {run.record.names[state]}, {action!r}"
    if not all(
        is_number(chance) and chance > -1e-9 and is_number(cost) for chance, _, cost in ways
    ):
        raise Failure(f"{place} has a probability or a cost that cannot be right.", kind="number")
    if not isclose(total := sum(way[0] for way in ways), 1, abs_tol=1e-7):
        message = f"{place} has probabilities that add up to {total:.6g}."
        raise Failure(message, mistake="model-probabilities")
    return [way for way in ways if way[0] > 0]


def offered(run: Run, state: int) -> list[str]:
    return sorted(action for action, _ in run.answer[state] or ())


def average_cost(run: Run, plan: Sequence[str], choice: Sequence[str] = ()) -> float:
    """Return the expected cost of following `plan` in the student's model.

    Its actions are taken in turn, at the start and in each state that offers `choice`. The last is
    repeated. Every other state must offer just one action.
    """
    moves: dict[tuple[int, int], tuple[int, list[Any]]] = {}

    def move(state: int, made: int) -> tuple[int, list[Any]]:
        actions = offered(run, state)
        if not made or (choice and actions == sorted(choice)):
            return min(made + 1, len(plan)), outcomes(run, state, plan[min(made, len(plan) - 1)])
        if len(actions) != 1:
            message = f"On the way, {run.record.names[state]} offers {brief(actions)}."
            raise Failure(message, mistake="model-second-choice" if actions else "model-dead-end")
        return made, outcomes(run, state, actions[0])

    crowd, paid, before = {(0, 0): 1.0}, 0.0, 1.0
    for step in count(1):
        later: dict[tuple[int, int], float] = defaultdict(float)
        for place, share in crowd.items():
            if place not in moves:
                moves[place] = move(*place)
            made, ways = moves[place]
            for chance, state, cost in ways:
                paid += share * chance * cost
                if run.answer[state] is not None:
                    later[state, made] += share * chance
        if (left := sum(later.values())) < NEGLIGIBLE:
            return paid
        if step % (len(run.answer) * (len(plan) + 1)) == 0:
            if left > STUCK * before:
                break
            before = left
        crowd = later
    raise Failure(f"After {plan[0]!r}, the model may never reach a goal.", kind="endless")
