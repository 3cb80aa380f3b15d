"""Problems on search."""

from .contours import Contours
from .counts import NodeCounts
from .deepening import DepthLimitedTrace, IterativeDeepeningTrace
from .dominance import HeuristicDominance
from .formulation import Formulation
from .frontiers import AStarTrace, BreadthFirstTrace, DepthFirstTrace, GreedyTrace, UniformCostTrace
from .heuristics import HeuristicCheck
from .puzzles import PuzzleHeuristics
from .relaxation import RelaxedHeuristics

KINDS = (
    Formulation(),
    BreadthFirstTrace(),
    DepthFirstTrace(),
    UniformCostTrace(),
    DepthLimitedTrace(),
    IterativeDeepeningTrace(),
    NodeCounts(),
    GreedyTrace(),
    AStarTrace(),
    Contours(),
    HeuristicCheck(),
    HeuristicDominance(),
    RelaxedHeuristics(),
    PuzzleHeuristics(),
)
