"""Reads a search's answer as a path through its graph."""

from typing import Any, NamedTuple

from autograder.portable.checks import Run, once_per_run

from .harness_names import Graph, action_values, as_plain, letters, state_values

LARGE = 30  # states


class Path(NamedTuple):
    states: list[int]
    cost: float

    @property
    def length(self) -> int:
        return len(self.states) - 1


def labels(graph: Graph) -> list[str]:
    """Return each state's name, as feedback shows it."""
    if graph["style"] in ("letters", "objects"):
        return letters(graph)
    return [repr(state).replace(" ", "") for state in state_values(graph)]


def follow(graph: Graph, actions: list[Any], start: int = 0) -> Path:
    """Follow `actions` from `start`, and stop at the first one that cannot be taken."""
    names, states, total = letters(graph), [start], 0
    for action in actions:
        actions_here = offered(graph, states[-1], names)
        if action not in actions_here:
            break
        child, cost = graph["edges"][states[-1]][actions_here.index(action)]
        states.append(child)
        total += cost
    return Path(states, total)


def offered(graph: Graph, state: int, names: list[str]) -> list[Any]:
    """Return a state's actions, as they appear in an answer."""
    return [as_plain(action) for action in action_values(graph, state, names)]


def path_to_goal(graph: Graph, actions: list[Any]) -> Path | None:
    path = follow(graph, actions)
    return path if path.length == len(actions) and path.states[-1] in graph["goals"] else None


@once_per_run
def solution(run: Run) -> Path | None:
    """Return the path that the answer describes, if it is a solution."""
    return path_to_goal(run.case, run.answer) if run.returned and type(run.answer) is list else None
