"""Constraint satisfaction: modelling problems, and solving them by backtracking."""

from .backtracking import (
    backtracking_search,
    fewest_remaining_values,
    forward_check,
    forward_checking_search,
    is_consistent,
)
from .examples import AUSTRALIA, AUSTRALIA_BORDERS, sudoku_grid
from .modelling import MapColouring, ShiftSchedule, Sudoku
from .problem import CSP, Queens, RelationCSP

__all__ = [
    "AUSTRALIA",
    "AUSTRALIA_BORDERS",
    "CSP",
    "MapColouring",
    "Queens",
    "RelationCSP",
    "ShiftSchedule",
    "Sudoku",
    "backtracking_search",
    "fewest_remaining_values",
    "forward_check",
    "forward_checking_search",
    "is_consistent",
    "sudoku_grid",
]
