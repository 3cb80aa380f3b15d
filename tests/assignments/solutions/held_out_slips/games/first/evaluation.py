"""Evaluation functions: estimates of a position's worth, from MAX's side."""

from .connect_four import LINES, Position, grid

PIECE_VALUES = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1, "k": 0}


def chess_material(fen: str) -> int:
    """Return White's material minus Black's, whoever is to move. White is MAX."""
    board = fen.split()[0]
    total = 0
    for symbol in board:
        value = PIECE_VALUES.get(symbol.lower(), 0)
        total += value if symbol.isupper() else -value
    return total


LINE_WEIGHTS = [0, 1, 4, 10, 0]


def threat_bonus(board, cell, player):
    """Extra worth of an empty cell that would complete a four for `player`."""
    row, column = cell
    height = 6 - row
    good_row = height % 2 == (1 if player == "X" else 0)
    return 25 if good_row and height > 1 else 5


def connect_four_evaluation(state: Position) -> float:
    """Score the fours that each player can still make, and the threats."""
    board = grid(state)
    score = 0
    threats = {"X": set(), "O": set()}
    for line in LINES:
        marks = [board[row][column] for row, column in line]
        for player, other, sign in (("X", "O", 1), ("O", "X", -1)):
            if other not in marks:
                score += sign * LINE_WEIGHTS[marks.count(player)]
                if marks.count(player) == 3:
                    threats[player].add(line[marks.index(".")])
    score += sum(threat_bonus(board, cell, "X") for cell in threats["X"])
    score -= sum(threat_bonus(board, cell, "O") for cell in threats["O"])
    discs = sum(7 - row.count(".") for row in board)
    score += 6 if discs % 2 == 0 else -6
    return score / (abs(score) + 50)
