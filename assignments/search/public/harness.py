"""Calls a student's code and records what it asks. It runs in the sandbox, and judges nothing."""

from collections import deque
from collections.abc import Iterator
from itertools import count, islice
from types import SimpleNamespace
from typing import Any, NoReturn

from autograder.portable.attempt import Record
from reference.search.problem import Action, Problem, State

from .harness_names import Graph, action_values, another, as_plain, letters, state_values

SHOWN_STEPS = 60
MOST_EXPANSIONS = 50_000  # that are recorded
MOST_ACTIONS = 10_000  # that are taken from an iterator
MOST_IDLE_STARTS = 50_000


@Problem.register
class GraphProblem(SimpleNamespace):
    def __repr__(self) -> str:
        return f"<a problem that starts at {vars(self)['initial']!r}>"

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


class Numbers(dict[State, int]):
    def __missing__(self, state: State) -> NoReturn:
        raise ValueError(f"{state!r} is not a state of this problem")


class Moves(dict[Action, list[Any]]):
    """The `[child, cost]` of each of one state's actions."""

    def __missing__(self, action: Action) -> NoReturn:
        raise ValueError(f"{action!r} is not an action in that state")


class Recorder:
    """Answers a search's questions about a graph, and records them by the states' numbers.

    `opened` are the states whose actions were asked for. `expanded` are those whose actions were
    then followed, each once.
    """

    def __init__(self, graph: Graph, record: Record) -> None:
        self.graph, self.record, self.calls_left = graph, record, graph["budget"]
        self.names, self.states = letters(graph), state_values(graph)
        self.numbers = Numbers(zip(self.states, count()))
        self.goals = graph["goals"]
        self.moves: list[Moves | None] = [None] * len(self.states)
        self.followed: set[int] = set()
        self.opened: list[int] = []
        self.expanded: list[int] = []
        record.opened, record.expanded = self.opened, self.expanded
        record.tested_start = record.found_goal = False

    def __deepcopy__(self, memo: object) -> "Recorder":
        return self  # so that a copy of the problem is watched too

    def problem(self, kind: type[GraphProblem] = GraphProblem) -> GraphProblem:
        return kind(
            initial=self.states[0],
            actions=self.actions,
            result=self.result,
            is_goal=self.is_goal,
            action_cost=self.action_cost,
        )

    def actions(self, state: State) -> list[Action]:
        here = self.numbers[state]
        self.calls_left -= 1
        if self.calls_left < 0:
            raise self.record.over_budget()
        if len(self.opened) < SHOWN_STEPS and self.opened[-1:] != [here]:
            self.opened.append(here)
        return list(self.moves[here] or self._moves_from(here))

    def result(self, state: State, action: Action) -> State:
        here = self.numbers[state]
        child = self.states[(self.moves[here] or self._moves_from(here))[action][0]]
        if here not in self.followed:
            self.note_expansion(here)
        return child if type(child) is str else another(child)

    def is_goal(self, state: State) -> bool:
        here = self.numbers[state]
        if here == 0 and not self.expanded:
            self.record.tested_start = True
        if here in self.goals:
            self.record.found_goal = True
            return True
        return False

    def action_cost(self, state: State, action: Action, next_state: State) -> Any:
        here = self.numbers[state]
        child, cost = (self.moves[here] or self._moves_from(here))[action]
        if self.numbers[next_state] != child:
            raise ValueError(f"{action!r} does not lead from {state!r} to {next_state!r}")
        return cost

    def note_expansion(self, here: int) -> None:
        self.followed.add(here)
        self.expanded.append(here)

    def _moves_from(self, here: int) -> Moves:
        actions = action_values(self.graph, here, self.names)
        self.moves[here] = moves = Moves(zip(actions, self.graph["edges"][here], strict=True))
        return moves


class PassProblem(GraphProblem):
    """A problem that also counts reads of `initial`, since a blocked pass does nothing else."""

    @property
    def initial(self) -> State:
        self._on_read()
        return vars(self)["initial"]

    @initial.setter
    def initial(self, state: State) -> None:
        vars(self)["initial"] = state


class PassRecorder(Recorder):
    """A recorder for iterative deepening. `expanded` has every expansion, not only the first.

    It also counts the `passes`: how often the start was tested for being a goal.
    """

    def __init__(self, graph: Graph, record: Record) -> None:
        super().__init__(graph, record)
        self.idle_starts = record.passes = 0

    def problem(self, kind: type[GraphProblem] = PassProblem) -> GraphProblem:
        problem = super().problem(kind)
        problem._on_read = self.note_start
        return problem

    def is_goal(self, state: State) -> bool:
        if self.numbers[state] == 0:
            self.record.passes += 1
            self.note_start()
        return Recorder.is_goal(self, state)

    def note_expansion(self, here: int) -> None:
        self.followed, self.idle_starts = {here}, 0
        if len(self.expanded) < MOST_EXPANSIONS:
            self.expanded.append(here)

    def note_start(self) -> None:
        self.idle_starts += 1
        if self.idle_starts > MOST_IDLE_STARTS:
            raise self.record.over_budget()


def run_search(search: Any, graph: Graph, record: Record) -> Any:
    recorder = (PassRecorder if graph["passes"] else Recorder)(graph, record)
    problem = recorder.problem()
    before = dict(vars(problem))
    if "h" in graph:
        estimates, numbers = graph["h"], recorder.numbers
        answer = search(problem, lambda state: estimates[numbers[state]])
    else:
        answer = search(problem, graph["limit"]) if "limit" in graph else search(problem)
    if type(answer) is not list and isinstance(answer, (tuple, deque, Iterator)):
        record.container, answer = type(answer).__name__, list(islice(answer, MOST_ACTIONS))
    if vars(problem) != before:
        record.changed_arguments = True
    return list(map(as_plain, answer)) if isinstance(answer, list) else as_plain(answer)


def estimate_each(heuristic: Any, case: dict[str, Any], record: Record) -> list[Any]:
    return [heuristic(state) for state in case["states"]]
