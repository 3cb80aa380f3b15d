"""The known mistakes in the seven searches."""

from collections.abc import Callable
from typing import Any

from autograder.authoring import Mistake, variants
from problem_bank.mistakes import in_code
from problem_bank.mistakes.search import (
    Priority,
    by_f,
    by_g,
    by_g_and_summed_h,
    by_h,
    by_last_edge,
    by_summed_h,
)
from reference.search.algorithms import SearchNode
from reference.search.problem import Heuristic

from .faulty_searches import deepening, depth_limited, frontier_search, hill_climb

EITHER = [False, True]
TIES = ["oldest", "name"]
ANY_TIES = [*TIES, "newest"]  # for priorities that often tie


def shallowest(h: Heuristic, node: SearchNode) -> float:
    return node.depth


def deepest(h: Heuristic, node: SearchNode) -> float:
    return -node.depth


def ordered_by(priority: Priority, **choices: Any) -> list[Callable[..., Any]]:
    usual = {"ties": TIES, "repeats": ["cheapest", "closed"]}
    return variants(frontier_search, priority=priority, **usual | choices)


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
        *in_code("bfs-lifo"),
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
    Mistake(*in_code("dfs-fifo"), ordered_by(shallowest, ties="oldest", repeats="first")),
    _one_branch(variants(hill_climb, h=lambda state: 0)),
]


def _in_limited_passes(search: Callable[..., Any]) -> list[Mistake]:
    def faulty(*mistakes: str, **choices: Any) -> list[Callable[..., Any]]:
        return variants(search, mistake=list(mistakes), backwards=EITHER, **choices)

    return [
        Mistake(
            *in_code("dls-global-visited"), faulty("", repeats=["entered", "generated", "expanded"])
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
        *in_code("dls-limit-short"),
        variants(depth_limited, mistake="limit first", backwards=EITHER),
    ),
    Mistake(
        *in_code("dls-limit-long"),
        variants(depth_limited, mistake="one extra", backwards=EITHER, repeats=["path", "none"]),
    ),
    Mistake(
        *in_code("dls-cutoff-as-failure"),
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
    _repeats([]),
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
        "It keeps deepening when there is nothing new to find",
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


def _in_cheapest_first(priority: Priority) -> list[Mistake]:
    return [
        _repeats(ordered_by(priority, ties="oldest", repeats="none")),
        Mistake(
            *in_code("ucs-goal-at-generation"),
            ordered_by(priority, ties="oldest", early_goal=True, repeats="cheapest"),
        ),
        Mistake(*in_code("ucs-first-route-kept"), ordered_by(priority, repeats="first")),
        Mistake(
            "ucs-parent-overwritten",
            "It returns a later route to a state, even a more expensive one",
            "The path that you return is not the one whose cost you ranked. When should a parent change?",
            [
                *ordered_by(priority, reparent=["open", "all"], ties="oldest"),
                *ordered_by(priority, reparent="open", ties="oldest", repeats="latest"),
            ],
        ),
        Mistake(*in_code("ucs-edge-cost-only"), ordered_by(by_last_edge)),
        Mistake(
            *in_code("ucs-counts-steps"),
            ordered_by(
                lambda h, node: node.depth + h(node.state),
                ties=ANY_TIES,
                repeats=["first", "closed"],
            ),
        ),
    ]


UNIFORM_COST = _in_cheapest_first(by_g)

GREEDY = [
    _repeats(ordered_by(by_h, ties="oldest", repeats="none")),
    _one_branch(variants(hill_climb, remember=EITHER)),
    Mistake(*in_code("greedy-adds-g"), ordered_by(by_f, repeats=["first", "closed"])),
    Mistake(*in_code("greedy-sums-h"), ordered_by(by_summed_h, repeats=["first", "closed"])),
]

ASTAR = [
    *_in_cheapest_first(by_f),
    Mistake(*in_code("astar-no-reopen"), ordered_by(by_f, ties="oldest", repeats="closed")),
    Mistake(*in_code("astar-h-accumulates"), ordered_by(by_g_and_summed_h)),
    Mistake(*in_code("astar-ignores-h"), ordered_by(by_g, ties="oldest", repeats="cheapest")),
    Mistake(*in_code("astar-ignores-g"), ordered_by(by_h, ties=ANY_TIES)),
    Mistake(
        "astar-h-wrong-node",
        "A state's place in the order depends on its parent's estimate",
        "Which state's estimate belongs in a child's priority?",
        ordered_by(lambda h, node: node.cost + h((node.parent or node).state)),
    ),
]
