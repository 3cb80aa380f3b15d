"""The maze, the map and the garden, as figures."""

import math
from collections.abc import Iterable

from problem_bank.figures import Edge, Figure, Label, Node, Picture, Shape, fit
from problem_bank.figures.topics import CITIES
from reference.search.grid import Cell, cells_marked
from reference.search.problem import State
from reference.search.routes import ROMANIA

# Greedy search is drawn into the hook in front of the goal, and so finds a longer path.
MAZE = [
    "###########################",
    "#.......#.........#.......#",
    "#.......#.........#.......#",
    "#..###..#..#####..#..###..#",
    "#....#.....#...........#..#",
    "#....#.....#...........#..#",
    "#.........................#",
    "#.........#########.......#",
    "#.................#..#....#",
    "#.......S....#....#..#.G..#",
    "#............#....#..#....#",
    "#..####...####..###..###..#",
    "#.....#...........#.......#",
    "#.....#...................#",
    "#..#..#..##########..###..#",
    "#..#.................#....#",
    "#..#.......#.........#....#",
    "###########################",
]
GARDEN = [
    "#############",
    "#b...#.....b#",
    "#.##.#.###..#",
    "#..b#..M.#b.#",
    "#.###.##.#..#",
    "#.....#..##.#",
    "#.#b#...b...#",
    "#############",
]
# These cities are moved a little, to make room for the lengths.
MOVED = {"Bucharest": (410, 321), "Pitesti": (314, 372), "Giurgiu": (368, 272)}
MOVED |= {"Urziceni": (456, 372), "Hirsova": (556, 362)}
LENGTH_BELOW = {("Lugoj", "Timisoara"), ("Bucharest", "Pitesti"), ("Craiova", "Drobeta")}
MONKEY = (
    '<g fill="#7a4a21"><circle cx="-20" r="8"/><circle cx="20" r="8"/><circle r="20"/></g>'
    '<g fill="#f6d3a3"><circle cx="-21" r="4"/><circle cx="21" r="4"/>'
    '<circle cx="-6" cy="-4" r="8"/><circle cx="6" cy="-4" r="8"/>'
    '<ellipse cy="7" rx="14" ry="10"/></g>'
    '<circle cx="-6" cy="-4" r="2.5"/><circle cx="6" cy="-4" r="2.5"/>'
    '<path d="M-7 8q7 7 14 0" fill="none" stroke="#000" stroke-width="2" stroke-linecap="round"/>'
)
BANANA = (
    '<path d="M13-19l5-2q9 22-8 35q-16 10-31-2q16 2 26-7q9-9 8-24z" fill="#ffd92e" '
    'stroke="#7a5a00" stroke-width="2" stroke-linejoin="round"/>'
    '<path d="M16-10q0 20-22 24" fill="none" stroke="#d9a800" stroke-width="1.5"/>'
)
HEDGE = (
    '<rect x="-30" y="-30" width="60" height="60" fill="#24603a"/><g fill="#2f7a49">'
    '<circle cx="-12" cy="-11" r="15"/><circle cx="13" cy="-6" r="14"/>'
    '<circle cx="-3" cy="13" r="14"/></g>'
)


def name_of(state: State) -> str:
    """Return the id of the shape for a city or a cell."""
    return state if isinstance(state, str) else f"{state[0]},{state[1]}"


def _squares(rows: list[str], marks: str, size: int, name: str = "") -> list[Shape]:
    cells = sorted(cells_marked(rows, marks))
    return [Node(name or name_of(c), c[0] * size, c[1] * size, "", "square", size) for c in cells]


def _pictures(cells: Iterable[Cell], name: str, art: str) -> list[Shape]:
    return [
        Picture(f"{name} {name_of(cell)}", cell[0] * 60, cell[1] * 60, size=60, art=art)
        for cell in sorted(cells)
    ]


def maze_figure() -> Figure:
    shapes = _squares(MAZE, "S.G", 22) + _squares(MAZE, "#", 22, "wall")
    for letter in "SG":
        ((x, y),) = cells_marked(MAZE, letter)
        shapes += [
            Node("end", x * 22, y * 22, size=26),
            Label("end", x * 22, y * 22, letter, size=17),
        ]
    return fit(shapes, "A maze, in which a search must get from S to G.")


def romania_figure(start: str) -> Figure:
    """Draw the map so tightly that two fit a projector's screen, with their names legible."""
    places = {city: (round(x * 1.1), round(-y * 1.36)) for city, (x, y) in (CITIES | MOVED).items()}
    shapes: list[Shape] = []
    for here, (x, y) in places.items():
        shapes.append(Node(here, x, y, here.split()[0], size=26))
        for there in (city for city in ROMANIA[here] if here < city):
            u, v = places[there]
            shapes.append(Edge(f"{here}>{there}", ((x, y), (u, v))))
            side = -1 if (here, there) in LENGTH_BELOW else 1
            aside = side * math.copysign(1, u - x) / math.dist((x, y), (u, v))
            at = (
                round((x + u) / 2 + (v - y) * aside * 17),
                round((y + v) / 2 - (u - x) * aside * 13),
            )
            shapes.append(Label("", *at, f"{ROMANIA[here][there]:g}"))
    return fit(shapes, f"The roads of Romania, for a journey from {start} to Bucharest.")


def garden_figure(walked: Iterable[Cell]) -> Figure:
    """Draw the garden. Each walked cell has a monkey, and only the active one is shown."""
    shapes = _squares(GARDEN, "Mb.", 60) + _pictures(cells_marked(GARDEN, "#"), "hedge", HEDGE)
    shapes += _pictures(cells_marked(GARDEN, "b"), "banana", BANANA)
    shapes += _pictures(walked, "monkey", MONKEY)
    return fit(shapes, "A garden with hedges, a monkey and bananas.")
