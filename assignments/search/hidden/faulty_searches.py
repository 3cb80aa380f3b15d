"""Faulty variants of the searches, in the styles that students write."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Any

ENDLESS_PATH = 1000  # actions


@dataclass(slots=True)
class Entry:
    """A node, with all that a search might rank it by."""

    state: Any
    h: float
    h_sum: float
    parent: Any = None
    action: Any = None
    step: float = 0
    g: float = 0
    depth: int = 0

    def child(self, problem: Any, action: Any, h: Callable[[Any], float]) -> "Entry":
        state = problem.result(self.state, action)
        step, estimate = problem.action_cost(self.state, action, state), h(state)
        sums = estimate, self.h_sum + estimate
        return Entry(state, *sums, self, action, step, self.g + step, self.depth + 1)

    def path(self, replaced: dict[Any, "Entry"]) -> list[Any]:
        actions: list[Any] = []
        entry = replaced.get(self.state, self)
        while entry.parent:
            actions.append(entry.action)
            entry = replaced.get(entry.parent.state, entry.parent)
            if len(actions) > ENDLESS_PATH:
                raise MemoryError  # where a student's loop over the parents would end up
        return actions[::-1]


TIE_BREAKS: dict[str, Callable[[Entry, int], Any]] = {
    "oldest": lambda entry, age: age,
    "newest": lambda entry, age: -age,
    "name": lambda entry, age: (repr(entry.state), age),
}


def frontier_search(
    problem: Any,
    h: Callable[[Any], float] = lambda state: 0,
    *,
    rank: Callable[[Entry], float],
    ties: str = "oldest",
    early_goal: bool = False,
    repeats: str = "cheapest",  # or "first", "latest", "closed", "unchecked", "none"
    reparent: str = "",  # "open" or "all": whose parent a later route replaces
) -> Any:
    start, age, tie_break = problem.initial, count(1), TIE_BREAKS[ties]
    heap: list[Any] = [(0, 0, Entry(start, h(start), h(start)))]
    replaced: dict[Any, Entry] = {}
    best, closed = {start: 0.0}, set()
    while heap:
        entry = heappop(heap)[-1]
        if repeats == "closed" and entry.state in closed:
            continue
        if repeats in ("cheapest", "latest") and entry.g != best[entry.state]:
            continue  # another route has taken its place
        if problem.is_goal(entry.state):
            return entry.path(replaced)
        closed.add(entry.state)
        for action in problem.actions(entry.state):
            new = entry.child(problem, action, h)
            if reparent and new.state != start and (reparent == "all" or new.state not in closed):
                replaced[new.state] = new
            if early_goal and problem.is_goal(new.state):
                return new.path(replaced)
            if _admits(repeats, new, best, closed):
                best[new.state] = new.g
                heappush(heap, (rank(new), tie_break(new, next(age)), new))
    return None


def _admits(repeats: str, new: Entry, best: dict[Any, float], closed: set[Any]) -> bool:
    if repeats in ("latest", "closed", "unchecked"):
        return new.state not in closed
    if repeats == "none" or new.state not in best:
        return True
    return repeats == "cheapest" and new.g < best[new.state]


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
