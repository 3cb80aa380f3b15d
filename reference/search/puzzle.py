"""The sliding puzzle, on a square board of any size."""

from math import isqrt

from .problem import Problem

Board = tuple[int, ...]  # row by row; 0 is the blank


class SlidingPuzzle(Problem):
    """Slide tiles until the board is `goal`: by default 0, 1, 2, ... Actions move the blank.

    >>> SlidingPuzzle((1, 0, 2, 3)).result((1, 0, 2, 3), "left")
    (0, 1, 2, 3)
    """

    def __init__(self, initial: Board, goal: Board | None = None) -> None:
        self.initial = tuple(initial)
        self.goal = tuple(goal or range(len(initial)))
        self.width = width = isqrt(len(initial))
        if not sorted(self.initial) == sorted(self.goal) == list(range(width * width)):
            raise ValueError("Both boards must be square and hold each of 0, 1, 2, ... once.")
        self.offsets = {"up": -width, "down": width, "left": -1, "right": 1}

    def actions(self, state: Board) -> list[str]:
        row, column = divmod(state.index(0), self.width)
        last = self.width - 1
        room = {"up": row, "down": last - row, "left": column, "right": last - column}
        return [move for move, cells in room.items() if cells]

    def result(self, state: Board, action: str) -> Board:
        blank = state.index(0)
        tile = blank + self.offsets[action]
        board = list(state)
        board[blank], board[tile] = board[tile], 0
        return tuple(board)

    def is_goal(self, state: Board) -> bool:
        return state == self.goal
