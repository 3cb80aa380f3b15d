"""Reads a search's answer as a path through its graph, and says what is wrong with it if not."""

from itertools import pairwise
from typing import Any, NamedTuple

from autograder.portable.checks import Failure, Run, brief, once_per_run

from .harness_names import Graph, action_values, as_plain, letters, state_values

DEPTH_FIRST = ("depth_first_search", "depth_limited_search", "iterative_deepening_search")


class Path(NamedTuple):
    states: list[int]
    cost: float

    @property
    def length(self) -> int:
        return len(self.states) - 1


def labels(graph: Graph) -> list[str]:
    """Each state, as feedback shows it."""
    if graph["style"] in ("letters", "objects"):
        return letters(graph)
    return [repr(state).replace(" ", "") for state in state_values(graph)]


def follow(graph: Graph, actions: list[Any], start: int = 0) -> Path:
    """As far as `actions` can be taken."""
    names, states, total = letters(graph), [start], 0
    for action in actions:
        offered = _offered(graph, states[-1], names)
        if action not in offered:
            break
        child, cost = graph["edges"][states[-1]][offered.index(action)]
        states.append(child)
        total += cost
    return Path(states, total)


def _offered(graph: Graph, state: int, names: list[str]) -> list[Any]:
    actions = action_values(graph, state, names)
    return [as_plain(action) for action in actions]


def _solves(graph: Graph, actions: list[Any], start: int = 0) -> Path | None:
    path = follow(graph, actions, start)
    return path if path.length == len(actions) and path.states[-1] in graph["goals"] else None


@once_per_run
def solution(run: Run) -> Path | None:
    """The answer, if it is a solution."""
    return _solves(run.case, run.answer) if run.returned and type(run.answer) is list else None


def require_solution(run: Run) -> None:
    """Of a case that has one."""
    if not run.key["within_reach"]:
        return
    if path := solution(run):
        if not set(path.states[:-1]) <= set(run.record.expanded):
            raise Failure("It returned a path that it never asked the problem about.")
        return
    answer = run.answer
    if answer is None or answer == "cutoff":
        raise Failure(f"It returned {answer!r}, but there is a solution.", kind="gave up")
    if type(answer) is not list:
        message = f"It returned {brief(answer)}, which is not a list of actions."
        raise Failure(message, mistake="result-not-path" if answer is not False else None)
    path, names = follow(run.case, answer), labels(run.case)
    here = names[path.states[-1]]
    if path.length == len(answer):
        message = f"Its actions end at {here}, which is not a goal."
    else:
        message = (
            f"Step {path.length + 1}, {brief(answer[path.length], 60)}, is no action in {here}."
        )
    raise Failure(message, mistake=_slip(run) if run.case["style"] == "letters" else None)


def _slip(run: Run) -> str | None:
    """The slip in building the path, if undoing one makes a solution."""
    graph, answer = run.case, run.answer
    names, edges = letters(graph), graph["edges"]
    actions = [action for state in range(len(edges)) for action in _offered(graph, state, names)]
    if answer and all(step in names for step in answer):
        return "result-not-path" if _is_chain(graph, answer, names) else "path-is-visit-order"
    if _solves(graph, answer[::-1]):
        return "path-reversed"
    if answer and answer[0] not in actions and _solves(graph, answer[1:]):
        return "path-extra-start"
    if any(step not in actions for step in answer):
        return "result-not-path"
    if any(_solves(graph, [*answer, a]) or _solves(graph, [a, *answer]) for a in actions):
        return "path-end-missing"
    if _holds_a_solution(graph, answer):
        return "dfs-path-not-popped" if run.question in DEPTH_FIRST else "path-is-visit-order"
    return None


def _is_chain(graph: Graph, answer: list[str], names: list[str]) -> bool:
    states = [names.index(name) for name in answer]
    steps = pairwise(states)
    return all(any(child == b for child, _ in graph["edges"][a]) for a, b in steps)


def _holds_a_solution(graph: Graph, answer: list[Any]) -> bool:
    reached = {0}
    for action in answer[:200]:
        reached |= {follow(graph, [action], state).states[-1] for state in reached}
    return any(goal in reached for goal in graph["goals"])


def crashed_comparing(run: Run) -> bool:
    return run.error_type == "TypeError" and "not supported between" in run.error_message


def tripped_on_a_tie(run: Run) -> bool:
    """This slip is charged to one line, so the other lines pass over the cases that it spoils."""
    return crashed_comparing(run) and run.key["may_tie"]
