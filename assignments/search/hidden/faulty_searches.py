"""Faulty variants of the searches, in the styles that students write."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any

from problem_bank.mistakes.search import Priority, no_estimate
from reference.search.algorithms import SearchNode, expand

ENDLESS_PATH = 1000  # actions
TIE_BREAKS: dict[str, Callable[[SearchNode, int], Any]] = {
    "oldest": lambda node, age: age,
    "newest": lambda node, age: -age,
    "name": lambda node, age: (repr(node.state), age),
}


def frontier_search(
    problem: Any,
    h: Callable[[Any], float] = no_estimate,
    *,
    priority: Priority,
    ties: str = "oldest",
    early_goal: bool = False,
    repeats: str = "cheapest",  # or "first", "latest", "closed", "unchecked", "none"
    reparent: str = "",  # "open" or "all": whose parent a later route replaces
) -> Any:
    start, age, tie_break = problem.initial, count(1), TIE_BREAKS[ties]
    heap: list[Any] = [(0, 0, SearchNode(start))]
    replaced: dict[Any, SearchNode] = {}
    best, closed = {start: 0.0}, set()
    while heap:
        node = heappop(heap)[-1]
        if repeats == "closed" and node.state in closed:
            continue
        if repeats in ("cheapest", "latest") and node.cost != best[node.state]:
            continue  # another route has taken its place
        if problem.is_goal(node.state):
            return _solution(node, replaced)
        closed.add(node.state)
        for new in expand(problem, node):
            if reparent and new.state != start and (reparent == "all" or new.state not in closed):
                replaced[new.state] = new
            if early_goal and problem.is_goal(new.state):
                return _solution(new, replaced)
            if _admits(repeats, new, best, closed):
                best[new.state] = new.cost
                heappush(heap, (priority(h, new), tie_break(new, next(age)), new))
    return None


def _admits(repeats: str, new: SearchNode, best: dict[Any, float], closed: set[Any]) -> bool:
    if repeats in ("latest", "closed", "unchecked"):
        return new.state not in closed
    if repeats == "none" or new.state not in best:
        return True
    return repeats == "cheapest" and new.cost < best[new.state]


def _solution(goal: SearchNode, replaced: dict[Any, SearchNode]) -> list[Any]:
    """Follow the parents back from `goal`, by the `replaced` route to any state that has one."""
    actions: list[Any] = []
    node = replaced.get(goal.state, goal)
    while node.parent:
        actions.append(node.action)
        node = replaced.get(node.parent.state, node.parent)
        if len(actions) > ENDLESS_PATH:
            raise MemoryError  # as a student's endless loop over the parents would
    return actions[::-1]


def hill_climb(problem: Any, h: Any, *, remember: bool = True) -> Any:
    """Take the best next step and never go back. With a constant `h`, take the first step."""
    state, path, seen = problem.initial, [], {problem.initial}
    while not problem.is_goal(state):
        steps = [(action, problem.result(state, action)) for action in problem.actions(state)]
        steps = [step for step in steps if step[1] not in seen]
        if not steps:
            return None
        action, state = min(steps, key=lambda step: h(step[1]))
        path.append(action)
        if remember:
            seen.add(state)
    return path


def depth_limited(
    problem: Any,
    limit: int,
    *,
    backwards: bool = False,
    repeats: str = "path",  # or "none", "entered", "generated", "expanded"
    mistake: str = "",
) -> Any:
    marks = {problem.initial}

    def below(state: Any, left: int, path: tuple[Any, ...]) -> Any:
        if problem.is_goal(state) and not (mistake == "limit first" and left == 0):
            return []
        if left == (-1 if mistake == "one extra" else 0):
            return "cutoff"
        marks.add(state)
        outcome = None
        actions = problem.actions(state)[:: -1 if backwards else 1]
        steps: Iterable[Any] = ((action, problem.result(state, action)) for action in actions)
        if repeats == "generated":
            steps = [(a, s) for a, s in steps if s not in marks and not marks.add(s)]  # type: ignore[func-returns-value]
        for action, child in steps:
            if child in {"path": path, "entered": marks, "expanded": marks}.get(repeats, ()):
                continue
            if repeats != "expanded":
                marks.add(child)
            found = below(child, left - 1, (*path, child))
            if isinstance(found, list):
                return [action, *found]
            if found and mistake == "stops at cutoff":
                return found
            if mistake != "cutoff not passed up":
                outcome = found if mistake == "last child decides" else found or outcome
        return outcome

    found = below(problem.initial, limit, (problem.initial,))
    if isinstance(found, list):
        return found
    return {"never cutoff": None, "always cutoff": "cutoff"}.get(mistake, found)


def deepening(
    problem: Any,
    *,
    first: int = 0,
    then: Callable[[int], int] = lambda limit: limit + 1,
    last: int = 10**9,
    **options: Any,
) -> Any:
    limit = first
    while limit < last:
        if (found := depth_limited(problem, limit, **options)) != "cutoff":
            return found
        limit = then(limit)
    return None
