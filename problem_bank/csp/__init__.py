"""Constraint satisfaction."""

from .backtracking import Backtracking
from .forward import ForwardChecking
from .sudoku import SudokuDomains

KINDS = [Backtracking(), ForwardChecking(), SudokuDomains()]
