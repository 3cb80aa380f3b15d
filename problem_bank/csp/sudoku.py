"""Sudoku as a CSP: the values left to a cell, and which cell to fill next."""

from collections.abc import Callable
from functools import cache, lru_cache
from math import isqrt
from typing import ClassVar, NamedTuple

from reference.csp import CSP, Sudoku, is_consistent, sudoku_grid
from reference.csp.examples import SUDOKUS

from ..figures import Figure, Storyboard, Trace
from ..figures.topics import sudoku_figure
from ..follow import Best
from ..kind import Kind, Measure, Want
from ..notation import as_options, show_list
from ..parts import Choice, Table, Ticks
from ..problem import Problem
from ..rng import Rng
from ..scanner import Scanner

Cell = tuple[int, int]
LETTERS = "ABCDEF"


class Puzzle(NamedTuple):
    """A grid in which 0 is a blank, and the blanks that are lettered."""

    grid: tuple[tuple[int, ...], ...]
    asked: tuple[Cell, ...]

    def clues(self, cell: Cell, unit: str) -> dict[Cell, int]:
        """Return the clues in the row, column or box of `cell`."""
        return {
            (r, c): self.grid[r][c]
            for r, c in _units(len(self.grid), cell)[unit]
            if self.grid[r][c]
        }

    def left(self, cell: Cell, units: tuple[str, ...] = ("row", "column", "box")) -> list[str]:
        """Return the values that the clues in those `units` leave to `cell`."""
        csp = _rules(len(self.grid))
        clues = {place: clue for unit in units for place, clue in self.clues(cell, unit).items()}
        return [str(value) for value in csp.domains[cell] if is_consistent(csp, cell, value, clues)]


@cache
def _rules(size: int) -> CSP:
    return Sudoku([[0] * size] * size)


@lru_cache(maxsize=128)
def _units(size: int, cell: Cell) -> dict[str, list[Cell]]:
    box = isqrt(size)
    number: dict[str, Callable[[Cell], object]] = {
        "row": lambda at: at[0],
        "column": lambda at: at[1],
        "box": lambda at: (at[0] // box, at[1] // box),
    }
    peers = _rules(size).neighbors[cell]
    return {unit: [peer for peer in peers if of(peer) == of(cell)] for unit, of in number.items()}


class SudokuDomains(Kind[Puzzle]):
    name = "sudoku-domains"
    title = "Fewest remaining values in Sudoku"
    topic = "csp"
    measures: ClassVar = {
        "cells": Measure("lettered cells", 2, len(LETTERS)),
        "large": Measure("whether the grid is 9 by 9, not 4 by 4"),
        "boxed": Measure("lettered cells that lose a value to their box alone", 0, len(LETTERS)),
    }
    levels: ClassVar = {
        "easy": "cells=3 large=no boxed=1",
        "medium": "cells=3 large=yes boxed=2",
        "hard": "cells=5 large=yes boxed=4",
    }
    misconceptions: ClassVar = {
        "sudoku-ignores-box": "The clues in a cell's box rule values out, too.",
        "sudoku-ignores-column": "The clues in a cell's column rule values out, too.",
        "most-remaining-values": "Take the cell with the fewest values: it fails soonest.",
    }
    syntax = "1 A . . / . . 2 B / . 3 . . / C . . 4"
    attempts = 600

    def draw(self, rng: Rng, want: Want) -> Puzzle | None:
        box = 2 + want.pick("large", rng)
        size = box * box
        # A solved grid stays solved when its numbers, its bands and their lines are shuffled.
        rows, columns = (
            [band * box + i for band in rng.shuffled(range(box)) for i in rng.shuffled(range(box))]
            for _ in range(2)
        )
        numbers = rng.shuffled(range(1, size + 1))
        shown = set(rng.sample(range(size * size), size * size * 2 // 5))
        grid = tuple(
            tuple(
                numbers[(r * box + r // box + c) % size] * (r * size + c in shown) for c in columns
            )
            for r in rows
        )
        blanks = [(r, c) for r in range(size) for c in range(size) if not grid[r][c]]
        count = want.pick("cells", rng)
        if len(blanks) < count:
            return None
        puzzle = Puzzle(grid, tuple(sorted(rng.sample(blanks, count))))
        return puzzle if len({len(puzzle.left(cell)) for cell in puzzle.asked}) > 1 else None

    def measure(self, spec: Puzzle) -> dict[str, int]:
        boxed = sum(spec.left(cell) != spec.left(cell, ("row", "column")) for cell in spec.asked)
        return {"cells": len(spec.asked), "large": len(spec.grid) == 9, "boxed": boxed}

    def named(self) -> dict[str, Puzzle]:
        grid = tuple(map(tuple, sudoku_grid(SUDOKUS["easy"])))
        return {"sudoku": Puzzle(grid, ((0, 0), (1, 7), (4, 1), (6, 4)))}

    def read(self, text: str) -> Puzzle:
        scanner = Scanner(text)
        marks: list[tuple[str, int]] = []
        while scanner.take(r"[/|,;+\s-]+") or not scanner.at_end():
            if not scanner.at_end() and scanner.text[scanner.at] not in "/|,;+-":
                mark = scanner.expect(r"[0-9._A-F]", "a clue, a . for a blank, or a letter A to F")
                marks.append((mark.upper(), scanner.last))
        if len(marks) not in (16, 81):
            scanner.fail(f"a grid has 16 or 81 cells, and this has {len(marks)}.", len(text))
        return _checked(scanner, marks)

    def pose(self, spec: Puzzle) -> Problem:
        size, cells = len(spec.grid), dict(zip(LETTERS, spec.asked, strict=False))
        left = {letter: spec.left(cell) for letter, cell in cells.items()}
        rows = tuple((letter, _values_left(spec, letter, cell)) for letter, cell in cells.items())
        counts = {letter: len(domain) for letter, domain in left.items()}
        best, *tied = fewest = [x for x in counts if counts[x] == min(counts.values())]
        statement = (
            f"In this Sudoku, each row, column and box must hold 1 to {size} once. The letters "
            "name blank cells. Forward checking has been done for every clue, and nothing more: a "
            "value is gone from a cell just when a clue in its row, column or box has that value.",
        )
        prompt = "Which values are left to each lettered cell?"
        parts = (
            Table("domains", prompt, ("Cell", "Values left"), rows, points=len(rows)),
            Choice(
                "next",
                "Which lettered cell does the fewest-remaining-values rule pick? Any tied one.",
                best,
                tuple(cells),
                also=tuple(tied),
                mistakes={"most-remaining-values": max(counts, key=counts.__getitem__)},
                follow=Best({letter: f"{{{letter}}}" for letter in cells}),
            ),
        )
        trace = _trace(spec, left, fewest)
        solution = tuple(frame.why for frame in trace.frames)
        return Problem(statement, parts, solution, figure=_figure(spec), traces=(trace,))


def _values_left(spec: Puzzle, letter: str, cell: Cell) -> Ticks:
    mistaken = {
        "sudoku-ignores-box": spec.left(cell, ("row", "column")),
        "sudoku-ignores-column": spec.left(cell, ("row", "box")),
    }
    values = as_options(range(1, len(spec.grid) + 1))
    return Ticks(letter, "", spec.left(cell), values, mistakes=mistaken)


def _trace(spec: Puzzle, left: dict[str, list[str]], fewest: list[str]) -> Trace:
    story, cells = Storyboard(), dict(zip(left, spec.asked, strict=True))
    state = {letter: show_list(domain) for letter, domain in left.items()}
    for letter, cell in cells.items():
        clues = {unit: spec.clues(cell, unit) for unit in ("row", "column", "box")}
        held = "; ".join(f"its {u} holds {show_list(sorted(c.values()))}" for u, c in clues.items())
        story.marks = {f"{r},{c}": "done" for unit in clues.values() for r, c in unit}
        why = f"For {letter}, {held}. That leaves {state[letter]}."
        story.step(why, {letter: state[letter]}, "{},{}".format(*cell))
    story.marks = {"{},{}".format(*cells[letter]): "chosen" for letter in fewest}
    counts = show_list(f"{len(domain)} for {letter}" for letter, domain in left.items())
    story.step(f"The values left number {counts}. So pick {' or '.join(fewest)}.", state)
    return story.trace("Cell by cell", {"done": "a clue that it sees", "chosen": "fewest"})


def _checked(scanner: Scanner, marks: list[tuple[str, int]]) -> Puzzle:
    size = isqrt(len(marks))
    clues: dict[Cell, int] = {}
    asked: dict[str, Cell] = {}
    for number, (mark, at) in enumerate(marks):
        cell = divmod(number, size)
        if mark in asked:
            scanner.fail(f"{mark} already names a cell.", at)
        if mark in LETTERS:
            asked[mark] = cell
        elif mark not in "0._":
            if int(mark) > size:
                scanner.fail(f"clues run from 1 to {size}.", at)
            if not is_consistent(_rules(size), cell, int(mark), clues):
                scanner.fail(f"there is already a {mark} in this row, column or box.", at)
            clues[cell] = int(mark)
    if len(asked) < 2 or "".join(sorted(asked)) != LETTERS[: len(asked)]:
        scanner.fail("letter two or more blanks: A, B and so on, with no letter skipped.", 0)
    grid = tuple(tuple(clues.get((r, c), 0) for c in range(size)) for r in range(size))
    return Puzzle(grid, tuple(asked[letter] for letter in sorted(asked)))


def _figure(spec: Puzzle) -> Figure:
    letters = dict(zip(spec.asked, LETTERS, strict=False))
    texts = [
        [letters.get((r, c)) or str(clue or "") for c, clue in enumerate(row)]
        for r, row in enumerate(spec.grid)
    ]
    return sudoku_figure(texts)
