"""Searches with faults that can be switched on, in the styles that students write."""

from collections.abc import Callable, Iterable
from functools import partial
from heapq import heappop, heappush
from itertools import count, product
from typing import Any, NamedTuple


class Entry(NamedTuple):
    state: Any
    parent: Any = None
    action: Any = None
    step: float = 0
    g: float = 0
    depth: int = 0
    h: float = 0
    h_sum: float = 0


def styles(search: Callable[..., Any], **choices: Any) -> list[Callable[..., Any]]:
    """`search` with every combination of the choices. A list offers several."""
    options = [value if isinstance(value, list) else [value] for value in choices.values()]
    return [partial(search, **dict(zip(choices, row, strict=True))) for row in product(*options)]


def frontier_search(
    problem: Any,
    h: Callable[[Any], float] = lambda state: 0,
    *,
    rank: Callable[[Entry], float],
    ties: str = "oldest",  # or "newest", "name"
    backwards: bool = False,
    early_goal: bool = False,
    repeats: str = "cheapest",  # or "first", "closed", "unchecked", "none"
    reparent: str = "",  # "open" or "all": whose parent a later route replaces
) -> Any:
    age = count()
    heap: list[Any] = []
    parents: dict[Any, Entry] = {}
    best, closed = {problem.initial: 0.0}, set()

    def push(entry: Entry) -> None:
        tie = {"oldest": next(age), "newest": -next(age), "name": repr(entry.state)}[ties]
        heappush(heap, (rank(entry), tie, next(age), entry))

    def answer(entry: Entry) -> list[Any]:
        actions: list[Any] = []
        while entry.parent:
            actions.append(entry.action)
            entry = parents.get(entry.parent.state, entry.parent) if reparent else entry.parent
            if len(actions) > 1000:
                raise MemoryError  # where a student's loop over the parents would end up
        return actions[::-1]

    push(Entry(problem.initial, h=h(problem.initial), h_sum=h(problem.initial)))
    while heap:
        entry = heappop(heap)[-1]
        state = entry.state
        if repeats == "closed" and state in closed:
            continue
        if problem.is_goal(state):
            return answer(parents.get(state, entry) if reparent else entry)
        closed.add(state)
        for action in problem.actions(state)[:: -1 if backwards else 1]:
            child = problem.result(state, action)
            step, estimate = problem.action_cost(state, action, child), h(child)
            g, h_sum = entry.g + step, entry.h_sum + estimate
            new = Entry(child, entry, action, step, g, entry.depth + 1, estimate, h_sum)
            if early_goal and problem.is_goal(child):
                return answer(new)
            if child != problem.initial and (reparent == "all" or child not in closed):
                parents[child] = new
            if _admits(repeats, new, best, closed):
                best[child] = g
                push(new)
    return None


def _admits(repeats: str, new: Entry, best: dict[Any, float], closed: set[Any]) -> bool:
    if repeats in ("closed", "unchecked"):
        return new.state not in closed
    if repeats == "none" or new.state not in best:
        return True
    return repeats == "cheapest" and new.g < best[new.state]


def hill_climb(problem: Any, h: Any, *, remember: bool = True, backwards: bool = False) -> Any:
    """Takes the best next step and never looks back. With a constant `h`, the first one."""
    state, path, seen = problem.initial, [], {problem.initial}
    while not problem.is_goal(state):
        actions = problem.actions(state)[:: -1 if backwards else 1]
        steps = [(action, problem.result(state, action)) for action in actions]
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
    repeats: str = "path",  # or "none", "entered", "generated"
    fault: str = "",
    seen: set[Any] | None = None,
) -> Any:
    marks = {problem.initial} if seen is None else seen

    def below(state: Any, left: int, path: tuple[Any, ...]) -> Any:
        if problem.is_goal(state) and not (fault == "limit first" and left == 0):
            return []
        if left == (-1 if fault == "one extra" else 0):
            return "cutoff"
        outcome = None
        actions = problem.actions(state)[:: -1 if backwards else 1]
        steps: Iterable[Any] = ((action, problem.result(state, action)) for action in actions)
        if repeats == "generated":
            steps = [(a, s) for a, s in steps if s not in marks and not marks.add(s)]  # type: ignore[func-returns-value]
        for action, child in steps:
            if child in {"path": path, "entered": marks}.get(repeats, ()):
                continue
            marks.add(child)
            found = below(child, left - 1, (*path, child))
            if isinstance(found, list):
                return [action, *found]
            if found and fault == "stops at cutoff":
                return found
            if fault != "cutoff not passed up":
                outcome = found if fault == "last child decides" else found or outcome
        return outcome

    found = below(problem.initial, limit, (problem.initial,))
    if isinstance(found, list):
        return found
    return {"never cutoff": None, "always cutoff": "cutoff"}.get(fault, found)


def deepening(
    problem: Any,
    *,
    first: int = 0,
    then: Callable[[int], int] = lambda limit: limit + 1,
    last: int = 10**9,
    keep_marks: bool = False,
    **options: Any,
) -> Any:
    limit, seen = first, {problem.initial} if keep_marks else None
    while limit < last:
        if (found := depth_limited(problem, limit, seen=seen, **options)) != "cutoff":
            return found
        limit = then(limit)
    return None
