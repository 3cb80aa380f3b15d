"""Judging heuristics on a graph: admissible, consistent, dominant."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from ..figures import Storyboard, Trace
from ..follow import Positive
from ..kind import Kind, Measure, Want
from ..notation import show_list, show_number
from ..parts import Choice, Number, Table, Ticks
from ..problem import Block, Grid, Problem
from ..rng import Rng
from . import romania
from .drawing import admissible_estimates, consistent_estimates, random_graph
from .graph import Cost, Estimates, Graph
from .narration import show_path
from .typing_in import read_graph
from .watch import cheapest_routes, path_to, true_costs

EDGES = "S -> A 1; S -> B 4; A -> B 2; B -> G 3"
ADMISSIBLE = "A heuristic is admissible if it never exceeds the true cost to the goal."
VERDICTS = {
    "a": "admissible and consistent",
    "b": "admissible but not consistent",
    "c": "neither admissible nor consistent",
}
MISCONCEPTIONS = {
    "cost-from-start": "That is the cost from the start. A heuristic estimates the cost to go.",
    "counts-steps": "You counted steps. The true cost adds up their costs.",
    "equal-is-too-high": "An estimate that equals the bound is allowed. Only a greater one fails.",
    "admissible-means-consistent": "An admissible heuristic can still drop too fast on one edge.",
    "dominant-by-total": "The largest total is not enough. A dominant heuristic is admissible "
    "and nowhere smaller.",
    "smallest-dominates": "Of two admissible heuristics the larger is nearer the truth.",
}
COMBINATIONS: dict[str, tuple[str, Callable[[Cost, Cost, Cost], Cost]]] = {
    "a": ("max(h1, h2)", lambda h1, h2, h3: max(h1, h2)),
    "b": ("min(h2, h3)", lambda h1, h2, h3: min(h2, h3)),
    "c": ("h1 + h3", lambda h1, h2, h3: h1 + h3),
    "d": ("max(h2, h3)", lambda h1, h2, h3: max(h2, h3)),
}


def too_high(h: Estimates, truth: Estimates) -> list[str]:
    return [name for name in truth if h[name] > truth[name]]


def steep_edges(graph: Graph, *, or_equal: bool = False) -> list[tuple[str, str]]:
    """The steps along which h drops by more than they cost."""
    return [
        (here, there)
        for here, onward in graph.exits.items()
        for there, cost in onward.items()
        if (drop := graph.h[here] - graph.h[there]) > cost or (or_equal and drop == cost)
    ]


class HeuristicCheck(Kind[Graph]):
    name, title, topic = "heuristic-check", "Admissible and consistent", "search"
    measures: ClassVar = {
        "states": Measure("states", 5, 9),
        "overestimates": Measure("states where h is too high", 0, 3),
        "steep": Measure("edges along which h drops too fast", 0, 5),
    }
    levels: ClassVar = {
        "easy": "states=5 steep=0..2",
        "medium": "states=6 steep=0..3",
        "hard": "states=8 steep=0..4",
    }
    misconceptions: ClassVar = MISCONCEPTIONS
    syntax = f"{EDGES}; h S=6 A=5 B=1"

    def draw(self, rng: Rng, want: Want) -> Graph:
        graph = random_graph(rng, want.pick("states", rng), one_way=rng.chance(0.7))
        h, truth = consistent_estimates(rng, graph), true_costs(graph)
        for name in rng.sample([name for name in graph.names if name != "G"], rng.integer(1, 3)):
            h[name] = truth[name] + rng.choice((0, 0, 0, -1, -1, 1, 2))
        return replace(graph, heuristics={"h": h})

    def measure(self, spec: Graph) -> dict[str, int]:
        over, steep = too_high(spec.h, true_costs(spec)), steep_edges(spec)
        return {"states": len(spec.names), "overestimates": len(over), "steep": len(steep)}

    def named(self) -> dict[str, Graph]:
        return {"romania": romania.to_bucharest()["romania"]}

    def read(self, text: str) -> Graph:
        return read_graph(text, heuristics=["h"])

    def pose(self, spec: Graph) -> Problem:
        h, truth, steep = spec.h, true_costs(spec), steep_edges(spec)
        over = too_high(h, truth)
        verdict = "c" if over else "b" if steep else "a"
        others = [name for name in spec.names if name != spec.goal]
        excess = {name: f"{h[name]} - {{{_cost_id(spec, name)}}}" for name in others}
        parts = (
            _cost_table(spec, truth),
            Ticks(
                "overestimates",
                "At which states does h exceed the true cost, if any?",
                over,
                spec.names,
                mistakes={"equal-is-too-high": over + [n for n in others if h[n] == truth[n]]},
                follow=Positive(excess | {spec.goal: str(h[spec.goal])}),
                on_figure=True,
            ),
            Ticks(
                "steep",
                "From which states does some step make h drop by more than it costs, if any?",
                [here for here, _ in steep],
                spec.names,
                mistakes={"equal-is-too-high": [a for a, _ in steep_edges(spec, or_equal=True)]},
                on_figure=True,
            ),
            Choice(
                "verdict",
                "What is h?",
                verdict,
                tuple(VERDICTS),
                texts=VERDICTS,
                mistakes={"admissible-means-consistent": "c" if over else "a"},
            ),
        )
        findings = [
            f"h({name}) = {show_number(h[name])} exceeds the true cost, {show_number(truth[name])}."
            for name in over
        ] or ["No estimate exceeds the true cost."]
        drops = [
            f"From {a} to {b}, h drops by {show_number(h[a] - h[b])} but the step costs "
            f"{show_number(spec.exits[a][b])}."
            for a, b in steep
        ] or ["No step makes h drop by more than it costs."]
        conclusion = f"So h is {VERDICTS[verdict]}."
        story = _cost_story(spec)
        story.marks = dict.fromkeys(over, "wrong")
        story.step(" ".join(findings), {"Too high": show_list(over)})
        story.marks = {edge: "wrong" for pair in steep for edge in spec.edge_ids(pair)}
        story.step(" ".join([*drops, conclusion]), {"Verdict": VERDICTS[verdict]})
        statement = (
            spec.introduction(h=True),
            f"{ADMISSIBLE} It is consistent if it is 0 at the goal and never drops by more than "
            "a step costs.",
        )
        solution = (_cost_grid(spec), " ".join(findings), " ".join(drops), conclusion)
        return Problem(statement, parts, solution, figure=spec.figure(h=True), traces=_ended(story))


class HeuristicDominance(Kind[Graph]):
    name, title, topic = "heuristic-dominance", "Comparing heuristics", "search"
    measures: ClassVar = {
        "states": Measure("states", 5, 9),
        "admissible": Measure("admissible heuristics of the three", 2, 3),
    }
    levels: ClassVar = {"easy": "states=5", "medium": "states=6", "hard": "states=8"}
    misconceptions: ClassVar = MISCONCEPTIONS
    syntax = f"{EDGES}; h1 S=5 A=4 B=3; h2 S=3 A=3 B=1; h3 S=6 A=6 B=2"

    def draw(self, rng: Rng, want: Want) -> Graph | None:
        graph = random_graph(rng, want.pick("states", rng), one_way=True)
        truth = true_costs(graph)
        first, second, third = (admissible_estimates(rng, truth) for _ in range(3))
        if rng.chance(0.7):
            first = {name: max(first[name], second[name], third[name]) for name in truth}
        if want.pick("admissible", rng) == 2:
            name = rng.choice([name for name in truth if name != "G"])
            third = {n: max(third[n], truth[n] - 2) for n in truth} | {name: truth[name] + 1}
        if first in (second, third) or second == third:
            return None
        shuffled = rng.shuffled([first, second, third])
        return replace(graph, heuristics=dict(zip(("h1", "h2", "h3"), shuffled, strict=True)))

    def measure(self, spec: Graph) -> dict[str, int]:
        truth = true_costs(spec)
        admissible = sum(not too_high(h, truth) for h in spec.heuristics.values())
        return {"states": len(spec.names), "admissible": admissible}

    def read(self, text: str) -> Graph:
        return read_graph(text, heuristics=["h1", "h2", "h3"])

    def pose(self, spec: Graph) -> Problem:
        truth, given = true_costs(spec), dict(sorted(spec.heuristics.items()))
        mixed = {
            text: {name: combine(*(h[name] for h in given.values())) for name in truth}
            for text, combine in COMBINATIONS.values()
        }
        reasons = {label: _judged(h, truth) for label, h in (given | mixed).items()}
        sound = [label for label, h in (given | mixed).items() if not too_high(h, truth)]
        rivals = [label for label in given if label in sound]
        best = [a for a in rivals if not any(too_high(given[b], given[a]) for b in rivals)]
        least = [a for a in rivals if not any(too_high(given[a], given[b]) for b in rivals)]
        largest = max(given, key=lambda label: sum(given[label].values()))
        texts = {letter: text for letter, (text, _) in COMBINATIONS.items()}
        parts = (
            _cost_table(spec, truth),
            Ticks(
                "admissible",
                "Which heuristics are admissible?",
                rivals,
                tuple(given),
                reasons={label: reasons[label] for label in given},
            ),
            Choice(
                "dominant",
                "Which admissible heuristic dominates every other admissible one?",
                best[0] if best else "none",
                (*given, "none"),
                also=tuple(best),
                mistakes={
                    "dominant-by-total": largest,
                    "smallest-dominates": [*least, *best, "none"][0],
                },
            ),
            Ticks(
                "combined",
                "Which of these are admissible on this graph?",
                [letter for letter, text in texts.items() if text in sound],
                tuple(texts),
                texts=texts,
                reasons={letter: reasons[text] for letter, text in texts.items()},
            ),
        )
        beaten = [
            f"{a} is below {b} at {lower[0]}."
            for a in rivals
            for b in rivals
            if (lower := too_high(given[b], given[a]))
        ]
        winner = f"So {best[0]} dominates." if best else "So none dominates."
        findings = [f"{label}: {why}" for label, why in reasons.items()]
        findings.insert(len(given), " ".join([*beaten, winner]))
        story = _cost_story(spec)
        for finding in findings:
            story.step(finding, story.frames[-1].state)
        rows = tuple((k, *(show_number(h[name]) for name in spec.names)) for k, h in given.items())
        statement = (
            spec.introduction(),
            Grid(("Heuristic", *spec.names), rows),
            f"{ADMISSIBLE} Of two admissible heuristics, one that is nowhere smaller dominates.",
        )
        solution: tuple[Block, ...] = (_cost_grid(spec), *findings)
        return Problem(statement, parts, solution, figure=spec.figure(), traces=_ended(story))


def _judged(h: Estimates, truth: Estimates) -> str:
    for name in too_high(h, truth):
        estimate, cost = show_number(h[name]), show_number(truth[name])
        return f"It is {estimate} at {name}, where the true cost is {cost}."
    return "It never exceeds the true cost."


def _cost_id(graph: Graph, name: str) -> str:
    return f"cost_{name}" if name.isalnum() else f"cost{graph.names.index(name) + 1}"


def _cost_table(graph: Graph, truth: Estimates) -> Table:
    unit = replace(graph, roads=tuple(road._replace(cost=1) for road in graph.roads))
    steps, from_start = true_costs(unit), true_costs(graph.reversed())
    rows = tuple(
        (
            name,
            Number(
                _cost_id(graph, name),
                f"The true cost from {name}",
                truth[name],
                mistakes={"cost-from-start": from_start[name], "counts-steps": steps[name]},
                at=name,
            ),
        )
        for name in graph.names
        if name != graph.goal
    )
    prompt = "What is the true cost from each state to the goal?"
    prompt += " Write inf where there is no way." * (math.inf in truth.values())
    return Table("costs", prompt, ("State", "True cost"), rows, points=2)


def _cost_grid(graph: Graph) -> Grid:
    routes = cheapest_routes(graph.reversed())
    rows = [(n, show_path(path_to(end)[::-1]), show_number(end.cost)) for n, end in routes.items()]
    rows += [(name, "none", "∞") for name in graph.names if name not in routes]
    return Grid(("State", "Cheapest path", "True cost"), tuple(rows))


def _cost_story(graph: Graph) -> Storyboard:
    story, known = Storyboard(), []
    for name, node in cheapest_routes(graph.reversed()).items():
        path, cost = path_to(node)[::-1], show_number(node.cost)
        known.append(f"{name} {cost}")
        why = f"The cheapest way from {name} is {show_path(path)}, which costs {cost}."
        why = why if node.parent else f"Work back from the goal, {name}, whose true cost is 0."
        story.step(why, {"True costs": show_list(known)}, name, *graph.edge_ids(path))
        story.marks[name] = "done"
    return story


def _ended(story: Storyboard) -> tuple[Trace]:
    legend = "this state and its cheapest path"
    return (story.trace("Checking", {"active": legend, "done": "cost known", "wrong": "fails"}),)
