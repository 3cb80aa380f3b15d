"""Walking on ice, where a step may go astray."""

from .problem import MDP, Outcome

Cell = tuple[int, int]  # (x, y): column and row, from the top left

MOVES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
LAKE = [
    "........",
    ".##..O..",
    "........",
    "S.OOOO.G",
]


class FrozenLake(MDP):
    """Cross a lake. In the picture, `S` is the start, `G` a goal, `.` ice, `O` a hole, `#` rock.

    A step costs 1, and with probability `slip` it goes to the left or the right, half each. A step
    into rock or off the picture leaves you where you are. One into a hole costs `soaking` more and
    puts you back at the start.

    >>> FrozenLake(["S.G"], slip=0.5).transitions((0, 0), "E")
    [(0.5, (1, 0), 1), (0.25, (0, 0), 1), (0.25, (0, 0), 1)]
    """

    def __init__(self, rows: list[str], slip: float = 0.2, soaking: float = 10) -> None:
        self.rows = rows
        self.slip = slip
        self.soaking = soaking
        self.marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
        self.states = [cell for cell, mark in self.marks.items() if mark in "S.G"]
        (self.initial,) = (cell for cell, mark in self.marks.items() if mark == "S")

    def is_goal(self, state: Cell) -> bool:
        return self.marks[state] == "G"

    def actions(self, state: Cell) -> list[str]:
        return [] if self.is_goal(state) else list(MOVES)

    def transitions(self, state: Cell, action: str) -> list[Outcome]:
        dx, dy = MOVES[action]
        return [
            (1 - self.slip, *self.step(state, dx, dy)),
            (self.slip / 2, *self.step(state, dy, -dx)),
            (self.slip / 2, *self.step(state, -dy, dx)),
        ]

    def step(self, cell: Cell, dx: int, dy: int) -> tuple[Cell, float]:
        """Where a move ends, and what it costs."""
        target = cell[0] + dx, cell[1] + dy
        mark = self.marks.get(target, "#")
        if mark == "O":
            return self.initial, 1 + self.soaking
        return (cell if mark == "#" else target), 1
