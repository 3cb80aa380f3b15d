"""Formulating a problem: its six parts, its states, and those that can be reached."""

from itertools import groupby
from typing import ClassVar, NamedTuple

from reference.search import Problem as SearchProblem
from reference.search.algorithms import SearchNode
from reference.search.problem import State

from ..figures import Storyboard
from ..kind import Kind, Measure, Want
from ..notation import show_list
from ..parts import Choice, Number, Order, Part, Table
from ..problem import Block, Grid, Problem
from ..rng import Rng
from .watch import reachable
from .worlds import COMPONENTS, World, boxes, dial, jugs, lamps

PHASES = ("goal", "formulate", "search", "execute")
_MEASURED: dict[object, dict[str, int]] = {}  # there are few worlds, and each is drawn many times


class Task(NamedTuple):
    world: World
    asked: tuple[int, ...]  # which components to name, in the order shown
    classic: bool = False  # with the syllabus's further questions on the glass boxes


def _nearest_goal(problem: SearchProblem, nodes: list[SearchNode]) -> SearchNode | None:
    return next((node for node in nodes if problem.is_goal(node.state)), None)


class Formulation(Kind[Task]):
    name, title, topic = "formulation", "Formulating a search problem", "search"
    measures: ClassVar = {
        "reachable": Measure("reachable states", 4, 24),
        "moves": Measure("actions in a shortest solution", 2, 10),
    }
    balanced = ("moves",)
    levels: ClassVar = {
        "easy": "reachable=4..7 moves=2..5",
        "medium": "reachable=7..10 moves=3..6",
        "hard": "reachable=14..18 moves=4..8",
    }
    misconceptions: ClassVar = {
        "only-reachable": "You counted only reachable states. Any combination can be written down.",
        "all-reachable": "Not every state that can be written down can be reached.",
        "start-not-counted": "The initial state is reachable too, by no action at all.",
        "counts-states": "You counted the states on the path. There is one action fewer.",
    }

    def draw(self, rng: Rng, want: Want) -> Task:
        small, stride, size = rng.integer(2, 6), rng.integer(2, 4), want.pick("reachable", rng)
        match rng.integer(0, 6):
            case 0:
                world = boxes(size - 1)
            case 1 | 2 | 3:
                large = rng.integer(small + 1, 10)
                world = jugs(small, large, rng.integer(1, large - 1))
            case 4:
                short, long = sorted(rng.sample(range(1, min(size, 7)), 2))
                wanted = rng.integer(1, size - 1)
                world = dial(*(stride * n for n in (size, short, long, wanted)))
            case _:
                count = stride + rng.integer(1, 3)
                world = lamps(stride, *(rng.integer(0, 1) for _ in range(count)))
        return Task(world, tuple(rng.sample(range(len(COMPONENTS)), 4)))

    def measure(self, spec: Task) -> dict[str, int]:
        world = spec.world
        if (key := (world.family, world.numbers)) not in _MEASURED:
            nodes = reachable(world.problem)
            goal = _nearest_goal(world.problem, nodes)
            _MEASURED[key] = {"reachable": len(nodes), "moves": goal.depth if goal else 0}
        return _MEASURED[key]

    def named(self) -> dict[str, Task]:
        return {"glass-boxes": Task(boxes(6), (4, 0, 2, 1, 3), classic=True)}

    def pose(self, spec: Task) -> Problem:
        world = spec.world
        nodes = reachable(world.problem)
        goal = _nearest_goal(world.problem, nodes)
        assert goal, "a task without a solution measures 0 moves, and is never kept"
        layers = [
            (str(depth), show_list(_show(node.state) for node in layer))
            for depth, layer in groupby(nodes, lambda node: node.depth)
        ]
        story = Storyboard()
        for depth, states in layers:
            so_far = sum(node.depth <= int(depth) for node in nodes)
            why = f"Apply every action to the last layer. The new states are {states}."
            why = why if int(depth) else f"Begin with the initial state, {states}."
            story.step(why, {"Actions taken": depth, "States reached": str(so_far)})
        story.step(
            "No action leads to a new state, so that is all.",
            {"States reached": str(len(nodes)), "Fewest actions to a goal": str(goal.depth)},
        )
        named = tuple((world.components[i], COMPONENTS[i]) for i in spec.asked)
        route = " → ".join(_show(node.state) for node in goal.path())
        legend = " Here 1 is open or on." * (world.family in ("boxes", "lamps"))
        solution: list[Block] = [
            Grid(("Description", "Part"), named),
            f"{world.counting}, so {world.written} states can be written down. Working outwards "
            f"from the initial state reaches {len(nodes)}.{legend}",
            Grid(("Actions", "New states"), tuple(layers)),
            f"A shortest solution has {goal.depth} actions: {route}.",
        ]
        parts = _parts(spec, len(nodes), goal.depth)
        if spec.classic:
            parts += _classic_parts(max(len(world.problem.actions(node.state)) for node in nodes))
            solution.append(
                "Only the next box can ever be unlocked. An unlock costs 1, or 0 if only the "
                "outcome matters. An agent fixes its goal, formulates, searches, then executes."
            )
        trace = story.trace("Layer by layer")
        return Problem((world.story,), tuple(parts), tuple(solution), traces=(trace,))


def _show(state: State) -> str:
    if isinstance(state, tuple) and isinstance(state[0], bool):
        return "".join(str(int(flag)) for flag in state)
    return str(state)


def _parts(task: Task, reached: int, moves: int) -> list[Part]:
    world = task.world
    rows = tuple(
        (text, Choice(f"part{row}", f"“{text}” is the", COMPONENTS[i], COMPONENTS))
        for row, i in enumerate(task.asked, 1)
        for text in [world.components[i]]
    )
    prompt = f"Name each part of the problem: {show_list(COMPONENTS[:-1])} or {COMPONENTS[-1]}."
    return [
        Table("parts", prompt, ("Description", "Part"), rows, points=2),
        Number(
            "states",
            "How many states can be written down, reachable or not?",
            world.written,
            mistakes={"only-reachable": reached},
        ),
        Number(
            "reachable",
            "How many can be reached, counting the initial state and carrying on past any goal?",
            reached,
            mistakes={"all-reachable": world.written, "start-not-counted": reached - 1},
        ),
        Number(
            "moves",
            "How many actions are in a shortest solution?",
            moves,
            mistakes={"counts-states": moves + 1},
        ),
    ]


def _classic_parts(branching: int) -> list[Part]:
    steps = tuple(sorted(PHASES))
    return [
        Number("branching", "What is the most actions that a reachable state has?", branching),
        Number("cost", "What should an unlock cost?", 1, also=(0,)),
        Order("phases", f"Put an agent's steps in order: {show_list(steps)}.", PHASES, steps),
    ]
