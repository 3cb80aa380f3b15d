"""Finds the known mistake that one failing run proves, if it proves any."""

from itertools import pairwise
from typing import Any

from autograder.portable.checks import Run

from .harness_names import Graph, letters
from .paths import LARGE, follow, offered, path_to_goal

BEST_FIRST = ("uniform_cost_search", "greedy_search", "astar_search")


def of_no_solution(run: Run) -> str | None:
    """Return the mistake of a search that returned no solution, although there is one."""
    if not run.returned or not hasattr(run.record, "opened"):
        return of_no_answer(run)
    if not (run.answer is False or run.answer in (None, "cutoff")):
        return _of_bad_path(run)
    if run.record.found_goal:
        return None if run.key["fewest"] == run.case.get("limit") else "goal-not-returned"
    return "one-branch-only" if _kept_to_one_branch(run) else None


def of_no_answer(run: Run) -> str | None:
    if run.error_type in ("IndexError", "KeyError", "ValueError") and "empty" in run.error_message:
        return "takes-from-empty"
    if run.ending != "budget":
        return None
    if not run.case["passes"]:  # the budget allows for expanding every state many times
        return "endless-repeats"
    exhausted = run.key["is_tree"] and run.key["fewest"] is None
    deepens = getattr(run.record, "passes", 0) > 2 * len(run.case["edges"]) + 2
    return "ids-never-fails" if exhausted and deepens else None


def _of_bad_path(run: Run) -> str | None:
    """Return the mistake in building the path, if undoing it gives a solution."""
    graph, answer = run.case, run.answer
    if type(answer) is not list:
        return "result-not-path"
    if graph["style"] != "letters" or len(graph["edges"]) > LARGE:
        return None  # the small cases show the same mistake, at far less cost
    names = letters(graph)
    actions = [action for state in range(len(names)) for action in offered(graph, state, names)]
    if answer and all(step in names for step in answer):
        return "result-not-path"
    if path_to_goal(graph, answer[::-1]):
        return "path-reversed"
    if answer and answer[0] not in actions and path_to_goal(graph, answer[1:]):
        return "path-extra-start"
    if any(step not in actions for step in answer):
        return "result-not-path"
    stuck_at = follow(graph, answer).states[-1]
    completed = [[first, *answer] for first in offered(graph, 0, names)]
    completed += [[*answer, last] for last in offered(graph, stuck_at, names)]
    if any(path_to_goal(graph, path) for path in completed):
        return "path-end-missing"
    return "path-extra-steps" if _holds_a_solution(graph, answer) else None


def _is_chain(graph: Graph, states: list[int]) -> bool:
    return all(any(child == b for child, _ in graph["edges"][a]) for a, b in pairwise(states))


def _holds_a_solution(graph: Graph, answer: list[Any]) -> bool:
    reached = {0}
    for action in answer[:200]:
        reached |= {follow(graph, [action], state).states[-1] for state in reached}
    return any(goal in reached for goal in graph["goals"])


def _kept_to_one_branch(run: Run) -> bool:
    """Return whether it followed one branch until no child was new or had a lower h."""
    edges, opened = run.case["edges"], list(dict.fromkeys(run.record.opened))
    if run.case["passes"] or len(opened) >= run.case.get("limit", len(edges) + 1):
        return False  # it may have tried other branches, and met the limit on each
    if not opened or not _is_chain(run.case, opened):
        return False
    known = {0} | {child for state in opened[:-1] for child, _ in edges[state]}
    onward = {child for child, _ in edges[opened[-1]]} - known
    if h := run.case.get("h"):
        return all(h[child] >= h[opened[-1]] for child in onward)
    return not onward
