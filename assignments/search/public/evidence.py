"""Finds the known mistake that one failing run shows, if it shows any.

A student is told a mistake's name only when four in five of a rubric line's failures show it. So
two mistakes may share a sign: the one that always shows it is named, and the other is not.
"""

from itertools import pairwise
from typing import Any

from autograder.portable.checks import Run

from .harness_names import Graph, letters
from .paths import LARGE, Path, follow, offered, path_to_goal

DEPTH_FIRST = ("depth_first_search", "depth_limited_search", "iterative_deepening_search")
BEST_FIRST = ("uniform_cost_search", "greedy_search", "astar_search")
ONE_BRANCH = dict.fromkeys(DEPTH_FIRST, "dfs-first-branch-only") | {
    "greedy_search": "greedy-hill-climb"
}
LOWEST_CAP = 5  # passes


def of_no_solution(run: Run) -> str | None:
    """Return the mistake of a search that returned no solution, although there is one."""
    if not hasattr(run.record, "opened"):
        return None
    gave_up = run.returned and (run.answer is False or run.answer in (None, "cutoff"))
    if run.record.found_goal:
        if gave_up or (run.ending == "budget" and run.case["passes"]):
            at_limit = run.key["fewest"] == run.case.get("limit")
            return None if at_limit else "empty-path-as-failure"
        return _of_bad_path(run) if run.returned else None
    if run.returned and not gave_up and type(run.answer) is not list:
        return "result-not-path"
    if run.case["passes"] and _last_pass_was_blocked(run):
        return "ids-visited-kept"
    limited = run.case["passes"] or "limit" in run.case
    if limited and gave_up and run.record.expanded and _tested_all(run):
        return _of_complete_search(run)
    return ONE_BRANCH.get(run.question) if _kept_to_one_branch(run) else None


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
        states = [names.index(name) for name in answer]
        return "result-not-path" if _is_chain(graph, states) else "path-is-visit-order"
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
    if _holds_a_solution(graph, answer):
        return "dfs-path-not-popped" if run.question in DEPTH_FIRST else "path-is-visit-order"
    return None


def _is_chain(graph: Graph, states: list[int]) -> bool:
    return all(any(child == b for child, _ in graph["edges"][a]) for a, b in pairwise(states))


def _holds_a_solution(graph: Graph, answer: list[Any]) -> bool:
    reached = {0}
    for action in answer[:200]:
        reached |= {follow(graph, [action], state).states[-1] for state in reached}
    return any(goal in reached for goal in graph["goals"])


def _tested_all(run: Run) -> bool:
    """Return whether the search tested every state that it reached."""
    children = {child for state in run.record.expanded for child, _ in run.case["edges"][state]}
    return bool(run.record.states_tested > len(children - {0}))


def _kept_to_one_branch(run: Run) -> bool:
    """Return whether it followed one branch until no child was new or had a lower h."""
    edges, opened = run.case["edges"], list(dict.fromkeys(run.record.opened))
    if not opened or run.ending == "budget" or not _is_chain(run.case, opened):
        return False
    known = {0} | {child for state in opened[:-1] for child, _ in edges[state]}
    onward = {child for child, _ in edges[opened[-1]]} - known
    if h := run.case.get("h"):
        return all(h[child] >= h[opened[-1]] for child in onward)
    return not onward


def _last_pass_was_blocked(run: Run) -> bool:
    """Return whether iterative deepening began a new pass, but never got past the start."""
    passes, starts = run.record.passes, run.record.starts
    if passes:
        return bool(starts or (passes > 1 and not run.record.went_on))
    # Two tests of the start may be only a pass with limit 0, and a test before it.
    return bool(starts.count("t") > 2 or ("t" in starts and starts.endswith("r")))


def _of_complete_search(run: Run) -> str | None:
    """Return the mistake of a limited search that tested all that it reached, and gave up."""
    if "limit" in run.case:
        edges, last = run.case["edges"], run.case["limit"] - 1
        above = {s for s, depth in enumerate(run.key["rank"]) if depth < last and edges[s]}
        if above == set(run.record.expanded):
            return "dls-limit-short"
    if not (run.case["passes"] and run.record.met_new_state):
        return None if run.key["is_tree"] else "dls-global-visited"
    if run.record.passes >= LOWEST_CAP:
        return "ids-depth-capped"
    return _of_lost_cutoff(run) if run.record.passes > 1 else None


def of_wrong_outcome(run: Run) -> str | None:
    """Return the mistake of a depth-limited search that confused None and "cutoff"."""
    if run.answer is None:
        return _of_lost_cutoff(run)
    if run.answer == "cutoff":
        return "dls-cutoff-as-failure"
    return None if "cut" in str(run.answer).lower() else of_unreported_failure(run)


def _of_lost_cutoff(run: Run) -> str:
    """Name a lost cutoff. It can have been overwritten only if another branch ends early."""
    roads = [len(run.case["edges"][state]) for state in run.record.opened]
    could_forget = max(roads, default=0) > 1 and (0 in roads or not run.key["is_tree"])
    return "dls-cutoff-forgotten" if could_forget else "dls-cutoff-as-failure"


def of_skipped_route(run: Run, depth: int) -> str | None:
    """Return the mistake that took iterative deepening to `depth` before a shallower state."""
    if run.record.passes < depth:
        return None
    children = {child for child, _ in run.case["edges"][0]} - {0}
    cut_short = run.key["is_tree"] or run.record.tested_in_one_pass < len(children)
    return "dls-cutoff-stops-siblings" if cut_short else "dls-global-visited"


def of_worse_path(run: Run, path: Path) -> str | None:
    """Return the mistake of a search whose order was valid, but whose path is not the best."""
    edges, by_cost = run.case["edges"], run.question in BEST_FIRST
    roads = (min(cost for to, cost in edges[a] if to == b) for a, b in pairwise(path.states))
    if by_cost and sum(roads) == run.key["cheapest"]:
        return None  # it only took the more expensive of two roads between the same states
    first_parent: dict[int, int] = {}
    for state in run.record.expanded:
        for child, _ in edges[state]:
            first_parent.setdefault(child, state)
    if any(first_parent.get(child) != state for state, child in pairwise(path.states)):
        return "ucs-parent-overwritten" if by_cost else "bfs-parent-overwritten"
    if not by_cost:
        return None
    finders = {first_parent[goal] for goal in run.case["goals"] if goal in first_parent}
    if finders != set(run.record.expanded[-1:]):
        return "ucs-first-route-kept"
    tested_what_waits = run.record.states_tested > len(set(run.record.opened)) + 1
    return "ucs-goal-at-generation" if tested_what_waits else None


def of_runaway(run: Run) -> str | None:
    """Return the mistake that sent a search round a cycle for ever, despite its check."""
    if run.ending not in ("budget", "recursion"):
        return None
    if run.case["style"] == "pairs":
        # The same spaces come first with letters for states, and it got through those.
        return "identity-not-equality"
    edges, expanded = run.case["edges"], getattr(run.record, "expanded", ())
    free = any(cost == 0 and child in expanded for s in expanded for child, cost in edges[s])
    return "duplicate-expansion" if free and run.question in BEST_FIRST else None


def of_unreported_failure(run: Run) -> str | None:
    """Return the mistake of a search that did not report that there is no solution."""
    if run.returned:
        built = type(run.answer) is list and run.answer
        return "rebuild-after-failure" if built else "failure-not-none"
    error = f"{run.error_type} {run.error_message}"
    if "empty" in error.lower() or run.error_type == "IndexError" or run.ending == "sleep":
        return "empty-frontier"
    if run.error_type in ("KeyError", "UnboundLocalError") or "NoneType" in error:
        return "rebuild-after-failure"
    return None
