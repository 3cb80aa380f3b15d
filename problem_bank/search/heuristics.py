"""Whether a heuristic is admissible, and whether it is consistent."""

from dataclasses import replace
from typing import ClassVar

from ..follow import Positive
from ..kind import Kind, Measure, Want
from ..notation import show_list, show_number
from ..parts import Choice, Part, Ticks
from ..problem import Problem
from ..rng import Rng
from . import romania
from .graph import Estimates, Graph
from .random_graphs import consistent_estimates, random_graph
from .true_costs import (
    ADMISSIBLE,
    COST_MISCONCEPTIONS,
    EDGES,
    checking_trace,
    cost_grid,
    cost_id,
    cost_story,
    cost_table,
    too_high,
)
from .typed import read_graph
from .watch import true_costs

VERDICTS = {
    "a": "admissible and consistent",
    "b": "admissible but not consistent",
    "c": "neither admissible nor consistent",
}
MISCONCEPTIONS = COST_MISCONCEPTIONS | {
    "equal-is-too-high": "An estimate that equals the bound is allowed. Only a greater one fails.",
    "admissible-means-consistent": "An admissible heuristic can still drop too fast on one edge.",
}


def steep_edges(graph: Graph, *, or_equal: bool = False) -> list[tuple[str, str]]:
    """Return the steps along which h drops by more than they cost."""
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
        "admissible": Measure("whether h is admissible"),
    }
    balanced = ("admissible",)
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
        counts = {"states": len(spec.names), "overestimates": len(over), "steep": len(steep)}
        return counts | {"admissible": not over}

    def named(self) -> dict[str, Graph]:
        return {"romania": romania.to_bucharest()["romania"]}

    def read(self, text: str) -> Graph:
        return read_graph(text, heuristics=["h"])

    def pose(self, spec: Graph) -> Problem:
        h, truth, steep = spec.h, true_costs(spec), steep_edges(spec)
        over = too_high(h, truth)
        verdict = "c" if over else "b" if steep else "a"
        parts = _check_parts(spec, truth, verdict)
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
        story = cost_story(spec)
        state = story.frames[-1].state | {"Too high": show_list(over)}
        story.marks = dict.fromkeys(over, "wrong")
        story.step(" ".join(findings), state)
        story.marks = {edge: "wrong" for pair in steep for edge in spec.edge_ids(pair)}
        story.step(" ".join([*drops, conclusion]), state | {"Verdict": VERDICTS[verdict]})
        statement = (
            spec.introduction(h=True),
            f"{ADMISSIBLE} It is consistent if it is 0 at the goal and never drops by more than "
            "a step costs.",
        )
        solution = (cost_grid(spec), " ".join(findings), " ".join(drops), conclusion)
        return Problem(
            statement, parts, solution, figure=spec.figure(h=True), traces=checking_trace(story)
        )


def _check_parts(spec: Graph, truth: Estimates, verdict: str) -> tuple[Part, ...]:
    h, over, steep = spec.h, too_high(spec.h, truth), steep_edges(spec)
    others = [name for name in spec.names if name != spec.goal]
    excess = {name: f"{h[name]} - {{{cost_id(spec, name)}}}" for name in others}
    return (
        cost_table(spec, truth),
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
