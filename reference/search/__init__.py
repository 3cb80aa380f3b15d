"""Search: problems, the algorithms that solve them, and heuristics."""

from .algorithms import (
    astar_search,
    breadth_first_search,
    depth_first_search,
    depth_limited_search,
    graph_search,
    greedy_search,
    iterative_deepening_search,
    tree_search,
    uniform_cost_search,
)
from .glass_boxes import GlassBoxes
from .grid import BananaRun, GridProblem
from .heuristics import banana_heuristic, manhattan_distance, misplaced_tiles
from .problem import Problem, path_cost, states_along
from .puzzle import SlidingPuzzle
from .routes import ROMANIA, STRAIGHT_LINE_TO_BUCHAREST, RouteProblem, two_way

__all__ = [
    "ROMANIA",
    "STRAIGHT_LINE_TO_BUCHAREST",
    "BananaRun",
    "GlassBoxes",
    "GridProblem",
    "Problem",
    "RouteProblem",
    "SlidingPuzzle",
    "astar_search",
    "banana_heuristic",
    "breadth_first_search",
    "depth_first_search",
    "depth_limited_search",
    "graph_search",
    "greedy_search",
    "iterative_deepening_search",
    "manhattan_distance",
    "misplaced_tiles",
    "path_cost",
    "states_along",
    "tree_search",
    "two_way",
    "uniform_cost_search",
]
