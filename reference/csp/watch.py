"""Watch your solver at work. Try `python -m csp.watch sudoku`, or `map`, `shifts` or `queens`."""

import argparse
import traceback
from math import isqrt

from . import backtracking, modelling
from .examples import AUSTRALIA, AUSTRALIA_BORDERS, SUDOKUS, WEEK, sudoku_grid
from .problem import CSP, Assignment, Queens, Value, Variable

MOST_CALLS = 30_000_000  # calls to `allows`

MAP = r"""
      +-----------+---------+-----------+
     /            |   NT    |     Q      \
    /             |{NT:^9}|{Q:^11}  \
   |              +---------+--+           |
   |      WA      |            +-----------+
   |{WA:^14}|     SA     |    NSW    |
   |              |{SA:^12}|{NSW:^11}|
    \             |            +-----------+
     +------------+------+     |     V     |    +-------+
                          \    |{V:^11}|    |   T   |
                           +---+-----------+    |{T:^7}|
                                                +-------+"""


class Watched(CSP):
    """A CSP that counts the calls to `allows`."""

    def __init__(self, csp: CSP) -> None:
        self.csp = csp
        self.variables = list(csp.variables)
        self.domains = {variable: list(csp.domains[variable]) for variable in csp.variables}
        self.neighbors = csp.neighbors
        self.checks = 0

    def allows(self, x: Variable, a: Value, y: Variable, b: Value) -> bool:
        self.checks += 1
        if self.checks > MOST_CALLS:
            raise SystemExit(
                f"Stopped after {MOST_CALLS:,} checks. Forward checking, with the fewest remaining "
                "values first, needs far fewer than plain backtracking."
            )
        return self.csp.allows(x, a, y, b)


def violations(csp: CSP, answer: Assignment) -> list[str]:
    """Return the reasons why `answer` is not a solution."""
    if missing := [x for x in csp.variables if x not in answer]:
        return [f"{x} has no value" for x in missing]
    strays = [x for x in csp.variables if answer[x] not in csp.domains[x]]
    return [f"{x} = {answer[x]} is outside its domain" for x in strays] or [
        f"{x} = {answer[x]} conflicts with {y} = {answer[y]}"
        for x in csp.variables
        for y in csp.neighbors[x]
        if not csp.allows(x, answer[x], y, answer[y])
    ]


def solve(csp: CSP, plain: bool) -> Assignment:
    """Run a search and print a summary. Return its answer, with `?` for each missing value."""
    search = backtracking.backtracking_search if plain else backtracking.forward_checking_search
    watched = Watched(csp)
    answer = search(watched)
    print(f"{search.__name__} checked {watched.checks:,} pairs of values.")
    if not isinstance(answer, dict):
        print("It found no solution." if answer is None else f"It returned {answer!r}: not a dict.")
        answer = {}
    elif wrong := violations(csp, answer):
        print(f"Its answer is NOT a solution: {wrong[0]}.")
    else:
        print("Its answer meets every constraint of the model.")
    return dict.fromkeys(csp.variables, "?") | answer


def sudoku_lines(grid: list[list[Value]]) -> list[str]:
    """Return a grid as lines of text, with borders round its boxes."""
    box = isqrt(len(grid))
    starts = range(0, len(grid), box)
    rule = ("+" + "-" * (2 * box + 1)) * box + "+"
    lines = [rule]
    for number, row in enumerate(grid, 1):
        groups = (" ".join(str(cell or ".") for cell in row[i : i + box]) for i in starts)
        lines.append("| " + " | ".join(groups) + " |")
        if number % box == 0:
            lines.append(rule)
    return lines


def watch_sudoku(grid: list[list[int]], plain: bool) -> None:
    """Show a puzzle beside its solution."""
    answer = solve(modelling.Sudoku(grid), plain)
    places = range(len(grid))
    filled = [[answer.get((row, column), "?") for column in places] for row in places]
    print()
    for before, after in zip(sudoku_lines(grid), sudoku_lines(filled), strict=True):
        print(before, after, sep="     ")


def watch_map(plain: bool) -> None:
    """Colour Australia."""
    csp = modelling.MapColouring(AUSTRALIA, AUSTRALIA_BORDERS, ["red", "green", "blue"])
    answer = solve(csp, plain)
    print(MAP.format_map({region: str(answer.get(region, "?")) for region in AUSTRALIA}))


def watch_shifts(plain: bool) -> None:
    """Staff a week of nights with two people each."""
    answer = solve(modelling.ShiftSchedule(list(WEEK.values()), 2), plain)
    print("\n     " + " ".join(WEEK))
    for person in sorted({person for free in WEEK.values() for person in free}):
        marks = []
        for night, free in enumerate(WEEK.values()):
            works = person in (answer.get((night, 0)), answer.get((night, 1)))
            marks.append("###" if works else " . " if person in free else "   ")
        print(f"{person:5}" + " ".join(marks))
    print("\n### works that night, and . could have.")


def watch_queens(plain: bool) -> None:
    """Place eight queens. This needs no model of yours."""
    answer = solve(Queens(8), plain)
    print()
    for row in range(8):
        print(" ".join("Q" if answer[column] == row else "." for column in range(8)))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m csp.watch", description=__doc__)
    parser.add_argument("scene", choices=["sudoku", "map", "shifts", "queens"])
    parser.add_argument("puzzle", nargs="*", help="small, easy, hard, or a Sudoku typed row by row")
    parser.add_argument("--plain", action="store_true", help="backtrack without forward checking")
    chosen = parser.parse_intermixed_args(arguments)
    if chosen.puzzle and chosen.scene != "sudoku":
        parser.error("only sudoku takes a puzzle")
    typed = " ".join(chosen.puzzle) or "easy"
    try:
        grid = sudoku_grid(SUDOKUS.get(typed, typed))
    except ValueError as error:
        parser.error(f"{error} Or choose one of: {', '.join(SUDOKUS)}.")
    scenes = {"map": watch_map, "shifts": watch_shifts, "queens": watch_queens}
    try:
        if chosen.scene == "sudoku":
            watch_sudoku(grid, chosen.plain)
        else:
            scenes[chosen.scene](chosen.plain)
    except NotImplementedError as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        print(f"Nothing to watch yet: write {frame.f_code.co_qualname}, then try again.")


if __name__ == "__main__":
    main()
