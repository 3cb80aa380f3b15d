"""Claims about search."""

from . import search_examples as examples
from .claim import Claim

CONSISTENT = "consistent (0 at goals, and never dropping by more than a step costs)"

CLAIMS = (
    Claim(
        "formulates-before-goal",
        "A problem-solving agent fixes its goal, formulates the problem, searches, then executes.",
        "A problem-solving agent formulates the problem, searches, fixes its goal, then executes.",
        "The goal comes first: it decides which states and actions matter.",
    ),
    Claim(
        "tree-is-space",
        "A finite state space can have an infinite search tree.",
        "A finite state space has a finite search tree.",
        "The tree has a node for each path, and a cycle gives paths without end.",
        examples.tree_is_infinite,
    ),
    Claim(
        "all-states-reachable",
        "A state that can be written down need not be reachable from the initial state.",
        "A state that can be written down is reachable from the initial state.",
        "Only the actions decide what can be reached.",
        examples.boxes_unreachable,
    ),
    Claim(
        "one-goal-state",
        "A goal test is a condition, which several states may meet.",
        "A goal test is met by exactly one state.",
        "Any state that meets the condition is a goal.",
        examples.several_goals,
    ),
    Claim(
        "frontiers-swapped",
        "Breadth-first search takes the oldest node from the frontier, and depth-first the newest.",
        "Breadth-first search takes the newest node from the frontier, and depth-first the oldest.",
        "A FIFO queue finishes each level before the next, and a LIFO stack goes deeper first.",
    ),
    Claim(
        "bfs-is-cheapest",
        "If every action costs 1, a solution found by breadth-first search is a cheapest one.",
        "If every cost is positive, a solution found by breadth-first search is a cheapest one.",
        "Breadth-first search finds the fewest actions, which is cheapest when they cost the same.",
        examples.breadth_first_costs_more,
    ),
    Claim(
        "bfs-is-small",
        "The memory that breadth-first search needs can grow exponentially with the goal's depth.",
        "The memory that breadth-first search needs grows at most linearly with the goal's depth.",
        "Its frontier holds a whole level of the tree.",
        examples.frontier_doubles,
    ),
    Claim(
        "dfs-is-complete",
        "Depth-first search that refuses a state already on its path is complete on finite spaces.",
        "Depth-first search with no check for repeated states is complete on finite spaces.",
        "A finite space has finitely many paths that repeat no state, but a cycle can trap a "
        "search that does not check.",
        examples.depth_first_loops,
        subtle=True,
    ),
    Claim(
        "dfs-is-cheapest",
        "Even if every action costs 1, depth-first search can miss the cheapest solution.",
        "If every action costs 1, a solution found by depth-first search is a cheapest one.",
        "It returns the first solution that it meets, however deep.",
        examples.depth_first_costs_more,
    ),
    Claim(
        "cutoff-is-failure",
        "Depth-limited search can end without a solution on a problem that has one.",
        "If depth-limited search ends without a solution, the problem has none.",
        "Nodes at the limit get no successors, so deeper solutions go unseen.",
        examples.limit_hides_solution,
    ),
    Claim(
        "ids-is-cheapest",
        "A solution found by iterative deepening has the fewest actions, whatever they cost.",
        "A solution found by iterative deepening has the lowest cost, whatever the actions cost.",
        "It stops at the first limit that admits a solution, and never looks at costs.",
        examples.deepening_costs_more,
    ),
    Claim(
        "ids-is-wasteful",
        "With b = 10 and d = 5, iterative deepening generates about 11% more nodes than one "
        "depth-limited search to depth 5, in the worst case.",
        "With b = 10 and d = 5, iterative deepening generates over twice as many nodes as one "
        "depth-limited search to depth 5, in the worst case.",
        "Most nodes are on the last level, which is generated only once.",
        examples.deepening_overhead,
        subtle=True,
    ),
    Claim(
        "ucs-goal-at-generation",
        "With positive costs, the first goal that uniform-cost search takes from its frontier ends "
        "a cheapest path.",
        "With positive costs, the first goal that uniform-cost search adds to its frontier ends "
        "a cheapest path.",
        "Nodes leave the frontier in order of cost, but they do not enter it in that order.",
        examples.first_goal_costs_more,
        subtle=True,
    ),
    Claim(
        "greedy-is-cheapest",
        "Even with an admissible heuristic, greedy search can miss the cheapest solution.",
        "With an admissible heuristic, a solution found by greedy search is a cheapest one.",
        "Greedy search ignores the cost already paid.",
        examples.greedy_costs_more,
    ),
    Claim(
        "greedy-is-complete",
        "Greedy tree search can loop for ever on a finite space that has a solution.",
        "With an admissible heuristic, greedy tree search is complete on finite spaces.",
        "Greedy search ignores the cost so far, so nothing drives it out of a cycle.",
        examples.greedy_loops,
        subtle=True,
    ),
    Claim(
        "astar-with-any-h",
        "If h is never negative and never exceeds the true cost, a solution found by A* tree "
        "search is a cheapest one.",
        "If h is never negative and is 0 at goals, a solution found by A* tree search is a "
        "cheapest one.",
        "An admissible h keeps a cheapest path ahead of any worse goal. An overestimate may not.",
        examples.overestimate_misleads,
    ),
    Claim(
        "astar-no-reopen",
        f"If h is {CONSISTENT}, A* stays optimal when it never expands a state twice.",
        "If h is admissible, A* stays optimal when it never expands a state twice.",
        "It takes consistency to be sure that a state is first expanded by its cheapest path.",
        examples.closed_list_misleads,
        subtle=True,
    ),
    Claim(
        "admissible-is-consistent",
        f"A heuristic that is {CONSISTENT} is admissible.",
        f"A heuristic that is admissible is {CONSISTENT}.",
        "The drops along a path add up to no more than its cost, so consistent implies admissible, "
        "but not the reverse.",
        examples.admissible_but_inconsistent,
        subtle=True,
    ),
    Claim(
        "contours-with-any-admissible-h",
        f"If h is {CONSISTENT}, A* expands nodes in order of f, which never falls.",
        "If h is admissible, A* expands nodes in order of f, which never falls.",
        "A child's f is below its parent's just when h drops by more than the step costs.",
        examples.f_falls,
        subtle=True,
    ),
    Claim(
        "astar-zero-is-bfs",
        "With h = 0 everywhere, A* is uniform-cost search.",
        "With h = 0 everywhere, A* is breadth-first search, whatever the costs.",
        "With h = 0, f is the path cost g.",
        examples.zero_heuristic_differs,
    ),
    Claim(
        "heuristics-added",
        "The larger of two admissible heuristics, taken state by state, is admissible.",
        "The sum of two admissible heuristics, taken state by state, is admissible.",
        "Neither exceeds the true cost, so the larger does not. But both may count the same step.",
        examples.sum_overestimates,
        subtle=True,
    ),
    Claim(
        "dominance-reversed",
        "On the 8-puzzle, Manhattan distance dominates the count of misplaced tiles.",
        "On the 8-puzzle, the count of misplaced tiles dominates Manhattan distance.",
        "To dominate is to be nowhere smaller, and each misplaced tile is at least one step away.",
        examples.manhattan_is_larger,
    ),
    Claim(
        "relaxed-is-exact",
        "The cost of solving a relaxed problem optimally is at most that of the real problem.",
        "The cost of solving a relaxed problem optimally is at least that of the real problem.",
        "A real solution also solves the relaxed problem, which may have cheaper ones too.",
        examples.relaxed_is_cheaper,
    ),
)
