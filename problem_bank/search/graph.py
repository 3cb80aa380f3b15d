"""The graphs that search problems are set on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from reference.search import RouteProblem

from ..figures import Figure, Link, graph_figure
from ..notation import show_number

Cost = Any  # an int, or a Fraction in a typed graph
Estimates = dict[str, Cost]


class Road(NamedTuple):
    start: str
    end: str
    cost: Cost = 1
    one_way: bool = True


@dataclass(frozen=True)
class Graph:
    """A route problem, with any heuristics and conventions that a question adds to it."""

    roads: tuple[Road, ...]
    start: str
    goal: str
    heuristics: dict[str, Estimates] = field(default_factory=dict)
    places: Mapping[str, tuple[float, float]] | None = None
    search: str = ""  # graph, tree or path
    limit: int = 0
    asked: int = 0  # how many steps of a trace are asked for, if not all
    start_given: bool = False  # whether a list of visits leaves out the first, which is the start
    combined: tuple[str, ...] = ()  # combinations of the heuristics to judge, if not the usual ones

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Return every state, in alphabetical order."""
        found = dict.fromkeys(name for road in self.roads for name in road[:2])
        return tuple(sorted(found, key=lambda name: (name.casefold(), name)))

    @cached_property
    def exits(self) -> dict[str, dict[str, Cost]]:
        """Return the step costs as `exits[here][there]`, with successors in alphabetical order."""
        costs: dict[str, dict[str, Cost]] = {name: {} for name in self.names}
        for start, end, cost, one_way in self.roads:
            costs[start][end] = cost
            if not one_way:
                costs[end][start] = cost
        return {
            here: {name: onward[name] for name in self.names if name in onward}
            for here, onward in costs.items()
        }

    @property
    def h(self) -> Estimates:
        return self.heuristics["h"]

    def problem(self, *, backwards: bool = False) -> RouteProblem:
        """Return the problem for the reference, with successors in reverse order if asked."""
        exits = self.exits
        if backwards:
            exits = {here: dict(reversed(onward.items())) for here, onward in exits.items()}
        return RouteProblem(exits, self.start, self.goal)

    def reversed(self) -> "Graph":
        roads = tuple(Road(end, start, cost, way) for start, end, cost, way in self.roads)
        return replace(self, roads=roads, start=self.goal, goal=self.start)

    def cost(self, path: Sequence[str]) -> Cost:
        return sum(self.exits[here][there] for here, there in pairwise(path))

    def edge_ids(self, path: Sequence[str]) -> list[str]:
        """Return the shapes along `path` in the figure."""
        drawn = {road[:2] for road in self.roads}
        return [f"{a}>{b}" if (a, b) in drawn else f"{b}>{a}" for a, b in pairwise(path)]

    def introduction(self, *, costs: bool = True, h: bool = False) -> str:
        sentences = [f"The start is {self.start} and the goal is {self.goal}."]
        if any(road.one_way for road in self.roads):
            sentences.append("An arrow can be followed one way only.")
        if not all(road.one_way for road in self.roads):
            sentences.append("A plain line can be followed either way.")
        sentences += ["Each edge shows its cost."] * costs
        sentences += ["Each state shows its estimate h."] * h
        return " ".join(sentences)

    def figure(self, *, costs: bool = True, h: bool = False, note_room: str = "") -> Figure:
        """Draw the graph. With `note_room`, each state has a note that a frame can rewrite."""
        links = [Link(a, b, show_number(cost) * costs, way) for a, b, cost, way in self.roads]
        notes = {name: f"h={show_number(self.h[name])}" if h else "" for name in self.names}
        edges = "; ".join(
            f"{link.start} {'to' if link.arrow else 'and'} {link.end}" + f", {link.label}" * costs
            for link in links
        )
        alt = f"A graph with start {self.start} and goal {self.goal}. Edges: {edges}."
        if h:
            alt += f" Estimates: {'; '.join(f'{name} {note}' for name, note in notes.items())}."
        return graph_figure(
            sorted(self.names, key=lambda name: name != self.start),
            links,
            alt,
            places=self.places,
            forms={self.goal: "double"},
            notes=notes if h or note_room else None,
            note_room=note_room,
            spacing=100 + 5 * max(map(len, self.names)),
        )
