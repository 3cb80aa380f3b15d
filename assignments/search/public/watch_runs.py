"""Records what a student's search does, from the calls that it makes to the problem."""

from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import NamedTuple

from autograder.release.kit.watch.scene import Answers, Stop
from reference.search.problem import Action, Heuristic, Problem, State, path_cost

MOST_EXPANSIONS = 100_000


class Search(NamedTuple):
    title: str
    function: str
    informed: bool = False


SEARCHES = {
    "bfs": Search("Breadth-first search", "breadth_first_search"),
    "dfs": Search("Depth-first search", "depth_first_search"),
    "ids": Search("Iterative deepening", "iterative_deepening_search"),
    "ucs": Search("Uniform-cost search", "uniform_cost_search"),
    "greedy": Search("Greedy search", "greedy_search", informed=True),
    "astar": Search("A* search", "astar_search", informed=True),
}


@dataclass
class Recording(Problem):
    """A problem that notes each state that is expanded, with the states that this reaches."""

    title: str
    problem: Problem
    expansions: list[tuple[State, list[State]]] = field(default_factory=list)
    path: list[State] = field(default_factory=list)
    cost: float = 0
    failure: str = ""

    __hash__ = object.__hash__  # a search may use its problem as a key

    def __post_init__(self) -> None:
        self.initial = self.problem.initial

    def __deepcopy__(self, memo: object) -> "Recording":
        return self

    def actions(self, state: State) -> list[Action]:
        if len(self.expansions) >= MOST_EXPANSIONS:
            raise Stop(
                f"It was stopped after {MOST_EXPANSIONS:,} expansions. Either it is caught in a "
                "cycle, or this problem is too large for it."
            )
        actions = self.problem.actions(state)
        self.expansions.append((state, []))
        return actions

    def result(self, state: State, action: Action) -> State:
        child = self.problem.result(state, action)
        if self.expansions and self.expansions[-1][0] == state:
            self.expansions[-1][1].append(child)
        return child

    def is_goal(self, state: State) -> bool:
        return self.problem.is_goal(state)

    def action_cost(self, state: State, action: Action, next_state: State) -> float:
        return self.problem.action_cost(state, action, next_state)


def record(answers: Answers, name: str, problem: Problem, h: Heuristic | None) -> Recording:
    """Run the search called `name`. If it goes wrong, the recording's `failure` says how."""
    search = SEARCHES[name]
    run = Recording(search.title, problem)
    try:
        actions = answers.get("algorithms", search.function)(run, *[h] * search.informed)
        _follow(run, actions)
    except (Exception, Stop, SystemExit) as error:
        run.failure = answers.explain(error)
    return run


def _follow(run: Recording, actions: object) -> None:
    if not isinstance(actions, list | tuple):
        raise Stop(f"It returned {brief(actions)}, but there is a solution: a list of actions.")
    run.path = [run.initial]
    for number, action in enumerate(actions, 1):
        if action not in run.problem.actions(run.path[-1]):
            raise Stop(f"Its action number {number}, {brief(action)}, cannot be taken there.")
        run.path.append(run.problem.result(run.path[-1], action))
    if not run.is_goal(run.path[-1]):
        raise Stop("The path that it returned does not reach the goal.")
    run.cost = path_cost(run.problem, list(actions))
