"""Which cases each question meets. Tests choose among them by the names of their groups."""

from functools import partial

from hypothesis import strategies as st

from autograder.authoring import Cases, Mistake, Named, Question, random_cases

from ..public import drawing, harness, harness_boxes
from . import bananas, examples, keys, large, other_mistakes, shrinking
from . import search_mistakes as mistakes_in
from .bank_problems import bank_cases
from .strategies import boards, extreme_graph, graph, inconsistent_graph, open_field

ODD_STYLES = ("objects", "objects", "pairs", "numbers", "falsy", "lookalikes")

TREES = random_cases(graph, extras=("none",), limited=True, most_states=16)
CYCLIC = random_cases(graph, extras=("any",), styles=("letters", "pairs"), limited=True)
UNSOLVABLE = random_cases(
    graph, extras=("forward", "any"), solvable=False, limited=True, most_states=6
)
ODD = random_cases(graph, styles=ODD_STYLES, most_states=6)

EVERY_SEARCH = [
    Cases("plain", random_cases(graph), public=15, hidden=35, examples=examples.PLAIN),
    Cases("trees", TREES, public=4, hidden=10, examples=examples.TREES),
    Cases("cyclic", CYCLIC, public=8, hidden=20, examples=examples.CYCLIC),
    Cases("unsolvable", UNSOLVABLE, public=4, hidden=8, examples=examples.UNSOLVABLE),
    Cases("at goal", examples=examples.AT_GOAL),
    Cases("odd", ODD, hidden=8, examples=examples.ODD),
    Cases("cyclic", examples=[large.small_puzzle()]),
]
LONG = Cases("large", examples=[large.LONG])
# Iterative deepening walks a corridor once for each step in it.
LONG_IN_PASSES = Cases("large", examples=[large.corridors(101)])
MANY_ROUTES = Cases("large", examples=[large.diamonds(24), large.field(9)])
LIMITED = Cases(
    "limited", random_cases(graph, extras=("forward",), limited=True), 10, 30, examples.LIMITED
)
TWO_ROUTES = Cases("trees", hidden_examples=examples.LONG_ROUTES)
UNIT_COSTS = Cases("trees", examples=examples.UNIT_COSTS)
EXTREME = Cases("extreme", random_cases(extreme_graph), 6, 12, examples.EXTREME)
INCONSISTENT = Cases(
    "inconsistent", random_cases(inconsistent_graph), 10, 30, examples.INCONSISTENT
)


def search(name: str, mistakes: list[Mistake], *more_cases: Cases) -> Question:
    return Question(
        name,
        [*EVERY_SEARCH, *more_cases, bank_cases(name)],
        harness=harness.run_search,
        prepare=partial(keys.prepare, name),
        key=partial(keys.key, name),
        size=shrinking.graph_size,
        shrink=shrinking.smaller_graphs,
        draw=drawing.draw_search,
        mistakes=[*mistakes_in.ANY_SEARCH, *mistakes],
    )


USUAL_GOAL = tuple(range(9))
ONE_MOVE_AWAY = (1, 0, *range(2, 9)), USUAL_GOAL
TEXTBOOK = Named("the textbook's board", ((7, 2, 4, 5, 0, 6, 8, 3, 1), USUAL_GOAL))
OTHER_SIZES = (4, 16, 25)
BOARDS = [
    Cases("standard", random_cases(boards, usual_goal=True), 10, 20, [(USUAL_GOAL, USUAL_GOAL)]),
    Cases(
        "blank astray",
        random_cases(boards, usual_goal=True, blank_astray=True),
        5,
        15,
        [ONE_MOVE_AWAY, TEXTBOOK],
    ),
    Cases("any board", random_cases(boards), 8, 16),
    Cases("any board", random_cases(boards, sizes=OTHER_SIZES), 8, 12, [((0,), (0,))]),
    Cases(
        "any board, blank astray",
        random_cases(boards, sizes=(9, *OTHER_SIZES), blank_astray=True),
        8,
        16,
    ),
]


def puzzle_heuristic(name: str, mistakes: list[Mistake]) -> Question:
    size, shrink = shrinking.board_size, shrinking.smaller_boards
    return Question(
        name, BOARDS, size=size, shrink=shrink, draw=drawing.draw_boards, mistakes=mistakes
    )


SHIFTS = st.tuples(st.integers(1, 30), st.integers(1, 30))

QUESTIONS = [
    search("breadth_first_search", mistakes_in.BREADTH_FIRST, LONG, MANY_ROUTES),
    search("depth_first_search", mistakes_in.DEPTH_FIRST, LONG),
    search("depth_limited_search", mistakes_in.DEPTH_LIMITED, LONG, LIMITED),
    search(
        "iterative_deepening_search", mistakes_in.ITERATIVE_DEEPENING, LONG_IN_PASSES, TWO_ROUTES
    ),
    search("uniform_cost_search", mistakes_in.UNIFORM_COST, LONG, EXTREME),
    search("greedy_search", mistakes_in.GREEDY, LONG),
    search("astar_search", mistakes_in.ASTAR, LONG, EXTREME, INCONSISTENT, UNIT_COSTS),
    puzzle_heuristic("misplaced_tiles", other_mistakes.MISPLACED),
    puzzle_heuristic("manhattan_distance", other_mistakes.MANHATTAN),
    Question(
        "banana_heuristic",
        [
            Cases(
                "open fields",
                random_cases(open_field),
                public=40,
                hidden=120,
                examples=bananas.EDGES,
            ),
            Cases(
                "gardens", SHIFTS.map(bananas.gardens), hidden=1, examples=[bananas.gardens((0, 0))]
            ),
        ],
        harness=harness.estimate_each,
        key=bananas.key,
        size=bananas.size,
        shrink=bananas.fewer_bananas,
        draw=drawing.draw_bananas,
        mistakes=other_mistakes.BANANAS,
    ),
    Question(
        "GlassBoxes",
        [Cases("rows", st.integers(41, 300), 0, 3, range(1, 13), [*range(13, 41), 300])],
        harness=harness_boxes.unlock_boxes,
        key=lambda count: None,
        size=lambda count: count,
        draw=drawing.draw_boxes,
        mistakes=other_mistakes.GLASS_BOXES,
    ),
]
