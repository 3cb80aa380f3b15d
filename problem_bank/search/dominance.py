"""Comparing and combining heuristics."""

import operator
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import ClassVar

from ..kind import Kind, Measure, Want
from ..notation import show_list, show_number
from ..parts import Choice, Part, Ticks
from ..problem import Block, Grid, Problem
from ..rng import Rng
from .graph import Cost, Estimates, Graph
from .random_graphs import admissible_estimates, random_graph
from .true_costs import (
    ADMISSIBLE,
    COST_MISCONCEPTIONS,
    EDGES,
    checking_trace,
    cost_grid,
    cost_story,
    cost_table,
    too_high,
)
from .typed import read_graph
from .watch import true_costs

MISCONCEPTIONS = COST_MISCONCEPTIONS | {
    "dominant-by-total": "The largest total is not enough. A dominant heuristic is admissible "
    "and nowhere smaller.",
    "smallest-dominates": "Of two admissible heuristics the larger is nearer the truth.",
}
LABELS = ("h1", "h2", "h3")
OPERATIONS: dict[str, Callable[[Cost, Cost], Cost]] = {
    "max({}, {})": max,
    "min({}, {})": min,
    "{} + {}": operator.add,
    # Without these, the short options would be the wrong ones.
    "|{} − {}|": lambda one, other: abs(one - other),
    "2 × min({}, {})": lambda one, other: 2 * min(one, other),
}
COMBINATIONS = {
    form.format(*pair): (operation, *pair)
    for form, operation in OPERATIONS.items()
    for pair in combinations(LABELS, 2)
}
USUAL = ("max(h1, h2)", "min(h2, h3)", "h1 + h3", "max(h2, h3)")


class HeuristicDominance(Kind[Graph]):
    name, title, topic = "heuristic-dominance", "Comparing heuristics", "search"
    measures: ClassVar = {
        "states": Measure("states", 5, 9),
        "admissible": Measure("admissible heuristics of the three", 1, 3),
    }
    balanced = ("admissible",)
    levels: ClassVar = {"easy": "states=5", "medium": "states=6", "hard": "states=8"}
    misconceptions: ClassVar = MISCONCEPTIONS
    syntax = f"{EDGES}; h1 S=5 A=4 B=3; h2 S=3 A=3 B=1; h3 S=6 A=6 B=2"

    def draw(self, rng: Rng, want: Want) -> Graph | None:
        graph = random_graph(rng, want.pick("states", rng), one_way=True)
        truth = true_costs(graph)
        first, second, third = (admissible_estimates(rng, truth) for _ in range(3))
        if rng.chance(0.7):
            first = {name: max(first[name], second[name], third[name]) for name in truth}
        admissible = want.pick("admissible", rng)
        if admissible < 3:
            third = _overestimating(rng, third, truth)
        if admissible < 2:
            second = _overestimating(rng, second, truth)
        if first in (second, third) or second == third:
            return None
        heuristics = dict(zip(LABELS, rng.shuffled([first, second, third]), strict=True))
        return replace(graph, heuristics=heuristics, combined=tuple(rng.sample(COMBINATIONS, 4)))

    def measure(self, spec: Graph) -> dict[str, int]:
        truth = true_costs(spec)
        admissible = sum(not too_high(h, truth) for h in spec.heuristics.values())
        return {"states": len(spec.names), "admissible": admissible}

    def read(self, text: str) -> Graph:
        return read_graph(text, heuristics=["h1", "h2", "h3"])

    def pose(self, spec: Graph) -> Problem:
        truth, given = true_costs(spec), dict(sorted(spec.heuristics.items()))
        texts = dict(zip("abcd", spec.combined or USUAL, strict=True))
        mixed = {
            text: {name: combine(given[one][name], given[other][name]) for name in truth}
            for text in texts.values()
            for combine, one, other in [COMBINATIONS[text]]
        }
        reasons = {label: _judged(h, truth) for label, h in (given | mixed).items()}
        sound = [label for label, h in (given | mixed).items() if not too_high(h, truth)]
        rivals = [label for label in given if label in sound]
        best = [a for a in rivals if not any(too_high(given[b], given[a]) for b in rivals)]
        parts = (cost_table(spec, truth), *_dominance_parts(given, texts, sound, best, reasons))
        beaten = [
            f"{a} is below {b} at {lower[0]}."
            for a in rivals
            for b in rivals
            if (lower := too_high(given[b], given[a]))
        ]
        winner = f"So {best[0]} dominates." if best else "So none dominates."
        findings = [
            f"{label} is {'admissible' if label in sound else 'not admissible'}. {why}"
            for label, why in reasons.items()
        ]
        findings.insert(len(given), " ".join([*beaten, winner]))
        story = cost_story(spec)
        for finding in findings:
            story.step(finding, story.frames[-1].state)
        result = {"Admissible": show_list(rivals), "Dominant": show_list(best)}
        result["Admissible combinations"] = "; ".join(sound[len(rivals) :]) or "none"
        story.step("Every heuristic has been checked.", story.frames[-1].state | result)
        rows = tuple((k, *(show_number(h[name]) for name in spec.names)) for k, h in given.items())
        statement = (
            spec.introduction(),
            Grid(("Heuristic", *spec.names), rows),
            f"{ADMISSIBLE} Of two admissible heuristics, one that is nowhere smaller dominates.",
        )
        solution: tuple[Block, ...] = (cost_grid(spec), *findings)
        return Problem(
            statement, parts, solution, figure=spec.figure(), traces=checking_trace(story)
        )


def _overestimating(rng: Rng, h: Estimates, truth: Estimates) -> Estimates:
    """Return estimates that are all near the true costs, and too high at one state."""
    name = rng.choice([name for name in truth if name != "G"])
    return {n: max(h[n], truth[n] - 2) for n in truth} | {name: truth[name] + 1}


def _dominance_parts(
    given: dict[str, Estimates],
    texts: dict[str, str],
    sound: list[str],
    best: list[str],
    reasons: dict[str, str],
) -> tuple[Part, ...]:
    rivals = [label for label in given if label in sound]
    least = [a for a in rivals if not any(too_high(given[a], given[b]) for b in rivals)]
    largest = max(given, key=lambda label: sum(given[label].values()))
    return (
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


def _judged(h: Estimates, truth: Estimates) -> str:
    for name in too_high(h, truth):
        estimate, cost = show_number(h[name]), show_number(truth[name])
        return f"It is {estimate} at {name}, where the true cost is {cost}."
    return "It never exceeds the true cost."
