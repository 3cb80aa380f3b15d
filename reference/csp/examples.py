"""A map, some puzzles and a rota to try a solver on."""

AUSTRALIA = ["WA", "NT", "SA", "Q", "NSW", "V", "T"]
AUSTRALIA_BORDERS = [
    ("WA", "NT"),
    ("WA", "SA"),
    ("NT", "SA"),
    ("NT", "Q"),
    ("SA", "Q"),
    ("SA", "NSW"),
    ("SA", "V"),
    ("Q", "NSW"),
    ("NSW", "V"),
]

WEEK = {
    "Mon": ["Ada", "Ben", "Cy"],
    "Tue": ["Ada", "Ben", "Dee", "Eve"],
    "Wed": ["Ben", "Cy", "Eve"],
    "Thu": ["Ada", "Cy", "Dee"],
    "Fri": ["Ben", "Cy", "Dee", "Eve"],
    "Sat": ["Ada", "Ben", "Dee"],
    "Sun": ["Ada", "Cy", "Eve"],
}

SUDOKUS = {
    "small": "1... ..2. .3.. ...4",
    "easy": ".6..81... 9..32.... 7.8...61. .7.6.813. ..6.342.."
    " 4..297.86 .92....41 .849.3..2 137.629..",
    "hard": ".6..81... ...32.... 7.....6.. ......13. ........."
    " 4..29..8. ..2....41 .8.9.3..2 .3..6....",
}


def sudoku_grid(text: str) -> list[list[int]]:
    """Read a puzzle typed row by row, with `.` or `0` for a blank. Spaces and rules are skipped.

    >>> sudoku_grid("1... ..2. .3.. ...4")[1]
    [0, 0, 2, 0]
    """
    cells = "".join(mark for mark in text if not mark.isspace() and mark not in "|-+,")
    size = {16: 4, 81: 9}.get(len(cells))
    if size is None:
        raise ValueError(f"A Sudoku has 16 or 81 cells, and this one has {len(cells)}.")
    if strays := set(cells) - set(".0123456789"[: size + 2]):
        raise ValueError(f"A cell holds 1 to {size}, or . for a blank, but not {min(strays)!r}.")
    numbers = [int(mark) for mark in cells.replace(".", "0")]
    return [numbers[start : start + size] for start in range(0, len(cells), size)]
