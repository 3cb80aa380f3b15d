"""Calls a student's code and records what it asks. This runs beside that code, and judges none."""

from collections import deque
from copy import deepcopy
from types import SimpleNamespace
from typing import Any

from autograder.portable.attempt import Record
from reference.search.problem import Problem

from .harness_names import Graph, action_values, another, as_plain, letters, state_values

SHOWN_STEPS = 60


@Problem.register
class GraphProblem(SimpleNamespace):
    def __repr__(self) -> str:
        return f"<a problem that starts at {self.initial!r}>"

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


def run_search(search: Any, graph: Graph, record: Record) -> Any:
    """Records `opened`, the states whose actions were asked for, and `expanded`, those whose
    actions were then followed: each once, or every time if the search works in `passes`."""
    edges, goals, budget, passes = graph["edges"], graph["goals"], graph["budget"], graph["passes"]
    states, names = state_values(graph), letters(graph)
    numbers = {state: number for number, state in enumerate(states)}
    moves: dict[int, dict[Any, list[Any]]] = {}
    opened: list[int] = []
    expanded: list[int] = []
    followed: set[int] = set()
    record.opened, record.expanded, record.tested_start = opened, expanded, False
    calls = 0

    def number_of(state: Any) -> int:
        try:
            return numbers[state]
        except (KeyError, TypeError):
            raise ValueError(f"{state!r} is not a state of this problem") from None

    def moves_from(here: int) -> dict[Any, list[Any]]:
        if here not in moves:
            moves[here] = dict(zip(action_values(graph, here, names), edges[here], strict=True))
        return moves[here]

    def edge(here: int, action: Any) -> list[Any]:
        try:
            return (moves.get(here) or moves_from(here))[action]
        except (KeyError, TypeError):
            raise ValueError(f"{action!r} is not an action in {states[here]!r}") from None

    def actions(state: Any) -> list[Any]:
        nonlocal calls
        here = number_of(state)
        calls += 1
        if calls > budget:
            raise record.over_budget()
        if len(opened) < SHOWN_STEPS and opened[-1:] != [here]:
            opened.append(here)
        return list(moves_from(here))

    def result(state: Any, action: Any) -> Any:
        here = number_of(state)
        child = edge(here, action)[0]
        if here not in followed or (passes and expanded[-1] != here and len(expanded) < 50_000):
            followed.add(here)
            expanded.append(here)
        return another(states[child])

    def is_goal(state: Any) -> bool:
        here = number_of(state)
        if not here and not expanded:
            record.tested_start = True
        return here in goals

    def action_cost(state: Any, action: Any, next_state: Any) -> Any:
        child, cost = edge(number_of(state), action)
        if number_of(next_state) != child:
            raise ValueError(f"{action!r} does not lead from {state!r} to {next_state!r}")
        return cost

    parts = {"actions": actions, "result": result, "is_goal": is_goal, "action_cost": action_cost}
    problem = GraphProblem(initial=states[0], **parts)
    before = dict(vars(problem))
    if "h" in graph:
        estimates = graph["h"]
        answer = search(problem, lambda state: estimates[number_of(state)])
    else:
        answer = search(problem, graph["limit"]) if "limit" in graph else search(problem)
    if vars(problem) != before:
        record.changed_arguments = True
    if isinstance(answer, tuple | deque):
        record.container = type(answer).__name__
    if isinstance(answer, list | tuple | deque):
        return [as_plain(step) for step in answer]
    return as_plain(answer)


def unlock_boxes(formulation: Any, count: int, record: Record) -> list[list[Any]]:
    """Keeps unlocking. For each state on the way: how many actions it has, and if it is a goal."""
    problem = formulation(count)
    formulation(count + 1)  # a second row of boxes must not disturb the first

    def survey(state: Any) -> list[Any]:
        return [len(list(problem.actions(state))), bool(problem.is_goal(state))]

    trail: list[list[Any]] = []
    states, taken, record.costs = [problem.initial], [], []
    while len(trail) < len(states) <= count + 2:
        state = states[-1]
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


def _hashable(value: Any) -> bool:
    return isinstance(_or_error(hash, value), int)


def _or_error(function: Any, *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def estimate_each(heuristic: Any, case: dict[str, Any], record: Record) -> list[Any]:
    return [heuristic(state) for state in case["states"]]
