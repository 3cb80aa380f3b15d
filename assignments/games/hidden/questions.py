"""Which cases each question meets. Tests choose among them by the names of their groups."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from hypothesis import strategies as st

from autograder import authoring
from autograder.authoring import Cases, Mistake, Named, Question
from problem_bank.mistakes.alpha_beta import faulty_alpha_beta
from reference.games import MAX, MIN
from reference.games.chess_game import START

from ..public import drawing, harness, harness_playouts
from . import chess_positions as chess
from . import examples, keys, other_mistakes, playout_keys, positions, search_mistakes, tables
from . import playout_strategies as monte_carlo
from . import strategies as games
from .bank_problems import BANK
from .faulty_searches import negamax
from .playout_strategies import DRAWS, SIZED_WINS, WINS
from .strategies import LONGEST_GAME
from .tables import table

# Other seeds would give every course different hidden cases.
random_cases = partial(authoring.random_cases, rngs=st.integers(0, 2**60).map(Random))

FALSE_TIES = (
    partial(faulty_alpha_beta, mistake="tie from bound"),
    partial(games.tree, depths=(2, 3), ties=True),
)
FALSE_TIES_FOR_MIN = FALSE_TIES[0], partial(FALSE_TIES[1], first=MIN)
STALE_BOUNDS = partial(negamax, mistake="bound cached"), games.meeting_lines

EVERY_SEARCH = [
    Cases("plain", random_cases(games.tree, (1, 2, 2, 3)), 4, 12, examples.PLAIN),
    Cases("ties", random_cases(games.tree, (2, 3, 3, 4), ties=True), 3, 9, examples.TIES),
    Cases("ties", random_cases(games.exposing, *FALSE_TIES), public=2, hidden=4),
    Cases("deep", random_cases(games.tree, (4, 4, 5)), 2, 8, examples.DEEP),
    *BANK,
    Cases("min", random_cases(games.tree, (1, 2, 3, 4), first=MIN), 2, 6, examples.MIN_STARTS),
    Cases("min", random_cases(games.tree, (2, 3), first=MIN, ties=True), hidden=3),
    Cases("min", random_cases(games.exposing, *FALSE_TIES_FOR_MIN), hidden=2),
    Cases("over", examples=examples.OVER),
    Cases("over, with moves", examples=examples.OVER_WITH_MOVES),
    Cases("numbers", random_cases(games.extreme_tree), hidden=6, examples=examples.NUMBERS),
    Cases("odd", random_cases(games.odd_tree), hidden=4, examples=examples.ODD),
    Cases("games", random_cases(games.meeting_lines), 1, 2, examples.GAMES),
    Cases("games", random_cases(games.exposing, *STALE_BOUNDS), public=2, hidden=4),
    Cases("games", random_cases(games.real_game), public=1, hidden=1),
    Cases("large", random_cases(games.full_tree, 4, 3), hidden=1),
    Cases("large", random_cases(games.full_tree, 1, 80), hidden=1),
]
LONG_GAME = Cases("large", examples=[games.long_game(Random(0))])
EQUAL = Cases("equal", examples=examples.EQUAL)
FAR_LIMIT = table(games.long_line(LONGEST_GAME, 9, 7), depth=LONGEST_GAME, long=True)
FAR_PRIZE = table([3, games.long_line(LONGEST_GAME - 1, 9, 1), 2], depth=999, long=True)
LIMITED = [
    Cases("limit", random_cases(games.horizon), 4, 12, [*examples.LIMIT, FAR_LIMIT]),
    Cases("ends", random_cases(games.early_endings), 4, 10, examples.ENDS),
    Cases("two depths", examples=examples.TWO_DEPTHS),
    Cases("over", examples=[table(3, depth=0)]),
    Cases("no depth", examples=examples.NO_DEPTH),
]


def on_tables(name: str, cases: list[Cases], mistakes: list[Mistake], **parts: Any) -> Question:
    usual: dict[str, Any] = {
        "size": tables.size,
        "shrink": tables.smaller,
        "draw": drawing.draw_game,
    }
    return Question(name, cases, mistakes=mistakes, **usual | parts)


def search(name: str, mistakes: list[Mistake], *more_cases: Cases) -> Question:
    return on_tables(
        name,
        [*EVERY_SEARCH, *more_cases],
        mistakes,
        harness=harness.run_search,
        prepare=partial(keys.prepare, name),
        key=partial(keys.key, name),
        draw=drawing.draw_search,
    )


def with_odd(build: Callable[..., Any], hidden: int) -> list[Cases]:
    """Return the basic cases, and similar ones with unusual states and actions."""
    return [
        Cases("plain", random_cases(build), 4, hidden),
        Cases("odd", random_cases(build, odd=True), 4, 4),
    ]


MINIMAX = [
    *search_mistakes.MINIMAX,
    search_mistakes.LEAVES_UNSIGNED,
    search_mistakes.TERMINAL_MISSED,
]
DEPTH_LIMITED = [*search_mistakes.MINIMAX, *search_mistakes.PRUNING, *search_mistakes.DEPTH_LIMIT]
FAR_AND_WIDE = [
    table([-3, -0.25]),
    table([0.5, 2**70], MIN),
    table(games.long_line(LONGEST_GAME, 7, 0)),
]
CONSTANTS = (1, math.sqrt(2), 0.5, 2, 7.5)

QUESTIONS = [
    search("minimax", MINIMAX, LONG_GAME),
    search("alpha_beta", [*MINIMAX, *search_mistakes.PRUNING], EQUAL, LONG_GAME),
    search("depth_limited_alpha_beta", DEPTH_LIMITED, EQUAL, *LIMITED),
    search("sss_star", search_mistakes.SSS, LONG_GAME),
    on_tables(
        "iterative_deepening_move",
        [
            *with_odd(games.unhurried, 8),
            Cases(
                "hurried", random_cases(games.hurried, (1, 2), (2, 2, 3)), 8, 36, examples.HURRIED
            ),
            Cases("hurried", random_cases(games.hurried, (3,), (2,)), public=2, hidden=4),
            Cases("large", random_cases(games.hurried, (4,), (3,)), public=1, hidden=1),
            Cases("numbers", examples=examples.TIMED_NUMBERS),
            Cases(
                "short", random_cases(games.short_game), 4, 8, [table([1, 2], depth=99), FAR_PRIZE]
            ),
            Cases("stops", examples=examples.NO_TIME),
        ],
        search_mistakes.TIMED,
        harness=harness.run_against_clock,
        prepare=keys.prepare_timed,
        key=keys.timed_key,
    ),
    Question(
        "chess_material",
        [
            Cases("heavy pieces", random_cases(chess.position, "QRPP"), 6, 14),
            Cases("all pieces", random_cases(chess.position, "QRBNP"), 6, 14),
            Cases(
                "whole record",
                random_cases(chess.position, "QRP", whole_record=True),
                6,
                14,
                [Named("the start", (START,)), ("4k3/8/8/1pP5/8/8/8/4K3 w - b6 0 2",)],
            ),
        ],
        size=chess.size,
        shrink=chess.smaller,
        draw=drawing.draw_chess,
        mistakes=other_mistakes.CHESS,
    ),
    Question(
        "connect_four_evaluation",
        [Cases("positions", examples=[positions.SCORED]), Cases("edges", examples=positions.EDGES)],
        harness=harness.estimate_positions,
        prepare=positions.played,
        key=lambda case: None,
        draw=drawing.draw_positions,
        mistakes=other_mistakes.CONNECT_FOUR,
    ),
    on_tables(
        "random_playout",
        [
            *with_odd(monte_carlo.playouts, 20),
            Cases("plain", examples=examples.PLAYOUTS),
            Cases("odd", examples=[case | {"plays": 2, "seed": 0} for case in FAR_AND_WIDE]),
            Cases("many", random_cases(monte_carlo.many_playouts), public=1, hidden=1),
            Cases("many", examples=[table([[1, 2], [3, 4]], MIN, plays=120, seed=0)]),
            Cases("many", examples=[table([1, 2, 3], plays=900, seed=0)]),
            Cases("stops", examples=[case | {"plays": 1, "seed": 0} for case in examples.ALL_OVER]),
        ],
        other_mistakes.RANDOM_PLAYOUT,
        harness=harness_playouts.run_playouts,
        prepare=playout_keys.with_budget,
        key=playout_keys.leaf_counts,
        draw=drawing.draw_playouts,
        shrink=lambda case: (),  # the values of a closed subtree would no longer be distinct
    ),
    on_tables(
        "flat_playouts",
        [
            *with_odd(partial(monte_carlo.scripted, results=WINS), 14),
            Cases("min", random_cases(monte_carlo.scripted, WINS, [MIN]), 4, 8),
            Cases("shares", random_cases(monte_carlo.scripted, DRAWS, [MAX, MIN]), 5, 9),
            Cases("shares", random_cases(monte_carlo.scripted, SIZED_WINS, [MAX, MIN]), 5, 9),
            Cases("stops", examples=[c | {"count": 2, "scripts": {}} for c in examples.ALL_OVER]),
        ],
        other_mistakes.FLAT,
        harness=harness_playouts.run_flat,
        prepare=playout_keys.with_budget,
        key=playout_keys.win_rates,
    ),
    Question(
        "ucb1",
        [
            Cases(
                "no bonus",
                random_cases(monte_carlo.formula, [0]),
                4,
                10,
                [(1, 1, 1, 0), (1, 2, 2, 0)],
            ),
            Cases("bonus", random_cases(monte_carlo.formula, CONSTANTS), 8, 24, examples.FORMULAS),
            Cases(
                "unvisited",
                random_cases(monte_carlo.formula, CONSTANTS, visited=False),
                hidden=10,
                examples=[(0, 0, 3, 1), (0, 0, 0, 1), (0, 0, 1, 1), (0, 0, 3, 0)],
            ),
        ],
        draw=drawing.draw_formula,
        shrink=lambda case: (),  # the examples are as small as can be
        mistakes=other_mistakes.UCB1,
    ),
    on_tables(
        "mcts_select",
        [
            *with_odd(monte_carlo.even_children, 10),
            Cases("grown", random_cases(monte_carlo.part_grown), 20, 70),
            Cases("grown", examples=examples.SELECTIONS),
        ],
        other_mistakes.SELECT,
        harness=harness_playouts.run_select,
        key=playout_keys.selections,
        draw=drawing.draw_selection,
    ),
    on_tables(
        "mcts_expand",
        [
            *with_odd(partial(monte_carlo.to_expand, fresh=True), 6),
            Cases("grown", random_cases(monte_carlo.to_expand), 6, 14),
            Cases(
                "stops", examples=[c | {"grown": {0: (1, 2)}, "at": 0} for c in examples.ALL_OVER]
            ),
            Cases("stops", examples=[table([1, 0], grown={0: (0, 1), 1: (1, 1)}, at=1)]),
        ],
        other_mistakes.EXPAND,
        harness=harness_playouts.run_expand,
        key=lambda case: None,
        prepare=playout_keys.expandable,
        draw=drawing.draw_selection,
    ),
    on_tables(
        "mcts_backpropagate",
        [
            Cases("plain", random_cases(monte_carlo.to_back_up, WINS), 6, 14),
            Cases("wins", random_cases(monte_carlo.to_back_up, SIZED_WINS), 4, 8),
            Cases("wins", examples=[table([0], grown={0: (0, 0)}, at=0, utility=u) for u in WINS]),
            Cases("draws", random_cases(monte_carlo.to_back_up, (0, 0.0)), 3, 6),
        ],
        other_mistakes.BACKPROPAGATE,
        harness=harness_playouts.run_backpropagate,
        key=playout_keys.gains,
        draw=drawing.draw_backup,
    ),
    on_tables(
        "mcts",
        [
            *with_odd(monte_carlo.one_good_move, 6),
            Cases("plain", examples=examples.ONE_GOOD_MOVE),
            Cases("clear-cut", random_cases(monte_carlo.clear_cut), 8, 36, examples.TRAPS),
            Cases("clear-cut", random_cases(monte_carlo.endgame), public=4, hidden=8),
            Cases("forced", random_cases(monte_carlo.forced_results), public=3, hidden=4),
            Cases("forced replies", examples=examples.FORCED_REPLIES),
            Cases("stops", examples=examples.NO_ROUNDS),
        ],
        other_mistakes.MCTS,
        harness=harness_playouts.run_mcts,
        prepare=playout_keys.prepare_mcts,
        key=playout_keys.mcts_key,
        shrink=lambda case: (),  # a smaller game would need its own proof of certainty
    ),
]
