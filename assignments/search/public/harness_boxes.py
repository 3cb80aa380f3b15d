"""Walks through a student's formulation of the glass boxes. This judges nothing."""

from copy import deepcopy
from typing import Any

from autograder.portable.attempt import Record

SHORT_ROW = 40  # boxes
SHORT_STATE = 100  # characters


def unlock_boxes(formulation: Any, count: int, record: Record) -> list[list[Any]] | None:
    """Unlock every box, and return each state's number of actions and whether it is a goal.

    Return None for a long row with large states, because a correct answer may be very slow there.
    """
    problem = formulation(count)
    formulation(count + 1)  # a second row of boxes must not disturb the first

    def survey(state: Any) -> list[Any]:
        return [len(list(problem.actions(state))), bool(problem.is_goal(state))]

    trail: list[list[Any]] = []
    states, taken, record.costs = [problem.initial], [], []
    while len(trail) < len(states) <= count + 2:
        state = states[-1]
        if count > SHORT_ROW and _may_be_bulky(state):
            return None
        trail.append(survey(state))
        for action in list(problem.actions(state)):
            # A state that cannot be hashed may be changed in place, so it is handed over as a copy.
            after = problem.result(state if _hashable(state) else deepcopy(state), action)
            if after not in states[-2:]:
                record.costs.append(_or_error(problem.action_cost, state, action, after))
                states.append(after)
                taken.append(action)
                break
    del states[len(trail) :]
    record.hashable = all(map(_hashable, [*states, *taken]))
    record.repeatable = _or_error(
        lambda: (
            list(map(survey, states)) == trail
            and list(map(problem.result, states[:-1], taken)) == states[1:]
        )
    )
    return trail


def _may_be_bulky(state: Any) -> bool:
    shown = repr(state)
    return len(shown) > SHORT_STATE or " at 0x" in shown


def _hashable(value: Any) -> bool:
    return isinstance(_or_error(hash, value), int)


def _or_error(function: Any, *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
