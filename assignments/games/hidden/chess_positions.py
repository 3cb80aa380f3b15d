"""Chess positions for counting material. A case is a FEN string, alone in a tuple."""

from collections.abc import Iterator
from random import Random

ROOK_FOR_RIGHT = {"K": 63, "Q": 56, "k": 7, "q": 0}


def _case(squares: list[str], *fields: str) -> tuple[str]:
    board = "/".join("".join(squares[row : row + 8]) for row in range(0, 64, 8))
    for gap in range(8, 0, -1):
        board = board.replace("." * gap, str(gap))
    return (" ".join([board, *fields]),)


def position(rng: Random, pieces: str, whole_record: bool = False) -> tuple[str]:
    """Return a position. Kings and rooks are at home, so that any castling right is real."""
    squares = ["."] * 64
    squares[4], squares[60] = "k", "K"
    rights = "".join(right for right in "KQkq" if whole_record and rng.random() < 0.4)
    for right in rights:
        squares[ROOK_FOR_RIGHT[right]] = "R" if right.isupper() else "r"
    for square in rng.sample(range(8, 56), rng.randint(1, 12)):
        squares[square] = rng.choice(pieces + pieces.lower())
    turn = rng.choice("wb") if whole_record else "w"
    return _case(squares, turn, rights or "-", "-", "0", str(rng.randint(1, 60)))


def size(case: tuple[str]) -> int:
    return sum(map(str.isalpha, case[0]))


def smaller(case: tuple[str]) -> Iterator[tuple[str]]:
    """Yield the position with one castling right fewer, or with one piece fewer."""
    board, turn, rights, passed, *clocks = case[0].split()
    squares = list("".join("." * int(c) if c.isdigit() else c for c in board.replace("/", "")))
    for right in rights.strip("-"):
        yield _case(squares, turn, rights.replace(right, "") or "-", passed, *clocks)
    needed = {ROOK_FOR_RIGHT[right] for right in rights.strip("-")}
    for square, piece in enumerate(squares):
        if piece not in ".Kk" and square not in needed and passed == "-":
            fewer = [*squares[:square], ".", *squares[square + 1 :]]
            yield _case(fewer, turn, rights, passed, *clocks)
