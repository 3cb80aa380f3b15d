"""Evaluation functions: estimates of a position's worth, from MAX's side."""

from .connect_four import LINES, Position, grid


def chess_material(fen: str) -> int:
    """Return White's material minus Black's, whoever is to move. White is MAX.

    A queen is worth 9, a rook 5, a bishop 3, a knight 3, a pawn 1 and a king nothing.

    `fen` is a position such as "4k3/8/8/8/8/2n5/PP6/R3K3 b Q - 0 1", which scores 4. Only the
    part before the first space is the board. There Q, R, B, N (knight), P and K are White's
    pieces, the same letters in lower case are Black's, digits are empty squares and / ends a row.
    """
    raise NotImplementedError


def connect_four_evaluation(state: Position) -> float:
    """Estimate an unfinished Connect Four position: the higher, the better for MAX, who plays X.

    Return a number strictly between -1 and 1, so that no estimate outweighs a real win or loss.
    The design is yours, but judge the board as it stands, without searching ahead.
    `connect_four.grid(state)` gives the board, and `connect_four.LINES` every possible four.
    X is to move when both players have the same number of discs.
    """
    raise NotImplementedError
