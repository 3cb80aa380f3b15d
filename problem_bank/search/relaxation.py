"""Heuristics from relaxed problems, in a maze."""

import math
from dataclasses import replace
from typing import ClassVar, NamedTuple

from reference.search import RouteProblem, breadth_first_search
from reference.search.grid import Cell, cells_marked

from ..errors import BankError, TypingError
from ..figures import Figure, Storyboard, board, fit
from ..kind import Kind, Measure, Want
from ..notation import show_list
from ..parts import Number, Part, Table, Ticks
from ..problem import Block, Grid, Problem
from ..rng import Rng

MAX_SIDE = 12
STRAIGHT = [(0, -1), (1, 0), (0, 1), (-1, 0)]
DIAGONAL = [(1, -1), (1, 1), (-1, 1), (-1, -1)]


class Rule(NamedTuple):
    text: str
    moves: list[Cell]
    walls: bool  # whether they still cannot be entered
    relaxed: bool = True


REAL = Rule("The real problem", STRAIGHT, walls=True)
RULES = {
    "ghost": Rule("It may also enter walls", STRAIGHT, walls=False),
    "king": Rule(
        "It may also step diagonally to a free square, even between walls",
        STRAIGHT + DIAGONAL,
        walls=True,
    ),
    "ghost-king": Rule(
        "It may also enter walls and step diagonally", STRAIGHT + DIAGONAL, walls=False
    ),
    "hop": Rule(
        "It may also jump two squares in a row or column to a free square, even over a wall",
        STRAIGHT + [(2 * x, 2 * y) for x, y in STRAIGHT],
        walls=True,
    ),
    "no-left": Rule("It may enter walls, but may never move left", STRAIGHT[:3], False, False),
    "no-up": Rule("It may enter walls, but may never move up", STRAIGHT[1:], False, False),
    "knight": Rule(
        "It may enter walls, but moves only as a chess knight does",
        [(a * x, b * y) for x, y in DIAGONAL for a, b in ((1, 2), (2, 1))],
        walls=False,
        relaxed=False,
    ),
}


class Maze(NamedTuple):
    rows: tuple[str, ...]  # S, G, # for a wall and . for a free square
    rules: tuple[str, ...]


class _Walk(RouteProblem):
    def __init__(self, maze: Maze, rule: Rule) -> None:
        (start,), (goal,) = cells_marked(maze.rows, "S"), cells_marked(maze.rows, "G")
        super().__init__({}, start, goal)
        self.free, self.moves = cells_marked(maze.rows, "SG." + "#" * (not rule.walls)), rule.moves

    def actions(self, state: Cell) -> list[Cell]:
        x, y = state
        return [(x + dx, y + dy) for dx, dy in self.moves if (x + dx, y + dy) in self.free]

    def action_cost(self, state: Cell, action: Cell, next_state: Cell) -> float:
        return 1


def _route(maze: Maze, rule: Rule) -> list[Cell]:
    """Return the squares stepped on, or none if there is no way."""
    return breadth_first_search(_Walk(maze, rule)) or []


class RelaxedHeuristics(Kind[Maze]):
    name, title, topic = "relaxed-heuristics", "Relaxed problems", "search"
    measures: ClassVar = {
        "moves": Measure("moves in the real solution", 4, 16),
        "detour": Measure("moves that the walls add", 2, 10),
    }
    balanced = ("moves",)
    levels: ClassVar = {
        "easy": "moves=5..8 detour=2",
        "medium": "moves=8..11 detour=2..4",
        "hard": "moves=10..13 detour=4..6",
    }
    misconceptions: ClassVar = {
        "counts-squares": "You counted squares. The start is not a move.",
        "any-change-relaxes": "A rule that takes away any real move is no relaxation, whatever "
        "else it allows.",
    }
    syntax = "S.#.. / ..#.G / ....."

    def draw(self, rng: Rng, want: Want) -> Maze | None:
        width, height = (6, 4) if want.ranges["moves"][1] <= 8 else (7, 5)
        squares = [["#" if rng.chance(0.16) else "." for _ in range(width)] for _ in range(height)]
        wall, gap = rng.integer(2, width - 3), rng.integer(0, height - 1)
        for y, row in enumerate(squares):
            row[wall] = "." if y == gap else "#"
        left, right = rng.shuffled("SG")
        squares[rng.integer(0, height - 1)][rng.integer(0, wall - 1)] = left
        squares[rng.integer(0, height - 1)][rng.integer(wall + 1, width - 1)] = right
        names = list(RULES)
        rules = rng.sample(names[:4], 3) + rng.sample(names[4:], rng.integer(1, 2))
        maze = Maze(tuple(map("".join, squares)), tuple(rng.shuffled(rules[-4:])))
        return maze if want.allows({"moves": len(_route(maze, REAL))}) else None

    def measure(self, spec: Maze) -> dict[str, int]:
        moves = len(_route(spec, REAL))
        return {"moves": moves, "detour": moves - len(_route(spec, RULES["ghost"]))}

    def read(self, text: str) -> Maze:
        for at, symbol in enumerate(text):
            if symbol not in "SG#./ \t\n":
                raise TypingError("expected S, G, # for a wall or . for a free square.", text, at)
        rows = tuple(text.replace("/", " ").split())
        for symbol in "SG":
            if text.count(symbol) != 1:
                raise TypingError(f"a maze has one {symbol}.", text, max(0, text.rfind(symbol)))
        for row in rows:
            if len(row) != len(rows[0]) or max(len(row), len(rows)) > MAX_SIDE:
                fault = f"rows must be equally long, in a maze of at most {MAX_SIDE} each way."
                raise TypingError(fault, text, text.rfind(row))
        maze = Maze(rows, ("ghost", "no-left", "king", "hop"))
        if not _route(maze, REAL):
            raise BankError("No path leads from S to G.")
        return maze

    def pose(self, spec: Maze) -> Problem:
        rules = dict(zip("abcd", (RULES[name] for name in spec.rules), strict=True))
        costed = {"real": REAL} | rules
        routes = {letter: _route(spec, rule) for letter, rule in costed.items()}
        parts = _parts(rules, routes)
        reasons = {letter: _reason(rule) for letter, rule in rules.items()}
        statement = (
            "A robot must get from S to G. In the real problem, a move takes it one square up, "
            "down, left or right, never into a wall (#) or off the board. Each rule below, taken "
            "alone, changes that problem, and the fewest moves under it can serve as a heuristic. "
            "Every move costs 1.",
            Grid(("Rule", "Change"), tuple((letter, rule.text) for letter, rule in rules.items())),
        )
        story, worked = Storyboard(), []
        for letter, rule in costed.items():
            route = routes[letter]
            squares = show_list(f"({y + 1}, {x + 1})" for x, y in route)
            worked.append((letter, str(len(route) or "∞"), squares))
            story.texts = {f"{y},{x}": str(move) for move, (x, y) in enumerate(route[:-1], 1)}
            found = f"the fewest moves is {len(route)}" if route else "there is no way"
            why = f"{rule.text}: {found}. {reasons.get(letter, '')}".strip()
            story.step(
                why, {"Rule": letter, "Moves": worked[-1][1]}, *(f"{y},{x}" for x, y in route)
            )
        story.texts = {}
        story.step(
            "A rule is a relaxation only if it allows every real move.",
            {
                "Moves": show_list(f"{letter} {moves}" for letter, moves, _ in worked),
                "Relaxations": show_list(letter for letter, rule in rules.items() if rule.relaxed),
            },
        )
        solution: tuple[Block, ...] = (
            Grid(("Rule", "Moves", "One best route from S, as (row, column)"), tuple(worked)),
            *(
                f"Rule {letter} is {'a' if rule.relaxed else 'no'} relaxation. {reasons[letter]}"
                for letter, rule in rules.items()
            ),
        )
        trace = story.trace("Rule by rule", {"active": "a best route", "done": "wall"})
        return Problem(statement, parts, solution, figure=_figure(spec), traces=(trace,))


def _parts(rules: dict[str, Rule], routes: dict[str, list[Cell]]) -> tuple[Part, ...]:
    costs = {letter: len(route) or math.inf for letter, route in routes.items()}
    rows = tuple(
        (letter, Number(f"moves_{letter}", "", cost, mistakes={"counts-squares": cost + 1}))
        for letter, cost in costs.items()
    )
    reasons = {letter: _reason(rule) for letter, rule in rules.items()}
    return (
        Table(
            "moves",
            "How few moves lead from S to G under each rule? Write inf if none do.",
            ("Rule", "Moves"),
            rows,
            points=3,
        ),
        Ticks(
            "relaxations",
            "Which rules give a heuristic that is admissible in every maze?",
            [letter for letter, rule in rules.items() if rule.relaxed],
            tuple(rules),
            reasons=reasons,
            mistakes={"any-change-relaxes": tuple(rules)},
        ),
    )


def _reason(rule: Rule) -> str:
    if rule.relaxed:
        return "Every real move is still allowed, so its cost never exceeds the true cost."
    return "It forbids some real moves, so in some maze it costs more than the real problem."


def _figure(maze: Maze) -> Figure:
    squares = board([[symbol.strip(".") for symbol in row] for row in maze.rows])
    shaded = [replace(s, mark="done") if s.text == "#" else s for s in squares]
    words = {"S": "start", "G": "goal", "#": "wall", ".": "free"}
    said = "; ".join(" ".join(words[symbol] for symbol in row) for row in maze.rows)
    return fit(shaded, f"A maze, row by row from the top: {said}.")
