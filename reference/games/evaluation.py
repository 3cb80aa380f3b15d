"""Evaluation functions: estimates of a position's worth, from MAX's side."""

from .connect_four import HEIGHT, LINES, WIDTH, Position, grid

PIECE_VALUES = {"Q": 9, "R": 5, "B": 3, "N": 3, "P": 1}
LINE_VALUES = (0, 1, 4, 10, 1000)  # of a line that holds this many discs, all of one player


def chess_material(fen: str) -> int:
    """Return White's material minus Black's, whoever is to move. White is MAX.

    A queen is worth 9, a rook 5, a bishop 3, a knight 3, a pawn 1 and a king nothing.

    `fen` is a position such as "4k3/8/8/8/8/2n5/PP6/R3K3 b Q - 0 1", which scores 4. Only the
    part before the first space is the board. There Q, R, B, N (knight), P and K are White's
    pieces, the same letters in lower case are Black's, digits are empty squares and / ends a row.
    """
    board = fen.split()[0]
    return sum(
        value * (board.count(piece) - board.count(piece.lower()))
        for piece, value in PIECE_VALUES.items()
    )


def connect_four_evaluation(state: Position) -> float:
    """Estimate an unfinished Connect Four position: the higher, the better for MAX, who plays X.

    Return a number strictly between -1 and 1, so that no estimate outweighs a real win or loss.
    The design is yours, but judge the board as it stands, without searching ahead.
    `connect_four.grid(state)` gives the board, and `connect_four.LINES` every possible four.
    X is to move when both players have the same number of discs.
    """
    board = grid(state)
    score = 0
    threats: dict[str, set[tuple[int, int]]] = {"X": set(), "O": set()}
    for line in LINES:
        marks = [board[row][column] for row, column in line]
        crosses, noughts = marks.count("X"), marks.count("O")
        if not (crosses and noughts):
            score += LINE_VALUES[crosses] - LINE_VALUES[noughts]
            if crosses + noughts == 3:
                threats["X" if crosses else "O"].add(line[marks.index(".")])
    score += _threat_value(board, threats["X"], "X") - _threat_value(board, threats["O"], "O")
    return score / (abs(score) + 50)


def _threat_value(board: list[str], cells: set[tuple[int, int]], mark: str) -> int:
    """The worth of the empty cells that would give `mark` four in a row."""
    discs = WIDTH * HEIGHT - "".join(board).count(".")
    on_turn = mark == "XO"[discs % 2]
    playable = sum(row == HEIGHT - 1 or board[row + 1][column] != "." for row, column in cells)
    if playable > (0 if on_turn else 1):
        return 2000 if on_turn else 1000  # it wins now, or cannot be blocked twice
    # As the board fills, X tends to get the odd rows from the bottom and O the even ones.
    return sum(30 if (HEIGHT - row) % 2 == (mark == "X") else 10 for row, _ in cells)
