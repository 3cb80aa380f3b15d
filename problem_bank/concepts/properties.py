"""The table of the searches' properties."""

from collections import Counter
from typing import ClassVar, NamedTuple

from ..follow import Lookup
from ..kind import Kind, Measure, Want
from ..parts import AnyField, Choice, Number, Table
from ..problem import Block, Grid, Problem
from ..rng import Rng
from .claim import counterexample, explanation
from .search_claims import CLAIMS

COLUMNS = ("complete", "optimal", "time", "space")
BOUNDS = ("b^d", "b^m", "bd", "bm")
OPTIONS = {
    "complete": ("yes", "no"),
    "optimal": ("yes", "unit costs", "admissible h", "no"),
    "time": BOUNDS,
    "space": BOUNDS,
}
# A cell that is not among its column's options is given, not asked.
TABLE = {
    "breadth-first": ("yes", "unit costs", "b^d", "b^d"),
    "depth-first": ("no", "no", "b^m", "bm"),
    "iterative deepening": ("yes", "unit costs", "b^d", "bd"),
    "uniform-cost": ("yes", "yes", "–", "–"),
    "greedy": ("no", "no", "b^m", "b^m"),
    "A*": ("yes", "admissible h", "exponential", "keeps every node"),
}
WHY = {
    "breadth-first": "It finishes each level before the next, so it reaches depth d with the "
    "fewest actions, and holds a whole level in its frontier.",
    "depth-first": "It follows one branch to the bottom, which it may never reach, and holds only "
    "that path and the siblings along it.",
    "iterative deepening": "It is depth-first within each pass, so it holds one path, but it meets "
    "the levels in order. The last pass outweighs all the others.",
    "uniform-cost": "It takes paths in order of cost, and only finitely many are cheaper than the "
    "best solution.",
    "greedy": "It follows h wherever that leads, ignores the cost so far, and keeps every node.",
    "A*": "It takes nodes by g + h. If h never overestimates, no costlier goal can overtake a "
    "cheapest path.",
}
# The wrong entry that each misconception gives. Those that are claims come with a counterexample.
MISTAKEN = {
    ("breadth-first", "optimal"): {"bfs-is-cheapest": "yes"},
    ("breadth-first", "space"): {"bfs-is-small": "bd"},
    ("depth-first", "complete"): {"dfs-is-complete": "yes"},
    ("depth-first", "optimal"): {"dfs-is-cheapest": "unit costs"},
    ("depth-first", "time"): {"d-for-m": "b^d"},
    ("depth-first", "space"): {"space-is-time": "b^m", "d-for-m": "bd"},
    ("iterative deepening", "optimal"): {"ids-is-cheapest": "yes"},
    ("iterative deepening", "space"): {"space-is-time": "b^d", "m-for-d": "bm"},
    ("iterative deepening", "time"): {"m-for-d": "b^m"},
    ("uniform-cost", "optimal"): {"uniform-means-equal": "unit costs"},
    ("greedy", "complete"): {"greedy-is-complete": "yes"},
    ("greedy", "optimal"): {"greedy-is-cheapest": "admissible h"},
    ("greedy", "time"): {"d-for-m": "b^d"},
    ("greedy", "space"): {"greedy-is-depth-first": "bm", "d-for-m": "b^d"},
    ("A*", "optimal"): {"astar-with-any-h": "yes"},
}
CAVEATS = {"complete": "It is not complete", "optimal": "It is not always optimal"}
REFUTED = {claim.slug: claim for claim in CLAIMS}

_SPELLINGS = {
    **{f"b{sign}{n}": f"b^{n}" for n in "dm" for sign in ("^", " ^ ", "**")},
    **{f"b{sign}{n}": f"b{n}" for n in "dm" for sign in ("", " ", "*", " * ", "·", "×", " × ")},
    **{f"{n}b": f"b{n}" for n in "dm"},
}
_BOUND_ALIASES = _SPELLINGS | {f"o({typed})": bound for typed, bound in _SPELLINGS.items()}
_CONDITIONS = {
    "unit costs": ("unit costs", "unit cost", "equal costs"),
    "admissible h": ("an admissible h", "admissible h", "admissible", "h is admissible"),
}
ALIASES = {
    "complete": {},
    "optimal": {
        f"{lead}{typed}": option
        for option, spellings in _CONDITIONS.items()
        for typed in spellings
        for lead in ("", "with ", "if ", "only with ", "yes, with ", "yes, if ")
    },
    "time": _BOUND_ALIASES,
    "space": _BOUND_ALIASES,
}


class Blanks(NamedTuple):
    """The cells to fill in, and sizes at which to work out one of the bounds."""

    cells: tuple[tuple[str, str], ...]
    worked: tuple[str, str]
    b: int
    d: int
    m: int
    lenient: bool = False  # whether b^m passes for breadth-first search

    def size(self, bound: str) -> int:
        depth = self.d if "d" in bound else self.m
        return int(self.b**depth) if "^" in bound else self.b * depth


def _entry(search: str, column: str) -> str:
    return TABLE[search][COLUMNS.index(column)]


ASKABLE = tuple(
    (s, column) for s in TABLE for column in COLUMNS if _entry(s, column) in OPTIONS[column]
)


class SearchProperties(Kind[Blanks]):
    name = "search-properties"
    title = "Properties of the searches"
    topic = "concepts"
    measures: ClassVar = {
        "cells": Measure("cells to fill in", 2, len(ASKABLE)),
        "bounds": Measure("those that are bounds on time or space", 1, 8),
    }
    levels: ClassVar = {
        "easy": "cells=5 bounds=1",
        "medium": "cells=10 bounds=4",
        "hard": "cells=15 bounds=7",
    }
    settings: ClassVar = {"breadth-first": ("b^d", "either")}
    misconceptions: ClassVar = {
        "d-for-m": "Nothing stops this search at the goal's depth d. It may go down to m.",
        "m-for-d": "Iterative deepening never goes below the shallowest goal, at depth d.",
        "space-is-time": "This search forgets a subtree once it has finished with it.",
        "uniform-means-equal": "Uniform-cost search orders paths by cost, so the costs may differ.",
        "greedy-is-depth-first": "Greedy search keeps its whole frontier, and may jump about in "
        "it.",
    }

    def draw(self, rng: Rng, want: Want) -> Blanks | None:
        bounds = [cell for cell in ASKABLE if cell[1] in ("time", "space")]
        others = [cell for cell in ASKABLE if cell not in bounds]
        bounds = _sample_evenly(rng, bounds, want.pick("bounds", rng))
        count = want.pick("cells", rng) - len(bounds)
        if not 0 <= count <= len(others):
            return None
        picked = bounds + _sample_evenly(rng, others, count)
        b = rng.choice([2, 3, 10])
        d = rng.integer(3, 5 if b == 2 else 4)
        cells = tuple((s, c) for s in rng.shuffled(TABLE) for c in COLUMNS if (s, c) in picked)
        lenient = want.settings["breadth-first"] == "either"
        return Blanks(cells, bounds[0], b, d, d + rng.integer(1, 2), lenient)

    def measure(self, spec: Blanks) -> dict[str, int]:
        bounds = sum(column in ("time", "space") for _, column in spec.cells)
        return {"cells": len(spec.cells), "bounds": bounds}

    def named(self) -> dict[str, Blanks]:
        return {"properties": Blanks(ASKABLE, ("iterative deepening", "space"), 10, 5, 8)}

    def pose(self, spec: Blanks) -> Problem:
        fields = {cell: _field(*cell, spec.lenient) for cell in spec.cells}
        searches = list(dict.fromkeys(search for search, _ in spec.cells))
        rows: tuple[tuple[str | AnyField, ...], ...] = tuple(
            (s, *(fields.get((s, column), _entry(s, column)) for column in COLUMNS))
            for s in searches
        )
        columns = ("Search", *map(str.title, COLUMNS))
        bound, (search, column) = fields[spec.worked], spec.worked
        sizes = f"b = {spec.b}, d = {spec.d} and m = {spec.m}"
        worked = Number(
            "size",
            f"Work out your bound on the {column} of {search} search for {sizes}.",
            spec.size(bound.key),
            also=tuple(map(spec.size, bound.also)),
            follow=Lookup(bound.id, tuple((option, str(spec.size(option))) for option in BOUNDS)),
        )
        statement = (
            "The table is for tree search with no check for repeated states. Each node has at most "
            "b children, and every cost is above some positive bound. The shallowest goal is at "
            "depth d, and the deepest node at depth m, which may be infinite. A heuristic h is "
            "finite and never negative.",
            "Complete: yes or no. Optimal: yes if it always is; otherwise unit costs or admissible "
            "h, if that is enough to make it so; otherwise no. Time and space: the tightest of "
            "b^d, b^m, bd and bm that holds in the worst case, up to a factor that depends only on "
            "b.",
        )
        slugs = [slug for cell in fields.values() for slug in cell.mistakes if slug in REFUTED]
        refutations = {slug: explanation(REFUTED[slug]) for slug in slugs}
        solution: tuple[Block, ...] = (
            Grid(columns, tuple((s, *TABLE[s]) for s in searches)),
            *(_reasons(s, fields) for s in searches),
            f"For {sizes}, {bound.key} is {spec.size(bound.key):,}.",
        )
        table = Table("table", "Fill in the blanks.", columns, rows, points=len(fields) / 2)
        return Problem(statement, (table, worked), solution, misconceptions=refutations)


def _sample_evenly(rng: Rng, cells: list[tuple[str, str]], count: int) -> list[tuple[str, str]]:
    """Choose `count` cells. In a column, no entry is taken twice before all are taken once."""
    taken: Counter[tuple[str, str]] = Counter()
    turns = {}
    for search, column in rng.shuffled(cells):
        entry = column, _entry(search, column)
        taken[entry] += 1
        turns[search, column] = taken[entry], rng.integer(0, 999)
    return sorted(turns, key=turns.__getitem__)[:count]


def _field(search: str, column: str, lenient: bool) -> Choice:
    either = lenient and search == "breadth-first" and column in ("time", "space")
    return Choice(
        f"{search.replace(' ', '-').replace('A*', 'astar')}.{column}",
        "",
        _entry(search, column),
        OPTIONS[column],
        also=("b^m",) if either else (),
        mistakes=MISTAKEN.get((search, column), {}),
        aliases=ALIASES[column],
    )


def _reasons(search: str, fields: dict[tuple[str, str], Choice]) -> str:
    """Explain a row, with a counterexample to each tempting wrong entry that has one."""
    told = [f"{search.capitalize()} search. {WHY[search]}"]
    for column in COLUMNS:
        for slug in fields[search, column].mistakes if (search, column) in fields else ():
            if slug in REFUTED and (example := counterexample(REFUTED[slug])):
                told.append(f"{CAVEATS.get(column, column.title())}: {example.text}")
    return " ".join(told)
