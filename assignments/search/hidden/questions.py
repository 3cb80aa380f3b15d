"""Which cases each question meets. Tests choose among them by the names of their groups."""

from functools import partial

from hypothesis import strategies as st

from autograder.authoring import Cases, Mistake, Named, Question

from ..public import drawing, harness
from . import bananas, keys, large, other_mistakes, search_mistakes, shrinking, witnesses
from .bank_problems import bank_cases
from .strategies import EXTREME_SCALES, boards, graphs, inconsistent_graphs, open_fields, scaled

CYCLES = ("any",)
ODD_STYLES = ("objects", "objects", "pairs", "numbers", "falsy", "lookalikes")

EVERY_SEARCH = [
    Cases("plain", graphs(), public=25, hidden=65, examples=witnesses.PLAIN),
    Cases(
        "trees",
        graphs(("none",), limited=True, most_states=16),
        public=8,
        hidden=25,
        examples=witnesses.TREES,
    ),
    Cases(
        "cyclic",
        graphs(CYCLES, styles=("letters", "pairs"), limited=True),
        public=10,
        hidden=45,
        examples=witnesses.CYCLIC,
    ),
    Cases(
        "unsolvable",
        graphs(("forward", "any"), goals="none", limited=True, most_states=6),
        public=4,
        hidden=15,
        examples=witnesses.UNSOLVABLE,
    ),
    Cases(
        "at goal",
        graphs(CYCLES, goals="start", most_states=4),
        hidden=3,
        examples=witnesses.AT_GOAL,
    ),
    Cases("odd", graphs(styles=ODD_STYLES, most_states=6), hidden=20, examples=witnesses.ODD),
    Cases("cyclic", examples=[large.small_puzzle()]),
    Cases("large", examples=[large.corridor(60)]),
]
MANY_ROUTES = Cases("large", examples=[large.diamonds(24), large.field(9)])
LIMITED = Cases("limited", graphs(("forward",), limited=True), 15, 50, witnesses.LIMITED)
LONG_ROUTES = Cases("trees", hidden_examples=witnesses.LONG_ROUTES)
EXTREME = Cases(
    "extreme",
    st.builds(scaled, graphs(), st.sampled_from(EXTREME_SCALES)),
    0,
    20,
    witnesses.EXTREME,
)
INCONSISTENT = Cases("inconsistent", inconsistent_graphs(), 10, 50, witnesses.INCONSISTENT)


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
        mistakes=[*search_mistakes.IN_ANY_SEARCH, *mistakes],
    )


USUAL_GOAL = tuple(range(9))
BOARDS = [
    Cases(
        "standard", boards(standard=True, blank_at_home=True), 15, 45, [(USUAL_GOAL, USUAL_GOAL)]
    ),
    Cases(
        "blank astray",
        boards(standard=True, blank_at_home=False),
        10,
        30,
        [
            ((1, 0, *range(2, 9)), USUAL_GOAL),
            Named("the textbook's board", ((7, 2, 4, 5, 0, 6, 8, 3, 1), USUAL_GOAL)),
        ],
    ),
    Cases("any board", boards(standard=False, blank_at_home=True), 15, 50, [((0,), (0,))]),
    Cases("any board, blank astray", boards(standard=False, blank_at_home=False), 10, 30),
]


def puzzle_heuristic(name: str, mistakes: list[Mistake]) -> Question:
    size, shrink = shrinking.board_size, shrinking.smaller_boards
    return Question(
        name, BOARDS, size=size, shrink=shrink, draw=drawing.draw_boards, mistakes=mistakes
    )


SHIFTS = st.tuples(st.integers(1, 30), st.integers(1, 30))

QUESTIONS = [
    search("breadth_first_search", search_mistakes.BREADTH_FIRST, MANY_ROUTES),
    search("depth_first_search", search_mistakes.DEPTH_FIRST),
    search("depth_limited_search", search_mistakes.DEPTH_LIMITED, LIMITED),
    search("iterative_deepening_search", search_mistakes.ITERATIVE_DEEPENING, LONG_ROUTES),
    search("uniform_cost_search", search_mistakes.UNIFORM_COST, EXTREME),
    search("greedy_search", search_mistakes.GREEDY),
    search("astar_search", search_mistakes.ASTAR, EXTREME, INCONSISTENT),
    puzzle_heuristic("misplaced_tiles", other_mistakes.MISPLACED),
    puzzle_heuristic("manhattan_distance", other_mistakes.MANHATTAN),
    Question(
        "banana_heuristic",
        [
            Cases("open fields", open_fields(), public=40, hidden=160, examples=bananas.EDGES),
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
        [
            Cases(
                "rows",
                st.integers(31, 120),
                hidden=3,
                examples=range(1, 11),
                hidden_examples=range(11, 31),
            )
        ],
        harness=harness.unlock_boxes,
        key=lambda count: None,
        size=lambda count: count,
        draw=drawing.draw_boxes,
        mistakes=other_mistakes.GLASS_BOXES,
    ),
]
