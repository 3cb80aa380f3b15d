"""Watch your searches in the browser. For example: python watch.py maze dfs greedy"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from itertools import pairwise
from pathlib import Path

from autograder.release.kit.watch.scene import Answers, Scene, Stop, tint, tint_style
from problem_bank.figures import Figure, Storyboard, Trace, trace_player
from problem_bank.figures.shapes import Mark
from reference.search.grid import BananaRun, GridProblem, cells_marked
from reference.search.problem import Heuristic, Problem, State
from reference.search.routes import ROMANIA, STRAIGHT_LINE_TO_BUCHAREST, RouteProblem

from .watch_pictures import GARDEN, MAZE, garden_figure, maze_figure, name_of, romania_figure
from .watch_runs import SEARCHES, Recording, record

MOST_STEPS = 1200
FLOOD = "#fff3b0 #e3f2a1 #bdeaa0 #94dfae #72d2c0 #62c0d4 #6faae0 #8a97e3 #a88ae0 #c583d6"


def add_options(parser: ArgumentParser) -> None:
    def search(name: str) -> str:
        if name not in SEARCHES:
            raise ArgumentTypeError(f"{name!r} is not one of {', '.join(SEARCHES)}")
        return name

    parser.add_argument("searches", nargs="*", type=search, help=f"of {', '.join(SEARCHES)}")
    cities = sorted(ROMANIA)
    parser.add_argument(
        "--start", choices=cities, default="Arad", metavar="CITY", help="on the map"
    )


def maze(answers: Answers, options: Namespace) -> str:
    (start,), (goal,) = cells_marked(MAZE, "S"), cells_marked(MAZE, "G")
    problem = GridProblem(cells_marked(MAZE, "S.G"), start, goal)
    names = options.searches or ["bfs", "astar"]
    race = _race(answers, names, problem, problem.distance_without_walls, maze_figure(), pace=0)
    return f'<div class="race maze">{race}</div>'


def romania(answers: Answers, options: Namespace) -> str:
    problem = RouteProblem(ROMANIA, options.start, "Bucharest")
    names, h = options.searches or ["ucs", "astar"], STRAIGHT_LINE_TO_BUCHAREST.__getitem__
    race = _race(answers, names, problem, h, romania_figure(options.start), pace=1.5)
    return f'<div class="race romania">{race}</div>'


def _race(
    answers: Answers, names: list[str], problem: Problem, h: Heuristic, figure: Figure, pace: float
) -> str:
    """Show the searches side by side. One that fails says why, and the others still run."""
    runs = [record(answers, name, problem, h) for name in list(dict.fromkeys(names))]
    if not any(run.expansions or run.path for run in runs):
        raise Stop(runs[0].failure)
    longest = min(max(len(run.expansions) for run in runs), MOST_STEPS)
    traces = [_flood(run, longest) for run in runs]
    pace = pace if longest < 60 else 0
    return trace_player(traces, figure, together=True, autoplay=True, pace=pace, assets=False)


def _flood(run: Recording, longest: int) -> Trace:
    story, reached = Storyboard(), {run.problem.initial}

    def counts(expanded: int, cost: str = "…") -> dict[str, str]:
        return {"Expanded": f"{expanded:,}", "Reached": f"{len(reached):,}", "Path cost": cost}

    if run.expansions:
        story.step(f"It starts at {_place(run.problem.initial)}.", counts(0))
    for number, (state, children) in enumerate(run.expansions, 1):
        for child in children:
            story.marks.setdefault(name_of(child), "waiting")
            story.marks[_road(state, child)] = "done"
        reached.update(children)
        story.marks[name_of(state)] = tint(number / longest)
        if number <= MOST_STEPS:
            story.step(f"It expands {_place(state)}.", counts(number), name_of(state))
    total = len(run.expansions)
    for before, state in pairwise([None, *run.path[:MOST_STEPS]]):
        story.marks[name_of(state)] = story.marks[_road(before, state)] = "chosen"
        story.step("This is the path that it returns.", counts(total))
    ending = run.failure or f"It reaches the goal in {len(run.path) - 1} actions."
    if total > MOST_STEPS:
        ending += f" Only the first {MOST_STEPS:,} expansions were played."
    story.step(ending, counts(total, "none" if run.failure else f"{run.cost:g}"))
    legend: dict[Mark, str] = {"waiting": "reached", "t0": "expanded early", "t8": "expanded late"}
    return story.trace(run.title, legend | {"chosen": "path"})


def _place(state: State) -> str:
    return state if isinstance(state, str) else f"the square {state}"


def _road(here: State, there: State) -> str:
    return ">".join(sorted([here, there])) if isinstance(here, str) else ""


def garden(answers: Answers, options: Namespace) -> str:
    problem, name = BananaRun(GARDEN), (options.searches or ["astar"])[0]
    h = answers.get("heuristics", "banana_heuristic") if SEARCHES[name].informed else None
    run = record(answers, name, problem, h)
    if run.failure:
        raise Stop(run.failure)
    story, bananas = Storyboard(), problem.initial[1]
    for steps, (cell, left) in enumerate(run.path[:MOST_STEPS]):
        fresh = [b for b in bananas - left if f"banana {name_of(b)}" not in story.marks]
        story.marks |= {f"banana {name_of(banana)}": "hidden" for banana in fresh}
        story.marks[name_of(cell)] = "done"
        why = "It picks a banana!" if fresh else f"The monkey follows the plan from {run.title}."
        state = {"Bananas": f"{len(bananas - left)} of {len(bananas)}", "Steps": str(steps)}
        state["States expanded to plan this"] = f"{len(run.expansions):,}"
        why = why if left else f"The monkey has every banana, after {steps} steps."
        story.step(why, state, f"monkey {name_of(cell)}")
    figure = garden_figure({cell for cell, _ in run.path})
    walk = trace_player([story.trace("The garden")], figure, autoplay=True, pace=4, assets=False)
    return f'<div class="garden">{walk}</div>'


STYLE = Path(__file__).with_name("watch.css").read_text("utf-8") + tint_style(".race", FLOOD)
SCENES = {
    "maze": Scene("The maze", maze, STYLE),
    "map": Scene("Romania", romania, STYLE),
    "garden": Scene("The monkey", garden, STYLE),
}
