"""Tic-tac-toe."""

from .game import MAX, MIN, Game

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


class TicTacToe(Game):
    """MAX plays X and starts. A state is nine characters, row by row; an action is a cell, 1 to 9.

    >>> TicTacToe().result(".........", 5)
    '....X....'
    """

    initial = "........."

    def to_move(self, state: str) -> str:
        return MAX if state.count(".") % 2 else MIN

    def actions(self, state: str) -> list[int]:
        return [cell for cell, mark in enumerate(state, 1) if mark == "."]

    def result(self, state: str, action: int) -> str:
        mark = "X" if self.to_move(state) == MAX else "O"
        return state[: action - 1] + mark + state[action:]

    def is_terminal(self, state: str) -> bool:
        return "." not in state or self.utility(state) != 0

    def utility(self, state: str) -> int:
        lines = {state[a] + state[b] + state[c] for a, b, c in LINES}
        return ("XXX" in lines) - ("OOO" in lines)

    def show(self, state: str) -> str:
        cells = [str(cell) if mark == "." else mark for cell, mark in enumerate(state, 1)]
        return "\n--+---+--\n".join(" | ".join(cells[row : row + 3]) for row in (0, 3, 6))
