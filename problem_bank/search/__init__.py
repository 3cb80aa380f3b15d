"""Problems on search."""

from .puzzles import PuzzleHeuristics

KINDS = (PuzzleHeuristics(),)
