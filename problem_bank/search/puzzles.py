"""Misplaced tiles and Manhattan distance on the sliding puzzle."""

from itertools import combinations
from math import isqrt
from typing import ClassVar, NamedTuple

from reference.search import manhattan_distance, misplaced_tiles
from reference.search.puzzle import Board

from ..figures import Figure, Label, Storyboard, Trace, board, fit
from ..follow import Formula
from ..kind import Kind, Measure, Want
from ..mistakes import explained
from ..parts import Choice, Number
from ..problem import Grid, Problem
from ..rng import Rng
from ..scanner import Scanner

RELAXED = {"h1": "jump to any square in one move", "h2": "slide onto any neighbouring square"}


class Boards(NamedTuple):
    state: Board
    goal: Board

    def with_only(self, tile: int) -> "Boards":
        """Return the two boards with every other tile taken off."""
        return Boards(*(tuple(int(each == tile) for each in tiles) for tiles in self))

    def places_of(self, tile: int) -> list[tuple[int, int]]:
        """Return the tile's row and column on each board."""
        return [divmod(tiles.index(tile), isqrt(len(tiles))) for tiles in self]

    def squares_of(self, tile: int) -> list[str]:
        """Return the ids of the tile's two squares in `boards_figure`."""
        here, home = self.places_of(tile)
        return ["state{},{}".format(*here), "goal{},{}".format(*home)]


class PuzzleHeuristics(Kind[Boards]):
    name = "puzzle-heuristics"
    title = "Sliding-puzzle heuristics"
    topic = "search"
    measures: ClassVar = {
        "misplaced": Measure("tiles out of place", 2, 8),
        "distance": Measure("the Manhattan distance", 2, 20),
        "jumps": Measure("whether the relaxed puzzle that is asked about lets a tile jump"),
    }
    balanced = ("misplaced", "jumps")
    levels: ClassVar = {
        "easy": "misplaced=3..6 distance=5..9",
        "medium": "misplaced=4..7 distance=9..13",
        "hard": "misplaced=5..8 distance=13..19",
    }
    misconceptions: ClassVar = {
        **explained("misplaced-counts-blank", "manhattan-counts-blank"),
        "heuristics-added": "Both estimates count the same moves, so their sum can overestimate.",
        "weaker-heuristic": "Both are lower bounds, so the larger one says more.",
    }
    syntax = "7 2 4 / 5 _ 6 / 8 3 1 -> _ 1 2 / 3 4 5 / 6 7 8"

    def draw(self, rng: Rng, want: Want) -> Boards | None:
        goal: Board = rng.choice([(0, 1, 2, 3, 4, 5, 6, 7, 8), (1, 2, 3, 4, 5, 6, 7, 8, 0)])
        moved = [0, *rng.sample(range(1, 9), want.pick("misplaced", rng))]
        takes_place_of = dict(zip(moved, rng.shuffled(moved), strict=True))
        state = tuple(takes_place_of.get(tile, tile) for tile in goal)
        # On a board of odd width, the goal can be reached just when the inversions are even.
        inversions = sum(a > b for a, b in combinations(filter(None, state), 2))
        return None if inversions % 2 else Boards(state, goal)

    def measure(self, spec: Boards) -> dict[str, int]:
        return {
            "misplaced": misplaced_tiles(*spec),
            "distance": manhattan_distance(*spec),
            "jumps": _relaxed(spec) == "h1",
        }

    def named(self) -> dict[str, Boards]:
        return {"eight-puzzle": self.read(self.syntax)}

    def read(self, text: str) -> Boards:
        scanner = Scanner(text)
        state = _read_board(scanner)
        goal = _read_board(scanner) if scanner.take("->|→|goal:?") else tuple(range(len(state)))
        if len(goal) != len(state):
            scanner.fail("the two boards must be the same size.")
        scanner.end()
        return Boards(state, goal)

    def pose(self, spec: Boards) -> Problem:
        h1, h2 = misplaced_tiles(*spec), manhattan_distance(*spec)
        blank = _distance(spec, 0)
        exact = _relaxed(spec)
        away = {tile: _distance(spec, tile) for tile in range(1, len(spec.state))}
        statement = (
            "A move slides one tile into the blank and costs 1. h1 counts the misplaced tiles. h2 "
            "adds up the rows plus columns between each tile and its place in the goal. The blank "
            "is not a tile.",
        )
        parts = (
            Number("h1", "What is h1?", h1, mistakes={"misplaced-counts-blank": h1 + (blank > 0)}),
            Number("h2", "What is h2?", h2, mistakes={"manhattan-counts-blank": h2 + blank}),
            Number(
                "bound",
                "What is the best lower bound on the moves needed that h1 and h2 give?",
                max(h1, h2),
                mistakes={"heuristics-added": h1 + h2, "weaker-heuristic": min(h1, h2)},
                follow=Formula("max({h1}, {h2})"),
                points=0.5,
            ),
            Choice(
                "relaxed",
                f"Which is the exact cost of a puzzle in which a tile may {RELAXED[exact]}?",
                exact,
                tuple(RELAXED),
                points=0.5,
            ),
        )
        solution = (
            Grid(("Tile", *map(str, away)), (("Distance", *map(str, away.values())),)),
            f"{h1} distances are not 0, so h1 = {h1}. They add up to h2 = {h2}.",
            f"h1 is the cost if a tile may {RELAXED['h1']}, and h2 if it may {RELAXED['h2']}.",
            f"A relaxed puzzle is never harder, so at least {max(h1, h2)} moves are needed.",
        )
        trace = _trace(spec, away)
        return Problem(statement, parts, solution, figure=boards_figure(spec), traces=(trace,))


def _relaxed(spec: Boards) -> str:
    """Return the heuristic whose relaxed puzzle is asked about."""
    return "h1" if spec.state[0] % 2 else "h2"


def _trace(spec: Boards, away: dict[int, int]) -> Trace:
    story = Storyboard()
    for tile, steps in away.items():
        so_far = [away[earlier] for earlier in range(1, tile + 1)]
        state = {"h1 so far": str(sum(map(bool, so_far))), "h2 so far": str(sum(so_far))}
        where = f"{steps} from its place: h1 gains 1 and h2 gains {steps}" if steps else "in place"
        cells = spec.squares_of(tile)
        story.step(f"Tile {tile} is {where}.", state, *cells)
        story.marks[cells[0]] = "done"
    return story.trace("Tile by tile", {"active": "this tile", "done": "counted"})


def _distance(spec: Boards, tile: int) -> int:
    """Return the Manhattan distance of a board that holds only this tile."""
    return manhattan_distance(*spec.with_only(tile))


def boards_figure(spec: Boards) -> Figure:
    width = isqrt(len(spec.state))
    squares, captions, words = [], [], []
    for name, tiles, x in (("state", spec.state, 0), ("goal", spec.goal, 36 * width + 48)):
        rows = [[str(t or "") for t in tiles[i : i + width]] for i in range(0, len(tiles), width)]
        squares += board(rows, name, x)
        captions.append(Label(name, x + 18 * (width - 1), -32, name.title(), size=15))
        said = "; ".join(" ".join(tile or "blank" for tile in row) for row in rows)
        words.append(f"{name.title()}, row by row: {said}.")
    return fit([*squares, *captions], " ".join(words))


def _read_board(scanner: Scanner) -> Board:
    places: dict[int, int] = {}
    while word := scanner.take(r"\d{1,2}\b|_"):
        tile = 0 if word == "_" else int(word)
        if tile in places:
            scanner.fail(f"{word} is already on this board.")
        places[tile] = scanner.last
        scanner.take("[/,;|]")
    if len(places) not in (4, 9, 16, 25):
        scanner.fail("expected a tile: a board has 4, 9, 16 or 25 squares, one _.", scanner.at)
    if max(places) >= len(places):
        scanner.fail(f"tiles run from 1 to {len(places) - 1}, with one _.", places[max(places)])
    return tuple(places)
