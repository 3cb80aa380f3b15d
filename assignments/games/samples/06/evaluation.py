from .connect_four import LINES, grid

WORTH = {"q": 9, "r": 5, "b": 3, "n": 3, "p": 1}


def chess_material(fen):
    total = 0
    for letter in fen.split(" ")[0]:
        worth = WORTH.get(letter.lower(), 0)
        total += worth if letter.isupper() else -worth
    return total


def connect_four_evaluation(state):
    board, score = grid(state), 0
    for line in LINES:
        cells = [board[r][c] for r, c in line]
        if "O" not in cells:
            score += [0, 1, 10, 50][cells.count("X")]
        if "X" not in cells:
            score -= [0, 1, 10, 50][cells.count("O")]
    return score / 5000
