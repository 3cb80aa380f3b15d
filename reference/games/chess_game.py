"""Chess, with the rules supplied by python-chess (`pip install chess`)."""

from functools import lru_cache
from typing import TYPE_CHECKING

from .game import MAX, MIN, Game

if TYPE_CHECKING:
    import chess

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
MATE = 1000  # worth more than any lead in material


class Chess(Game):
    """MAX is White. A state is a FEN string, and an action is a UCI string such as "e2e4".

    A state holds no history, so repetition is no draw; the 75-move rule ends every game.
    """

    def __init__(self, fen: str = START) -> None:
        self.initial = _board(fen).fen()

    def to_move(self, state: str) -> str:
        return MAX if state.split()[1] == "w" else MIN

    def actions(self, state: str) -> list[str]:
        return [move.uci() for move in _board(state).legal_moves]

    def result(self, state: str, action: str) -> str:
        board = _board(state).copy()
        board.push_uci(action)
        return board.fen()

    def is_terminal(self, state: str) -> bool:
        return _board(state).is_game_over()

    def utility(self, state: str) -> int:
        if not _board(state).is_checkmate():
            return 0
        return -MATE if self.to_move(state) == MAX else MATE

    def show(self, state: str) -> str:
        ranks = zip("87654321", str(_board(state)).splitlines(), strict=True)
        return "".join(f"{rank}  {squares}\n" for rank, squares in ranks) + "   a b c d e f g h"


@lru_cache(maxsize=1024)
def _board(fen: str) -> "chess.Board":
    try:
        import chess
    except ModuleNotFoundError:
        raise ModuleNotFoundError("Chess needs python-chess: run `pip install chess`.") from None
    return chess.Board(fen)
