"""The known mistakes in the seven searches."""

from collections.abc import Callable
from typing import Any

from autograder.authoring import Mistake, variants

from .faulty_searches import Entry, deepening, depth_limited, frontier_search, hill_climb

EITHER = [False, True]
TIES = ["oldest", "name"]
ANY_TIES = [*TIES, "newest"]  # for ranks that often tie
Rank = Callable[[Entry], float]


def shallowest(entry: Entry) -> float:
    return entry.depth


def deepest(entry: Entry) -> float:
    return -entry.depth


def by_g(entry: Entry) -> float:
    return entry.g


def by_h(entry: Entry) -> float:
    return entry.h


def by_f(entry: Entry) -> float:
    return entry.g + entry.h


def ordered_by(*ranks: Rank, **choices: Any) -> list[Callable[..., Any]]:
    usual = {"ties": TIES, "repeats": ["cheapest", "closed"]}
    return variants(frontier_search, rank=list(ranks), **usual | choices)


# A mistake with no variants is named from the run itself, in public/evidence.py.
ANY_SEARCH = [
    Mistake(
        "result-not-path",
        "The answer is not a list of actions",
        "Return the actions that lead from the start to a goal: not states, a cost or a flag.",
    ),
    Mistake(
        "path-not-a-list",
        "The path is not a list",
        "The actions are right, but a caller may compare them with a list or add one to them.",
    ),
    Mistake(
        "path-reversed",
        "The path is backwards",
        "Your answer is a solution when it is read from its end. Which end do you build it from?",
    ),
    Mistake(
        "path-end-missing",
        "The path lacks its first or last action",
        "Trace by hand how your path is built when the goal is one step from the start.",
    ),
    Mistake(
        "path-extra-start",
        "The path starts with something that is not an action",
        "No action leads to the initial state, so it adds nothing to the path.",
    ),
    Mistake(
        "path-extra-steps",
        "The path has steps that are not part of the solution",
        "A search tries branches that it later abandons. What happens to their steps?",
    ),
    Mistake(
        "start-goal-missed",
        "It does not test whether the start is a goal",
        "Which states does your goal test see?",
    ),
    Mistake(
        "goal-not-returned",
        "It finds a goal, but returns no path",
        "Follow what happens after `is_goal` is true. Does each call pass on what it found? Remember that `if` treats [] as false.",
    ),
    Mistake(
        "failure-not-none",
        "Failure is not reported as None",
        "[] means that the start is a goal. Only None means that there is no solution.",
    ),
    Mistake(
        "takes-from-empty",
        "It takes an item from an empty collection",
        "What should happen when nothing is left to take?",
    ),
    Mistake(
        "compares-states",
        "It compares things that have no order",
        "States, actions and nodes need not support `<`. When the first items of two tuples tie, Python goes on to compare the next ones.",
    ),
    Mistake(
        "falsy-state",
        "It fails when states and actions are values such as 0",
        "0, '' and () are valid states and actions, and a state may equal an action. Remember that `if` treats these three as false.",
    ),
]


def _one_branch(faulty: list[Callable[..., Any]]) -> Mistake:
    hint = "When one branch ends without a goal, another may still lead to a solution."
    return Mistake("one-branch-only", "It follows one branch, and then gives up", hint, faulty)


def _repeats(faulty: list[Callable[..., Any]]) -> Mistake:
    hint = "When your search meets a state again, by a route that is no better, what stops it from going on?"
    return Mistake("endless-repeats", "It expands the same states again and again", hint, faulty)


BREADTH_FIRST = [
    _repeats(ordered_by(shallowest, ties="oldest", repeats=["none", "unchecked"])),
    Mistake(
        "bfs-lifo",
        "It expands states in depth-first order",
        "Breadth-first search takes the oldest state on the frontier first.",
        ordered_by(
            deepest, ties=["oldest", "newest"], repeats=["first", "closed"], early_goal=EITHER
        ),
    ),
    Mistake(
        "bfs-parent-overwritten",
        "It returns a later route to a state, not the first",
        "The first route to reach a state has the fewest actions. Which route do you record?",
        ordered_by(shallowest, ties="oldest", repeats="first", reparent=["open", "all"]),
    ),
]

DEPTH_FIRST = [
    _repeats(ordered_by(deepest, ties=["oldest", "newest"], repeats="none")),
    Mistake(
        "dfs-fifo",
        "It expands states in breadth-first order",
        "Depth-first search takes the newest state on the frontier first.",
        ordered_by(shallowest, ties="oldest", repeats="first"),
    ),
    _one_branch(variants(hill_climb, h=lambda state: 0)),
]


def _in_limited_passes(search: Callable[..., Any]) -> list[Mistake]:
    def faulty(*mistakes: str, **choices: Any) -> list[Callable[..., Any]]:
        return variants(search, mistake=list(mistakes), backwards=EITHER, **choices)

    return [
        Mistake(
            "dls-global-visited",
            "A state first met on a long route is not searched from a short one",
            "A second visit to a state may have more steps left than the first. Which states does your search refuse to enter?",
            faulty("", repeats=["entered", "generated", "expanded"]),
        ),
        Mistake(
            "dls-cutoff-forgotten",
            "It reports a cutoff only if the last branch met one",
            "Suppose that one branch reaches the limit, and the next ends before it. What should their parent report?",
            faulty("last child decides"),
        ),
    ]


DEPTH_LIMITED = [
    *_in_limited_passes(depth_limited),
    Mistake(
        "dls-cutoff-stops-siblings",
        "After one cutoff, it misses the other branches",
        "When one branch reaches the limit, the next branch may still hold a solution.",
        variants(
            depth_limited, mistake="stops at cutoff", backwards=EITHER, repeats=["path", "none"]
        ),
    ),
    Mistake(
        "dls-limit-short",
        "It stops one level short",
        "The start is at depth 0, and the states at the limit are still tested for being a goal.",
        variants(depth_limited, mistake="limit first", backwards=EITHER),
    ),
    Mistake(
        "dls-limit-long",
        "It searches one level too deep",
        "The start is at depth 0, and the states at the limit have no successors.",
        variants(depth_limited, mistake="one extra", backwards=EITHER, repeats=["path", "none"]),
    ),
    Mistake(
        "dls-cutoff-as-failure",
        "It returns None in place of a cutoff",
        "'cutoff' says that a higher limit may help; None says that none will.",
        variants(depth_limited, mistake=["never cutoff", "cutoff not passed up"]),
    ),
    _repeats([]),
    _one_branch([]),
]

ITERATIVE_DEEPENING = [
    *_in_limited_passes(deepening),
    Mistake(
        "ids-is-dfs",
        "It follows one branch to the bottom before it tries the next",
        "Each pass must try every branch, and none beyond the limit. Does a pass stop at the limit? Does it go on after a cutoff?",
        variants(deepening, mistake="stops at cutoff", backwards=EITHER, repeats=["path", "none"]),
    ),
    _repeats(variants(deepening, repeats="none")),
    Mistake(
        "ids-skips-limits",
        "It skips some limits",
        "Within one pass, depth-first search does not prefer the shorter of two solutions.",
        [
            *variants(
                deepening, first=[0, 1], then=[lambda n: n + 2, lambda n: n + 3], backwards=EITHER
            ),
            *variants(deepening, first=1, then=lambda n: 2 * n, backwards=EITHER),
        ],
    ),
    Mistake(
        "ids-never-fails",
        "It keeps deepening after the space is exhausted",
        "If a pass never reached its limit, can a deeper pass find anything new?",
        variants(deepening, mistake="always cutoff"),
    ),
    Mistake(
        "ids-depth-capped",
        "It finds no solution beyond a certain depth",
        "A solution may be at any depth. Use the result of each pass to decide whether to stop.",
        variants(deepening, last=10),
    ),
    Mistake(
        "ids-is-bfs",
        "It does not search in depth-first passes",
        "Each pass starts again from the initial state, and keeps only one path in memory.",
        ordered_by(shallowest, ties="oldest", repeats="first"),
    ),
]


def _in_cheapest_first(rank: Rank) -> list[Mistake]:
    return [
        _repeats(ordered_by(rank, ties="oldest", repeats="none")),
        Mistake(
            "ucs-goal-at-generation",
            "It settles for the first route that reaches a goal",
            "That route need not be the cheapest. When can you be sure that no cheaper one will come?",
            ordered_by(rank, ties="oldest", early_goal=True, repeats="cheapest"),
        ),
        Mistake(
            "ucs-first-route-kept",
            "A cheaper route to a waiting state is not used",
            "What happens when a state that is already on the frontier is reached at a lower cost?",
            ordered_by(rank, repeats="first"),
        ),
        Mistake(
            "ucs-parent-overwritten",
            "It returns a later route to a state, even a more expensive one",
            "The path that you return is not the one whose cost you ranked. When should a parent change?",
            [
                *ordered_by(rank, reparent=["open", "all"], ties="oldest"),
                *ordered_by(rank, reparent="open", ties="oldest", repeats="latest"),
            ],
        ),
        Mistake(
            "ucs-edge-cost-only",
            "Only the last step's cost affects the order",
            "g is the cost of the whole path from the start.",
            ordered_by(lambda e: e.step + e.h),
        ),
        Mistake(
            "ucs-counts-steps",
            "It goes by the number of actions, not their cost",
            "g is the sum of the costs of a path's actions.",
            ordered_by(lambda e: e.depth + e.h, ties=ANY_TIES, repeats=["first", "closed"]),
        ),
    ]


UNIFORM_COST = _in_cheapest_first(by_g)

GREEDY = [
    _repeats(ordered_by(by_h, ties="oldest", repeats="none")),
    _one_branch(variants(hill_climb, remember=EITHER)),
    Mistake(
        "greedy-adds-g",
        "It expands states in the order of g + h",
        "That is the order of A*. Greedy search looks at h alone.",
        ordered_by(by_f, repeats=["first", "closed"]),
    ),
    Mistake(
        "greedy-sums-h",
        "Earlier states' estimates affect the order",
        "Only the h of the last state of a path counts.",
        ordered_by(lambda e: e.h_sum, repeats=["first", "closed"]),
    ),
]

ASTAR = [
    *_in_cheapest_first(by_f),
    Mistake(
        "astar-no-reopen",
        "A cheaper route to an expanded state is not used",
        "If h is not consistent, such a route can be found after the state's expansion.",
        ordered_by(by_f, ties="oldest", repeats="closed"),
    ),
    Mistake(
        "astar-h-accumulates",
        "Earlier states' estimates affect the order",
        "A priority has one estimate in it: that of the path's last state. Does any estimate get into your g?",
        ordered_by(lambda e: e.g + e.h_sum),
    ),
    Mistake(
        "astar-ignores-h",
        "It expands states in the order of g alone",
        "That is the order of uniform-cost search. A* goes by g + h.",
        ordered_by(by_g, ties="oldest", repeats="cheapest"),
    ),
    Mistake(
        "astar-ignores-g",
        "It expands states in the order of h alone",
        "That is the order of greedy search. A* goes by g + h.",
        ordered_by(by_h, ties=ANY_TIES),
    ),
    Mistake(
        "astar-h-wrong-node",
        "A state's place in the order depends on its parent's estimate",
        "Which state's estimate belongs in a child's priority?",
        ordered_by(lambda e: e.g + (e.parent or e).h),
    ),
]
