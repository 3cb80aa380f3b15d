"""The known mistakes in the seven searches."""

from collections.abc import Callable, Sequence
from typing import Any

from autograder.authoring import Mistake, variants
from problem_bank.mistakes import EXPLANATIONS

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
        "path-is-visit-order",
        "It returns the order of the search, not a path",
        "A search tries branches that it later abandons. They are not part of the solution.",
    ),
    Mistake(
        "dfs-path-not-popped",
        "Abandoned steps stay in the path",
        "What happens to your path when the search backs out of a dead end?",
    ),
    Mistake(
        "start-goal-missed",
        "The start is never tested for being a goal",
        "Which states does your goal test see?",
    ),
    Mistake(
        "empty-path-as-failure",
        "It finds a goal, but reports failure",
        "[] is a solution and None is not, but `if` treats both as false. Does each call pass on what it found?",
    ),
    Mistake(
        "rebuild-after-failure",
        "It builds a path though no goal was reached",
        "Your loop can end at a goal or with an empty frontier. Does the code after it know which happened?",
    ),
    Mistake(
        "failure-not-none",
        "Failure is not reported as None",
        "[] means that the start is a goal. Only None means that there is no solution.",
    ),
    Mistake(
        "empty-frontier",
        "It takes from an empty frontier",
        "Check your loop's condition. A `queue.Queue` is truthy even when it is empty.",
    ),
    Mistake(
        "compares-states",
        "It compares things that have no order",
        "When two priorities tie, Python goes on to compare the next items in your tuples. States, actions and nodes need not support `<`.",
    ),
    Mistake(
        "identity-not-equality",
        "It tells states apart with `is`",
        "`result` may build a new object for a state that you have seen before.",
    ),
    Mistake(
        "search-capped",
        "It gives up at a fixed size",
        "Look for a limit that you put on the steps, the depth or the frontier. A search must go on until it finds a goal or its frontier is empty.",
    ),
    Mistake(
        "falsy-state",
        "A state or action such as 0 is treated as missing",
        "0, '' and () are valid states and actions, but `if` treats them as false. Look at each `if x:` and `while x:`.",
    ),
]


FREE_CYCLE = Mistake(
    "duplicate-expansion",
    "It expands a state again for a route that is no cheaper",
    "A cycle of zero-cost actions gives a new route of the same cost. Should the search follow a route that only equals the best one?",
)


def _first_branch_only(faulty: Sequence[Callable[..., Any]] = ()) -> Mistake:
    hint = "When one child fails, the next child may still lead to a solution."
    return Mistake("dfs-first-branch-only", "It gives up when the first branch fails", hint, faulty)


def _cutoff_as_failure(faulty: Sequence[Callable[..., Any]] = ()) -> Mistake:
    hint = "'cutoff' says that a higher limit may help; None says that none will."
    return Mistake(
        "dls-cutoff-as-failure", "It does not tell a cutoff from a failure", hint, faulty
    )


def _no_repeat_check(faulty: list[Callable[..., Any]]) -> Mistake:
    hint = "Follow your search round the cycle shown. How does it know that it has seen a state before?"
    return Mistake("no-repeat-check", "It never notices a repeated state", hint, faulty)


BREADTH_FIRST = [
    _no_repeat_check(ordered_by(shallowest, ties="oldest", repeats="none")),
    Mistake(
        "bfs-duplicate-expansion",
        "It expands a state once for each route to it",
        "Two routes can put the same state on the frontier before it is expanded. What happens when the second copy leaves the frontier?",
        ordered_by(shallowest, repeats="unchecked", ties="oldest"),
    ),
    Mistake(
        "bfs-lifo",
        "The newest state leaves the frontier first",
        EXPLANATIONS["bfs-lifo"],
        ordered_by(
            deepest, ties=["oldest", "newest"], repeats=["first", "closed"], early_goal=EITHER
        ),
    ),
    Mistake(
        "bfs-parent-overwritten",
        "A later route replaces a state's parent",
        "The first route to reach a state has the fewest actions. When do you record a parent?",
        ordered_by(shallowest, ties="oldest", repeats="first", reparent=["open", "all"]),
    ),
]

DEPTH_FIRST = [
    _no_repeat_check(ordered_by(deepest, ties=["oldest", "newest"], repeats="none")),
    Mistake(
        "dfs-fifo",
        "The oldest state leaves the frontier first",
        EXPLANATIONS["dfs-fifo"],
        ordered_by(shallowest, ties="oldest", repeats="first"),
    ),
    _first_branch_only(variants(hill_climb, h=lambda state: 0)),
]


def _in_limited_passes(search: Callable[..., Any]) -> list[Mistake]:
    def faulty(*mistakes: str, **choices: Any) -> list[Callable[..., Any]]:
        return variants(search, mistake=list(mistakes), backwards=EITHER, **choices)

    return [
        _first_branch_only(),
        Mistake(
            "dls-global-visited",
            "A state first met on a long route is barred from a short one",
            EXPLANATIONS["dls-global-visited"],
            faulty("", repeats=["entered", "generated"]),
        ),
        Mistake(
            "dls-cutoff-stops-siblings",
            "One cutoff ends the whole search",
            "When one branch reaches the limit, the next branch may still hold a solution.",
            faulty("stops at cutoff", repeats=["path", "none"]),
        ),
        Mistake(
            "dls-cutoff-forgotten",
            "A later branch erases an earlier cutoff",
            "Suppose that one branch reaches the limit, and the next ends before it. What should their parent report?",
            faulty("last child decides"),
        ),
    ]


DEPTH_LIMITED = [
    *_in_limited_passes(depth_limited),
    Mistake(
        "dls-limit-short",
        "It stops one level short",
        EXPLANATIONS["dls-limit-short"],
        variants(depth_limited, mistake="limit first", backwards=EITHER),
    ),
    Mistake(
        "dls-limit-long",
        "It searches one level too deep",
        EXPLANATIONS["dls-limit-long"],
        variants(depth_limited, mistake="one extra", backwards=EITHER, repeats=["path", "none"]),
    ),
    _cutoff_as_failure(variants(depth_limited, mistake=["never cutoff", "cutoff not passed up"])),
]

ITERATIVE_DEEPENING = [
    *_in_limited_passes(deepening),
    _cutoff_as_failure(),
    _no_repeat_check(variants(deepening, repeats="none")),
    Mistake(
        "ids-visited-kept", "Marks from one pass block the next", EXPLANATIONS["ids-visited-kept"]
    ),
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
        "It gives up at a fixed depth",
        "A solution may be at any depth. Use the result of each pass to decide whether to stop.",
        variants(deepening, last=10),
    ),
    Mistake(
        "ids-is-bfs",
        "It searches breadth first, not in depth-first passes",
        "Your answer has the fewest actions, but iterative deepening must keep only one path in memory.",
        ordered_by(shallowest, ties="oldest", repeats="first"),
    ),
]


def _in_cheapest_first(rank: Rank) -> list[Mistake]:
    return [
        _no_repeat_check(ordered_by(rank, ties="oldest", repeats="none")),
        FREE_CYCLE,
        Mistake(
            "ucs-goal-at-generation",
            "It stops as soon as a goal is generated",
            EXPLANATIONS["ucs-goal-at-generation"],
            ordered_by(rank, ties="oldest", early_goal=True, repeats="cheapest"),
        ),
        Mistake(
            "ucs-first-route-kept",
            "A cheaper route to a waiting state is ignored",
            EXPLANATIONS["ucs-first-route-kept"],
            ordered_by(rank, repeats="first"),
        ),
        Mistake(
            "ucs-parent-overwritten",
            "A more expensive route replaces a state's parent",
            "The path that you return is not the one whose cost you ranked. When should a parent change?",
            [
                *ordered_by(rank, reparent=["open", "all"], ties="oldest"),
                *ordered_by(rank, reparent="open", ties="oldest", repeats="latest"),
            ],
        ),
        Mistake(
            "ucs-edge-cost-only",
            "It ranks by the last step's cost",
            EXPLANATIONS["ucs-edge-cost-only"],
            ordered_by(lambda e: e.step + e.h),
        ),
        Mistake(
            "ucs-counts-steps",
            "It ranks by the number of actions",
            EXPLANATIONS["ucs-counts-steps"],
            ordered_by(lambda e: e.depth + e.h, ties=ANY_TIES, repeats=["first", "closed"]),
        ),
    ]


UNIFORM_COST = _in_cheapest_first(by_g)

GREEDY = [
    _no_repeat_check(ordered_by(by_h, ties="oldest", repeats="none")),
    FREE_CYCLE,
    Mistake(
        "greedy-adds-g",
        "It ranks by g + h",
        EXPLANATIONS["greedy-adds-g"],
        ordered_by(by_f, repeats=["first", "closed"]),
    ),
    Mistake(
        "greedy-sums-h",
        "It adds up h along the path",
        EXPLANATIONS["greedy-sums-h"],
        ordered_by(lambda e: e.h_sum, repeats=["first", "closed"]),
    ),
    Mistake(
        "greedy-hill-climb",
        "It keeps only the best neighbour",
        "The other neighbours must stay on the frontier, because the best one may lead to a dead end.",
        variants(hill_climb, remember=EITHER),
    ),
]

ASTAR = [
    *_in_cheapest_first(by_f),
    Mistake(
        "astar-no-reopen",
        "An expanded state is never reopened",
        EXPLANATIONS["astar-no-reopen"],
        ordered_by(by_f, ties="oldest", repeats="closed"),
    ),
    Mistake(
        "astar-h-accumulates",
        "Estimates are added up along the path",
        EXPLANATIONS["astar-h-accumulates"],
        ordered_by(lambda e: e.g + e.h_sum),
    ),
    Mistake(
        "astar-ignores-h",
        "It ranks by g alone",
        EXPLANATIONS["astar-ignores-h"],
        ordered_by(by_g, ties="oldest", repeats="cheapest"),
    ),
    Mistake(
        "astar-ignores-g",
        "It ranks by h alone",
        EXPLANATIONS["astar-ignores-g"],
        ordered_by(by_h, ties=ANY_TIES),
    ),
    Mistake(
        "astar-h-wrong-node",
        "h is asked about the wrong state",
        "All the children of a state get the same estimate. Which state's estimate belongs in a child's priority?",
        ordered_by(lambda e: e.g + (e.parent or e).h),
    ),
]
