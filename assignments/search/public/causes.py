"""The mistake that one failing run points to, if any.

A name is given only when four in five of a line's failures point to it. So a sign may be shared:
if one mistake shows it always and another only at times, it names the first and not the second.
"""

from itertools import pairwise
from typing import Any

from autograder.portable.checks import Run

from .harness_names import Graph, letters
from .paths import Path, follow, offered, path_to_goal

DEPTH_FIRST = ("depth_first_search", "depth_limited_search", "iterative_deepening_search")
BEST_FIRST = ("uniform_cost_search", "greedy_search", "astar_search")
ONE_BRANCH = {"depth_first_search": "dfs-first-branch-only", "greedy_search": "greedy-hill-climb"}
LOWEST_CAP = 5  # passes


def of_no_solution(run: Run) -> str | None:
    """There is a solution, and the search did not return one."""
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
    if run.case["passes"]:
        return _of_passes_ending(run)
    if "limit" in run.case and gave_up and _tested_all(run) and not run.key["is_tree"]:
        return "dls-global-visited"
    return ONE_BRANCH.get(run.question) if _kept_to_one_branch(run) else None


def _of_bad_path(run: Run) -> str | None:
    """The slip in building the path, if undoing one makes a solution."""
    graph, answer = run.case, run.answer
    if type(answer) is not list:
        return "result-not-path"
    if graph["style"] != "letters":
        return None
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
    ends = [
        action
        for state in {0, follow(graph, answer).states[-1]}
        for action in offered(graph, state, names)
    ]
    if any(path_to_goal(graph, [*answer, a]) or path_to_goal(graph, [a, *answer]) for a in ends):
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
    """No state that it reached was left waiting."""
    children = {child for state in run.record.expanded for child, _ in run.case["edges"][state]}
    return bool(run.record.states_tested > len(children - {0}))


def _kept_to_one_branch(run: Run) -> bool:
    """It went straight down until there was nowhere new to go."""
    edges, opened = run.case["edges"], list(dict.fromkeys(run.record.opened))
    if len(opened) < 2 or not _is_chain(run.case, opened):
        return False
    known = {0} | {child for state in opened[:-1] for child, _ in edges[state]}
    return all(child in known for child, _ in edges[opened[-1]])


def _of_passes_ending(run: Run) -> str | None:
    """Iterative deepening stopped, or stood still, short of the goal."""
    record = run.record
    # Two tests of the start may be a first pass and a test before it. A read after one is not.
    began_again = record.starts.count("t") > 2 or (
        "t" in record.starts and record.starts[-1] == "r"
    )
    if (
        began_again
        or (record.passes and record.starts)
        or (record.passes > 1 and not record.went_on)
    ):
        return "ids-visited-kept"
    if not run.returned or record.passes < 2:
        return None
    if not record.met_new_state:
        return "dls-global-visited"
    return "ids-depth-capped" if record.passes >= LOWEST_CAP else _of_lost_cutoff(run)


def of_wrong_outcome(run: Run) -> str | None:
    """Depth-limited search rightly found no solution, and gave the wrong word for it."""
    if run.answer is None:
        return _of_lost_cutoff(run)
    if run.answer == "cutoff":
        return "dls-cutoff-as-failure"
    return None if "cut" in str(run.answer).lower() else of_unreported_failure(run)


def _of_lost_cutoff(run: Run) -> str:
    """A cutoff can be forgotten only where another branch runs out."""
    roads = [len(run.case["edges"][state]) for state in run.record.opened]
    could_forget = max(roads, default=0) > 1 and (0 in roads or not run.key["is_tree"])
    return "dls-cutoff-forgotten" if could_forget else "dls-cutoff-as-failure"


def of_missed_route(run: Run, depth: int) -> str | None:
    """Iterative deepening got to `depth`, though something shallower was due first."""
    if run.record.passes < depth:
        return None
    return "dls-cutoff-stops-siblings" if run.key["is_tree"] else "dls-global-visited"


def of_worse_path(run: Run, path: Path) -> str | None:
    """A search that expanded states in a legal order returned a path that is not the best."""
    edges, by_cost = run.case["edges"], run.question in BEST_FIRST
    roads = (min(cost for to, cost in edges[a] if to == b) for a, b in pairwise(path.states))
    if by_cost and sum(roads) == run.key["cheapest"]:
        return None  # it only took the dearer of two roads between the same states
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
    if run.ending not in ("budget", "recursion"):
        return None
    if run.case["style"] == "pairs":
        # The same spaces come first with letters for states, and it got through those.
        return "identity-not-equality"
    edges, expanded = run.case["edges"], getattr(run.record, "expanded", ())
    free = any(cost == 0 and child in expanded for s in expanded for child, cost in edges[s])
    return "duplicate-expansion" if free and run.question in BEST_FIRST else None


def of_unreported_failure(run: Run) -> str | None:
    """There is no solution to return, and the search did not say so."""
    if run.returned:
        built = type(run.answer) is list and run.answer
        return "rebuild-after-failure" if built else "failure-not-none"
    error = f"{run.error_type} {run.error_message}"
    if "empty" in error.lower() or run.error_type == "IndexError" or run.ending == "sleep":
        return "empty-frontier"
    if run.error_type in ("KeyError", "UnboundLocalError") or "NoneType" in error:
        return "rebuild-after-failure"
    return None
