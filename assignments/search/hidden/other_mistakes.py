"""The known mistakes in the heuristics and the formulation."""

from collections.abc import Callable
from math import isqrt
from typing import Any

from autograder.authoring import Mistake, variants
from problem_bank.mistakes import in_code
from reference.search import manhattan_distance, misplaced_tiles
from reference.search.grid import Harvest
from reference.search.heuristics import steps_between
from reference.search.puzzle import Board


def summed(
    state: Board, goal: Board, *, far: Callable[[int, int], float], blank: bool = False
) -> float:
    """Return the sum of `far(rows, columns)` over the tiles."""
    width = isqrt(len(state))
    places = [(place, goal.index(tile)) for place, tile in enumerate(state) if tile or blank]
    return sum(far(a // width - b // width, a % width - b % width) for a, b in places)


def flat_distance(state: Board, goal: Board, *, in_rows: bool, blank: bool) -> int:
    """Measure along the tuple. With `in_rows`, then split each gap into rows and columns."""
    gaps = [abs(place - goal.index(tile)) for place, tile in enumerate(state) if tile or blank]
    return sum(sum(divmod(gap, isqrt(len(state)))) if in_rows else gap for gap in gaps)


def _fixed_width(slug: str) -> Mistake:
    hint = "The width follows from the length of the tuple."
    return Mistake(slug, "It is right only for some sizes of board", hint)


def _fixed_goal(heuristic: Callable[[Board, Board], int]) -> Mistake:
    return Mistake(
        "heuristic-fixed-goal",
        "It measures against another goal than the one it is given",
        "Where a tile belongs depends on the `goal` argument.",
        [
            lambda state, goal: heuristic(state, tuple(range(len(state)))),
            lambda state, goal: heuristic(state, (*range(1, len(state)), 0)),
            lambda state, goal: heuristic(state, (1, 2, 3, 8, 0, 4, 7, 6, 5)),
        ],
    )


def _blocks(rows: int, columns: int) -> int:
    return abs(rows) + abs(columns)


MISPLACED = [
    _fixed_goal(misplaced_tiles),
    _fixed_width("misplaced-fixed-width"),
    Mistake(
        *in_code("misplaced-counts-blank"),
        variants(summed, far=lambda rows, columns: bool(rows or columns), blank=True),
    ),
    Mistake(
        "misplaced-subtracts-blank",
        "It takes one off for the blank even when the blank is in place",
        "Try a board whose blank is where the goal has it.",
        [lambda state, goal: max(0, sum(map(int.__ne__, state, goal)) - 1)],
    ),
]

MANHATTAN = [
    _fixed_goal(manhattan_distance),
    Mistake(*in_code("manhattan-counts-blank"), variants(summed, far=_blocks, blank=True)),
    Mistake(
        "manhattan-flat-index",
        "It measures along the flat tuple",
        "One move up or down is one step, however wide the board.",
        variants(flat_distance, in_rows=[False, True], blank=[False, True]),
    ),
    Mistake(
        "manhattan-no-abs",
        "Moves in opposite directions cancel",
        "A distance is never negative, in rows or in columns.",
        variants(
            summed,
            far=[
                lambda r, c: r + c,
                lambda r, c: -r - c,
                lambda r, c: abs(r + c),
                lambda r, c: abs(r) + c,
                lambda r, c: r + abs(c),
            ],
        ),
    ),
    _fixed_width("manhattan-fixed-width"),
]


def _distances(state: Harvest) -> list[int]:
    return [steps_between(state[0], banana) for banana in state[1]]


def nearest_first_tour(state: Harvest, arrange: Callable[[Any], Any]) -> int:
    monkey, bananas = state
    if not bananas:
        return 0
    nearest = min(arrange(bananas), key=lambda banana: steps_between(monkey, banana))
    rest = nearest_first_tour((nearest, bananas - {nearest}), arrange)
    return steps_between(monkey, nearest) + rest


BANANAS = [
    Mistake(
        "banana-sums-distances",
        "It adds up the distance to every banana",
        "One step can bring the monkey nearer to several bananas at once.",
        [lambda state: sum(_distances(state))],
    ),
    Mistake(
        "banana-greedy-tour",
        "It measures one particular tour",
        "Going to the nearest banana each time is only one solution. It may cost more than the best one, so it can overestimate.",
        variants(nearest_first_tour, arrange=[list, sorted]),
    ),
    Mistake(
        "banana-counts-twice",
        "It adds two estimates that count the same steps",
        "The larger of two admissible estimates is admissible. Their sum need not be.",
        [
            lambda state: min(_distances(state), default=0) + len(state[1]),
            lambda state: max(_distances(state), default=0) + len(state[1]),
            lambda state: max(_distances(state), default=1) + len(state[1]) - 1,
        ],
    ),
]

GLASS_BOXES = [
    Mistake(
        "boxes-off-by-one",
        "The goal comes one unlock too early or too late",
        "With one box you start with its key, and one unlock gets the banana.",
    ),
    Mistake(
        "boxes-impossible-action",
        "It offers an unlock that cannot be done",
        "An unlock needs a box that exists, is still locked, and whose key you hold.",
    ),
    Mistake(
        "boxes-unhashable",
        "States or actions cannot be hashed",
        "A search keeps states in sets. Lists, sets and dicts cannot go in one.",
    ),
    Mistake(
        "boxes-state-elsewhere",
        "The same state gets different answers",
        "A search goes back to earlier states, so `result` must not change the problem or its argument.",
    ),
]
