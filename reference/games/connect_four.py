"""Connect Four, on a board 7 wide and 6 high.

Read a state with `grid`, and its possible fours with `LINES`; how it is stored need not matter.
"""

from collections.abc import Iterable

from .game import MAX, MIN, Game

WIDTH, HEIGHT = 7, 6
CENTRE_FIRST = (4, 3, 5, 2, 6, 1, 7)  # good moves first, so that alpha-beta prunes more

# The 69 ways to have four in a row, each as four (row, column) indexes into `grid(state)`.
LINES = tuple(
    tuple((row + step * down, column + step * across) for step in range(4))
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    for row in range(HEIGHT)
    for column in range(WIDTH)
    if row + 3 * down < HEIGHT and 0 <= column + 3 * across < WIDTH
)

# The last mover's discs, all discs, whose turn it is, and the utility (None until the game ends).
# A set of discs is an int with seven bits a column, bottom first. The seventh stays empty, so
# that no line runs on into the next column.
Position = tuple[int, int, str, int | None]

_BOTTOM = {column: 1 << 7 * (column - 1) for column in CENTRE_FIRST}
_TOP = {column: bit << HEIGHT - 1 for column, bit in _BOTTOM.items()}
_FULL = sum(_BOTTOM.values()) * (2**HEIGHT - 1)


class ConnectFour(Game):
    """MAX plays X and starts. An action is a column, 1 to 7. Utilities are 1, 0 and -1.

    >>> grid(ConnectFour("445").initial)[-2:]
    ['...O...', '...XX..']
    """

    def __init__(
        self, moves: Iterable[int | str] = (), order: Iterable[int] = CENTRE_FIRST
    ) -> None:
        """Start after `moves`, the columns played so far. `actions` lists columns in `order`."""
        self.order = tuple(order)
        if sorted(self.order) != sorted(CENTRE_FIRST):
            raise ValueError("The order must name each of the columns 1 to 7 once.")
        self.initial: Position = (0, 0, MAX, None)
        for column in map(int, moves):
            if self.is_terminal(self.initial) or column not in self.actions(self.initial):
                raise ValueError(f"Column {column} cannot be played in\n{self.show(self.initial)}")
            self.initial = self.result(self.initial, column)

    def to_move(self, state: Position) -> str:
        return state[2]

    def actions(self, state: Position) -> list[int]:
        return [column for column in self.order if not state[1] & _TOP[column]]

    def result(self, state: Position, action: int) -> Position:
        theirs, discs, player, _ = state
        discs |= discs + _BOTTOM[action]  # the carry climbs to the column's first free cell
        mine = discs ^ theirs
        if _has_four(mine):
            utility: int | None = 1 if player == MAX else -1
        else:
            utility = 0 if discs == _FULL else None
        return mine, discs, MIN if player == MAX else MAX, utility

    def is_terminal(self, state: Position) -> bool:
        return state[3] is not None

    def utility(self, state: Position) -> int:
        return state[3] or 0

    def show(self, state: Position) -> str:
        return "\n".join(" ".join(row) for row in [*grid(state), "1234567"])


def _has_four(discs: int) -> bool:
    """Return whether there are four in a line.

    Neighbouring cells are 1 bit apart in a column, 7 in a row, and 6 or 8 on a diagonal.
    """
    return any(discs & discs >> gap & discs >> 2 * gap & discs >> 3 * gap for gap in (1, 6, 7, 8))


def grid(state: Position) -> list[str]:
    """The six rows, top first. Each has seven characters: "X" for MAX, "O" for MIN, or "."."""
    last_movers, discs, player, _ = state
    marks = ".XO" if player == MAX else ".OX"
    return [
        "".join(marks[(discs >> bit & 1) + (last_movers >> bit & 1)] for bit in range(row, 49, 7))
        for row in reversed(range(HEIGHT))
    ]
