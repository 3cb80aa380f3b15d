"""Australia and a Sudoku, each as a figure on which a search can be painted."""

from math import isqrt
from typing import NamedTuple

from autograder.release.kit.watch.scene import TINTS
from problem_bank.figures import Figure, Label, Node, Picture, Shape, Storyboard, fit
from problem_bank.figures.shapes import Mark
from problem_bank.figures.topics import sudoku_figure
from reference.csp.problem import Assignment, Domains, Variable

COLOURS = {"red": "#f4796b", "green": "#7bd389", "blue": "#6cb4ee"}

# Each region's name is written at the first point. The rest is a rough outline, in degrees east
# and south.
OUTLINES = {
    "WA": "121.5,25 129,15 127,13.8 125,15 123.6,17.2 122.6,16.8 121.5,19.3 117,20.7 114,22 "
    "113.4,24.5 114,26.5 115.7,31.8 115,34.2 118,35.1 120,34 123.5,34 126,32.3 129,31.7",
    "NT": "133.5,19.5 129,15 130.2,12.9 132.5,12.1 132,11.2 135,12.2 136.9,12.2 135.5,14.8 "
    "138,16.5 138,26 129,26",
    "SA": "135,28.4 129,26 141,26 141,38 139.8,37 139.3,35.7 138.2,35.6 138.3,34.3 137,35.2 "
    "137.8,32.8 135.7,34.9 134,32.5 131.3,31.5 129,31.7",
    "Q": "144.3,22.5 138,16.5 140.6,17.6 141.6,15 141.7,12.4 142.5,10.7 143.8,14.3 145.3,15 "
    "146.3,19 148.8,20.3 150.8,22.6 153.1,25.3 153.6,28.2 151,29 141,29 141,26 138,26",
    "NSW": "147,31.3 141,29 151,29 153.6,28.2 152.9,31.7 151.2,34 150,37.5 148.2,36.8 148,36 "
    "144.6,36 143,34.7 141,34",
    "V": "143.4,36.2 141,34 143,34.7 144.6,36 148,36 148.2,36.8 150,37.5 147.8,38 146.4,39.2 "
    "144.9,38.4 143.5,38.9 141,38",
    "T": "146.6,41.4 144.3,40.2 146.4,40.6 148.7,40.2 148.5,43 146.8,44 145.2,43",
}


class Moment(NamedTuple):
    """One step of a search. `active` is the variable being tried, and `wrong` is a dead end."""

    assignment: Assignment
    domains: Domains
    active: Variable
    wrong: Variable

    def mark(self, x: Variable, otherwise: Mark) -> Mark:
        return "wrong" if x == self.wrong else "active" if x == self.active else otherwise


class Australia:
    variables = tuple(OUTLINES)
    variables_are = "the regions"
    legend: dict[Mark, str] = {"active": "being tried", "wrong": "a dead end"}

    def name(self, region: Variable) -> str:
        return str(region)

    def figure(self) -> Figure:
        lands: list[Shape] = []
        rims: list[Shape] = []
        words: list[Shape] = []
        for region, outline in OUTLINES.items():
            (x, y), *points = map(_projected, outline.split())
            corners = " ".join(f"{u - x},{v - y}" for u, v in points)
            art = f'<polygon class="body" points="{corners}"/>'
            lands.append(Picture(region, x, y, art=art))
            rims.append(Picture(f"rim {region}", x, y, art=art))
            words.append(Label("", x, y, region, size=20))
            for i, colour in enumerate(COLOURS):
                words.append(
                    Node(f"{region} {colour}", x + (i - 1) * 19, y + 21, colour[0], size=17)
                )
        sea = [Label("", *_projected(corner)) for corner in ("113,10.5", "154,44.2")]
        return fit(
            [*lands, *rims, *words, *sea], "Australia, with the colours left to each region."
        )

    def paint(self, story: Storyboard, now: Moment) -> None:
        for region in OUTLINES:
            story.marks[region] = "plain"
            story.marks[f"rim {region}"] = now.mark(region, "hidden")
            for colour, tint in zip(COLOURS, TINTS, strict=False):
                is_left = region not in now.assignment and colour in now.domains[region]
                story.marks[f"{region} {colour}"] = tint if is_left else "hidden"
                if now.assignment.get(region) == colour:
                    story.marks[region] = tint


def _projected(point: str) -> tuple[int, int]:
    east, south = map(float, point.split(","))
    return round(east * 17), round(south * 18)


class Grid:
    variables_are = "all the cells, as (row, column)"
    legend: dict[Mark, str] = {
        "done": "a clue",
        "active": "being tried",
        "waiting": "just lost a value",
        "wrong": "a dead end",
    }

    def __init__(self, clues: list[list[int]]) -> None:
        self.clues, self.box = clues, isqrt(len(clues))
        self.variables = [(r, c) for r in range(len(clues)) for c in range(len(clues))]
        self.shown: Domains = {}

    def name(self, cell: Variable) -> str:
        return f"row {cell[0] + 1}, column {cell[1] + 1}"

    def figure(self) -> Figure:
        """Each square has its value in large type, and its domain in small type, line by line."""
        size = 558 // len(self.clues)
        line = size * 9 // 10 // self.box
        squares = sudoku_figure([[""] * len(self.clues)] * len(self.clues), size).shapes
        shapes = list(squares)
        for square in (each for each in squares if isinstance(each, Node)):
            name, x, y = square.id, square.x, square.y
            shapes.append(Label(f"value {name}", x, y, size=size * 6 // 10))
            for i in range(self.box):
                level = y + (2 * i + 1 - self.box) * line // 2
                shapes.append(Label(f"left {name} {i}", x, level, size=size // 4))
        return fit(shapes, "A Sudoku, with the numbers that are left to each empty square.")

    def paint(self, story: Storyboard, now: Moment) -> None:
        for cell in self.variables:
            name, clue = f"{cell[0]},{cell[1]}", self.clues[cell[0]][cell[1]]
            value = now.assignment.get(cell, clue)
            left = [] if value else now.domains[cell]
            shrank = not value and len(left) < len(self.shown.get(cell, ()))
            usual: Mark = "done" if clue else "waiting" if shrank else "plain"
            story.marks[name] = now.mark(cell, usual)
            story.marks[f"value {name}"] = "done" if clue else "plain"
            story.texts[f"value {name}"] = str(value or "")[:2]
            if left != self.shown.get(cell):
                story.texts |= {f"left {name} {i}": self._line(left, i) for i in range(self.box)}
            self.shown[cell] = left

    def _line(self, left: list[int], line: int) -> str:
        numbers = range(line * self.box + 1, (line + 1) * self.box + 1)
        return " ".join(str(number) if number in left else " " for number in numbers)
