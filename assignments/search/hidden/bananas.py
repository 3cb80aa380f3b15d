"""Cases for the student's own heuristic."""

import functools
from collections.abc import Iterator
from typing import Any

from autograder.authoring import Named
from reference.search.grid import GARDENS, BananaRun, Cell, Harvest
from reference.search.heuristics import steps_between

from .graphs import from_start, written_out


@functools.lru_cache(50_000)
def shortest_tour(monkey: Cell, bananas: frozenset[Cell]) -> int:
    """Return the true cost with no walls, by trying every order."""
    tours = (steps_between(monkey, b) + shortest_tour(b, bananas - {b}) for b in bananas)
    return min(tours, default=0)


@functools.cache
def _searched() -> list[tuple[Harvest, float]]:
    """Find each state that uniform-cost search expands, and the h at which A* would skip it."""
    found = []
    for rows in GARDENS.values():
        space = written_out(BananaRun(rows), lambda state: 0, lambda state: state)
        states = space["names"]
        costs = from_start(space["edges"])
        best = min(costs[goal] for goal in space["goals"])
        found += [(state, best - g) for state, g in zip(states, costs, strict=True) if g < best]
    return found


def gardens(shift: Cell) -> Named:
    """Return the handout's gardens, moved. The score is the same, but stored answers fail."""

    def moved(cell: Cell) -> Cell:
        return cell[0] + shift[0], cell[1] + shift[1]

    states = [(moved(monkey), frozenset(map(moved, left))) for (monkey, left), _ in _searched()]
    return Named("the gardens", {"states": states, "gardens": True})


def key(case: dict[str, Any]) -> dict[str, Any]:
    return {
        "truth": [shortest_tour(*state) for state in case["states"]],
        "slack": [slack for _, slack in _searched()] if "gardens" in case else [],
    }


def size(case: dict[str, Any]) -> int:
    return sum(100 * len(left) + sum(map(sum, [monkey, *left])) for monkey, left in case["states"])


def fewer_bananas(case: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "gardens" not in case:
        ((monkey, bananas),) = case["states"]
        yield from ({"states": [(monkey, bananas - {banana})]} for banana in sorted(bananas))


def field(row: str) -> dict[str, Any]:
    return {"states": [BananaRun(row.split()).initial]}


EDGES = [field(rows) for rows in ["M", "Mb", "M b", "Mbb", "M. .b", "bMb", "b.Mb...b", "Mb bb"]]
