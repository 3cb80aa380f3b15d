"""Uninformed and informed search.

A search returns a list of actions: `[]` if it starts at a goal, `None` if there is no solution.
"""

from typing import Literal

from .problem import Action, Heuristic, Problem, State


def breadth_first_search(problem: Problem) -> list[Action] | None:
    """Return a solution with the fewest actions, or None if there is no solution.

    Expand the shallowest states first, and do not expand a state over and over.
    """
    raise NotImplementedError


def depth_first_search(problem: Problem) -> list[Action] | None:
    """Return any solution, or None if there is no solution.

    Expand the deepest state first, children in any order, and do not go round cycles.
    """
    raise NotImplementedError


def depth_limited_search(problem: Problem, limit: int) -> list[Action] | Literal["cutoff"] | None:
    """Search depth first for a solution of at most `limit` actions, and return it.

    Failing that, return "cutoff" if a longer solution exists, and None if no path at all is
    `limit` actions long. In any other case either will do.
    """
    raise NotImplementedError


def iterative_deepening_search(problem: Problem) -> list[Action] | None:
    """Return a solution with the fewest actions, or None if there is no solution.

    Search in depth-first passes, each starting afresh and going one action deeper than the last.
    """
    raise NotImplementedError


def uniform_cost_search(problem: Problem) -> list[Action] | None:
    """Return a cheapest solution, or None if there is no solution.

    Expand the state with the lowest path cost first.
    """
    raise NotImplementedError


def greedy_search(problem: Problem, h: Heuristic) -> list[Action] | None:
    """Return a solution, or None if there is no solution.

    Of all the states that wait, expand the one with the lowest `h(state)` first.
    """
    raise NotImplementedError


def astar_search(problem: Problem, h: Heuristic) -> list[Action] | None:
    """Return a cheapest solution, or None if there is no solution.

    Expand the state with the lowest path cost plus `h(state)` first. `h` never overestimates,
    but it need not be consistent.
    """
    raise NotImplementedError
