"""An exact Connect Four solver that shares no code with the reference."""

COLUMNS = [0b111111 << 7 * column for column in (3, 2, 4, 1, 5, 0, 6)]
BOARD = sum(COLUMNS)
FLOOR = sum(1 << 7 * column for column in range(7))


def winning_cells(own, taken):
    cells = own << 1 & own << 2 & own << 3
    for step in (6, 7, 8):
        cells |= own << step & own << 2 * step & (own << 3 * step | own >> step)
        cells |= own >> step & own >> 2 * step & (own >> 3 * step | own << step)
    return cells & BOARD & ~taken


def safe_moves(own, taken):
    """The cells where the mover can play without losing on the next move."""
    playable, threats = (taken + FLOOR) & BOARD, winning_cells(own ^ taken, taken)
    if forced := playable & threats:
        playable = 0 if forced & (forced - 1) else forced
    return [cell for column in COLUMNS if (cell := playable & ~(threats >> 1) & column)]


def can_force(own, taken, must_win, known):
    """Whether the mover can force a win or, unless it `must_win`, a draw."""
    if taken == BOARD:
        return not must_win
    if (taken + FLOOR) & winning_cells(own, taken):
        return True
    if (own, taken) not in known:
        moves = safe_moves(own, taken)
        moves.sort(key=lambda cell: -winning_cells(own | cell, taken).bit_count())
        known[own, taken] = any(
            not can_force(own ^ taken, taken | cell, not must_win, known) for cell in moves
        )
    return known[own, taken]


def wins(mark, moves, table=dict):
    """Whether "X" or "O" wins with perfect play after `moves`, a string of columns."""
    own = taken = 0
    for column in moves:
        own, taken = own ^ taken, taken | taken + (1 << 7 * (int(column) - 1))
    to_move = mark == "XO"[len(moves) % 2]
    return can_force(own, taken, to_move, table()) == to_move
