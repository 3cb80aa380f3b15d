"""Checks whether some correct search could have expanded states in the recorded order.

A state counts as expanded when one of its actions is first followed. So a search may ask for the
actions twice, or only look at them. A dead end has no actions, so its turn is never checked.
"""

from typing import NamedTuple

from autograder.portable.checks import Run, once_per_run

from .paths import labels

_RANKS = {
    "breadth_first_search": "depth",
    "uniform_cost_search": "path cost",
    "greedy_search": "h",
    "astar_search": "g + h",
}


class WrongExpansion(NamedTuple):
    """The first expansion that no correct search makes."""

    state: int
    instead: list[int]  # states that could have come next
    message: str
    mistake: str | None = None  # the known mistake that it shows
    kind: str | None = None  # as for a `Failure`


@once_per_run
def first_wrong_expansion(run: Run) -> WrongExpansion | None:
    if not hasattr(run.record, "expanded"):
        return None
    if run.question in _RANKS:
        return _with_kind(run, _from_lowest_first(run, run.key["rank"]))
    if run.question == "depth_first_search":
        return _with_kind(run, _from_deepest_first(run))
    # Passes and limits may revisit states in many valid orders, so only trees are checked.
    if not run.key["is_tree"]:
        return None
    if "limit" in run.case:
        return _from_deepest_first(run)
    return _from_passes(run) if run.case["passes"] else None


def _with_kind(run: Run, wrong: WrongExpansion | None) -> WrongExpansion | None:
    """Give one `kind` to all runs that match a simpler search, however they broke ties."""
    if not wrong:
        return None
    fits = [not _from_lowest_first(run, rank) for rank in run.key["simpler_ranks"]]
    if not any(fits):
        return wrong
    mistake = "dfs-fifo" if run.question == "depth_first_search" else None
    return wrong._replace(mistake=mistake, kind=f"simpler {fits}")


def _due_children(run: Run, state: int) -> list[int]:
    """Return the children that a search may not skip: goals, and states that have actions."""
    edges, goals = run.case["edges"], run.case["goals"]
    return [child for child, _ in edges[state] if edges[child] or child in goals]


def _from_lowest_first(run: Run, rank: list[float]) -> WrongExpansion | None:
    goals = run.case["goals"]
    waiting, known = {0}, {0}
    for state in run.record.expanded:
        if state not in waiting:
            return _unreached(run, state)
        best = min(waiting, key=rank.__getitem__)
        if rank[best] < rank[state]:
            names, what = labels(run.case), _RANKS.get(run.question)
            return WrongExpansion(
                state,
                [other for other in waiting if rank[other] == rank[best]],
                f"It expanded {names[state]} ({what} {rank[state]:g}) "
                f"while {names[best]} ({what} {rank[best]:g}) was still waiting.",
            )
        if state not in goals:
            waiting.remove(state)
        for child in _due_children(run, state):
            if child not in known:
                known.add(child)
                waiting.add(child)
    return None


def _from_deepest_first(run: Run) -> WrongExpansion | None:
    """Check that a state's new children are all visited before the search backs out of it.

    This holds whether states are marked on push, on pop or only along the path.
    """
    edges, limit, depth = run.case["edges"], run.case.get("limit"), run.key["rank"]
    owed: list[tuple[int, set[int]]] = []
    done: dict[int, int] = {}  # the step at which each state was expanded
    known, offered_at = {0}, {0: -1}
    for step, state in enumerate(run.record.expanded):
        if limit is not None and depth[state] is not None and depth[state] > limit:
            name = labels(run.case)[state]
            return WrongExpansion(state, [], f"It expanded {name}, which lies beyond the limit.")
        if state not in offered_at:
            return _unreached(run, state)
        if depth[state] == limit:
            continue  # a search may look past the limit, to see whether it is really a cutoff
        while owed and not owed[-1][1] - done.keys():
            owed.pop()
        if owed and offered_at[state] < done[owed[-1][0]]:
            names, deeper = labels(run.case), sorted(owed[-1][1] - done.keys())
            message = f"It went back to {names[state]} while the deeper {names[deeper[0]]} waited."
            return WrongExpansion(state, deeper, message)
        done[state] = step
        due = set(_due_children(run, state)) - known
        if limit is not None and depth[state] + 2 >= limit:
            due.clear()  # another rubric line checks exactly where it stops
        owed.append((state, due))
        for child, _ in edges[state]:
            known.add(child)
            offered_at[child] = step
    return None


def _from_passes(run: Run) -> WrongExpansion | None:
    """Check that each pass goes one level deeper, and starts again from the root."""
    edges, depth, names = run.case["edges"], run.key["rank"], labels(run.case)
    parent = {child: state for state, out in enumerate(edges) for child, _ in out}
    last_seen: dict[int, int] = {}
    waiting, newest, newest_at = {0}, 0, -1
    for step, state in enumerate(run.record.expanded):
        if state not in last_seen:
            if state not in waiting:
                return _unreached(run, state)
            shallowest = min(waiting, key=depth.__getitem__)
            if depth[shallowest] < depth[state] - 1:  # it may look one level past the limit
                message = (
                    f"It expanded {names[state]} (depth {depth[state]}) before any pass had "
                    f"dealt with {names[shallowest]} (depth {depth[shallowest]})."
                )
                return WrongExpansion(state, [shallowest], message)
            for skipped in _way_down(newest, state, parent, depth):
                if last_seen[skipped] < newest_at:
                    message = (
                        f"It jumped from {names[newest]} to {names[state]} without going down "
                        f"through {names[skipped]}, as a depth-first pass would."
                    )
                    return WrongExpansion(state, [skipped], message, "ids-is-bfs")
            if state not in run.case["goals"]:
                waiting.remove(state)
            waiting.update(_due_children(run, state))
            newest, newest_at = state, step
        last_seen[state] = step
    return None


def _way_down(old: int, new: int, parent: dict[int, int], depth: list[int]) -> list[int]:
    """Return the ancestors of `new` that are not `old` or its ancestors."""
    way, new = [], parent.get(new, 0)
    while old != new:
        if depth[new] >= depth[old]:
            way.append(new)
            new = parent[new]
        else:
            old = parent[old]
    return way


def _unreached(run: Run, state: int) -> WrongExpansion:
    name = labels(run.case)[state]
    return WrongExpansion(state, [], f"It expanded {name}, which no expanded state leads to.")
