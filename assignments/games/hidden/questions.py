"""Which cases each question meets. Tests choose among them by the names of their groups."""

import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from autograder.authoring import Cases, Mistake, Named, Question
from reference.games import MAX, MIN
from reference.games.chess_game import START

from ..public import drawing, harness, harness_playouts
from . import keys, other_mistakes, playout_keys, positions, search_mistakes, tables, witnesses
from . import playout_strategies as monte_carlo
from . import strategies as games
from .bank_problems import BANK
from .faulty_searches import negamax, two_sided
from .strategies import drawn
from .tables import table

FALSE_TIES = (
    partial(two_sided, fault="tie from bound"),
    partial(games.tree, depths=(2, 3), ties=True),
)
FALSE_TIES_FOR_MIN = FALSE_TIES[0], partial(FALSE_TIES[1], first=MIN)
STALE_BOUNDS = partial(negamax, fault="bound cached"), games.meeting_lines

EVERY_SEARCH = [
    Cases("plain", drawn(games.tree, (1, 2, 2, 3)), 12, 36, witnesses.PLAIN),
    Cases("ties", drawn(games.tree, (2, 3, 3, 4), ties=True), 6, 20, witnesses.TIES),
    Cases("ties", drawn(games.exposing, *FALSE_TIES), public=2, hidden=8),
    Cases("deep", drawn(games.tree, (4, 4, 5)), 4, 14, witnesses.DEEP),
    *BANK,
    Cases("min", drawn(games.tree, (1, 2, 3, 4), first=MIN), 4, 12, witnesses.MIN_STARTS),
    Cases("min", drawn(games.tree, (2, 3), first=MIN, ties=True), hidden=6),
    Cases("min", drawn(games.exposing, *FALSE_TIES_FOR_MIN), hidden=4),
    Cases("stops", examples=witnesses.OVER),
    Cases("numbers", drawn(games.extreme_tree), hidden=16, examples=witnesses.NUMBERS),
    Cases("odd", drawn(games.odd_tree), hidden=10, examples=witnesses.ODD),
    Cases("games", drawn(games.meeting_lines), 1, 4, witnesses.GAMES),
    Cases("games", drawn(games.exposing, *STALE_BOUNDS), public=2, hidden=6),
    Cases("games", drawn(games.real_game), public=1, hidden=2),
    Cases("large", drawn(games.full_tree, 4, 3), hidden=1),
    Cases("large", drawn(games.full_tree, 1, 80), hidden=1),
]
LONG_GAME = Cases("large", examples=[games.long_game(Random(0), 90)])
LIMITED = [
    Cases("limit", drawn(games.horizon), 6, 20, witnesses.LIMIT),
    Cases("ends", drawn(games.early_endings), 6, 18, witnesses.ENDS),
    Cases("games", drawn(games.meeting_lines, skips=True), 4, 12, [witnesses.TWO_DEPTHS]),
    Cases("stops", examples=witnesses.NO_DEPTH),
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
    """The basic cases, and the like with awkward states and actions."""
    return [Cases("plain", drawn(build), 10, hidden), Cases("odd", drawn(build, odd=True), 4, 10)]


MINIMAX = [*search_mistakes.MINIMAX, search_mistakes.LEAVES_UNSIGNED]
DEPTH_LIMITED = [*search_mistakes.MINIMAX, *search_mistakes.PRUNING, *search_mistakes.DEPTH_LIMIT]
WINS, ANY_RESULT = (1, -1), monte_carlo.ANY_RESULT
FAR_AND_WIDE = [table([-3, -0.25]), table([0.5, 2**70], MIN), games.forced_line(90)]
CONSTANTS = (1, math.sqrt(2), 0.5, 2, 7.5)

QUESTIONS = [
    search("minimax", MINIMAX, LONG_GAME),
    search("alpha_beta", [*MINIMAX, *search_mistakes.PRUNING], LONG_GAME),
    search("depth_limited_alpha_beta", DEPTH_LIMITED, *LIMITED),
    search("sss_star", search_mistakes.SSS, LONG_GAME),
    on_tables(
        "iterative_deepening_move",
        [
            *with_odd(games.unhurried, 14),
            Cases("hurried", drawn(games.hurried, (1, 2), (2, 2, 3)), 10, 50, witnesses.HURRIED),
            Cases("hurried", drawn(games.hurried, (3,), (2,)), public=2, hidden=8),
            Cases("large", drawn(games.hurried, (4,), (3,)), public=1, hidden=1),
            Cases("large", examples=[games.far_horizon(70)]),
            Cases("numbers", examples=witnesses.TIMED_NUMBERS),
            Cases("short", drawn(games.short_game), 4, 12, [table([1, 2], depth=99)]),
            Cases("stops", examples=witnesses.NO_TIME),
        ],
        search_mistakes.TIMED,
        harness=harness.run_against_clock,
        prepare=keys.prepare_timed,
        key=keys.timed_key,
    ),
    Question(
        "chess_material",
        [
            Cases("heavy pieces", drawn(games.chess_position, "QRPP"), 10, 30),
            Cases("all pieces", drawn(games.chess_position, "QRBNP"), 10, 30),
            Cases(
                "whole record",
                drawn(games.chess_position, "QRP", whole_record=True),
                10,
                30,
                [Named("the start", (START,)), ("4k3/8/8/1pP5/8/8/8/4K3 w - b6 0 2",)],
            ),
        ],
        shrink=lambda case: (),
        draw=drawing.draw_chess,
        mistakes=other_mistakes.CHESS,
    ),
    Question(
        "connect_four_evaluation",
        [Cases("positions", examples=[positions.SCORED])],
        harness=harness.estimate_positions,
        prepare=positions.played,
        key=lambda case: None,
        draw=drawing.draw_positions,
        mistakes=other_mistakes.CONNECT_FOUR,
    ),
    on_tables(
        "random_playout",
        [
            *with_odd(monte_carlo.playouts, 70),
            Cases("odd", examples=[case | {"plays": 2, "seed": 0} for case in FAR_AND_WIDE]),
            Cases("many", drawn(monte_carlo.many_playouts), public=1, hidden=1),
            Cases("many", examples=[table([[1, 2], [3, 4]], MIN, plays=120, seed=0)]),
            Cases("stops", examples=[case | {"plays": 1, "seed": 0} for case in witnesses.OVER]),
        ],
        other_mistakes.RANDOM_PLAYOUT,
        harness=harness_playouts.run_playouts,
        prepare=playout_keys.with_budget,
        key=playout_keys.leaf_counts,
        shrink=lambda case: (),  # the values of a closed subtree would no longer be distinct
    ),
    on_tables(
        "flat_playouts",
        [
            *with_odd(partial(monte_carlo.scripted, results=WINS), 30),
            Cases("min", drawn(monte_carlo.scripted, WINS, [MIN]), 6, 20),
            Cases("shares", drawn(monte_carlo.scripted, ANY_RESULT, [MAX, MIN]), 10, 30),
            Cases("stops", examples=[c | {"count": 2, "scripts": {}} for c in witnesses.OVER]),
        ],
        other_mistakes.FLAT,
        harness=harness_playouts.run_flat,
        prepare=playout_keys.with_budget,
        key=playout_keys.win_rates,
    ),
    Question(
        "ucb1",
        [
            Cases("no bonus", drawn(monte_carlo.formula, [0]), 10, 30, [(1, 2, 3, 0)]),
            Cases("bonus", drawn(monte_carlo.formula, CONSTANTS), 15, 60, [(1, 2, 3, 2)]),
            Cases(
                "unvisited",
                drawn(monte_carlo.formula, CONSTANTS, visited=False),
                hidden=10,
                examples=[(0, 0, 3, 1), (0, 0, 0, 1), (0, 0, 1, 1), (0, 0, 3, 0)],
            ),
        ],
        shrink=lambda case: (),
        mistakes=other_mistakes.UCB1,
    ),
    on_tables(
        "mcts_select",
        [
            *with_odd(monte_carlo.even_children, 15),
            Cases("grown", drawn(monte_carlo.part_grown), 25, 110),
            Cases("grown", examples=witnesses.SELECTIONS),
        ],
        other_mistakes.SELECT,
        harness=harness_playouts.run_select,
        key=playout_keys.selections,
    ),
    on_tables(
        "mcts_expand",
        [
            *with_odd(partial(monte_carlo.to_expand, fresh=True), 20),
            Cases("grown", drawn(monte_carlo.to_expand), 10, 50),
            Cases("stops", examples=[c | {"grown": {0: (1, 2)}, "at": 0} for c in witnesses.OVER]),
            Cases("stops", examples=[table([1, 0], grown={0: (0, 1), 1: (1, 1)}, at=1)]),
        ],
        other_mistakes.EXPAND,
        harness=harness_playouts.run_expand,
        key=lambda case: None,
        shrink=lambda case: (),  # it might take away the last untried action
    ),
    on_tables(
        "mcts_backpropagate",
        [
            Cases("plain", drawn(monte_carlo.to_back_up, WINS), 10, 40),
            Cases("wins", drawn(monte_carlo.to_back_up, (7, -30, 0.25, -0.5)), 6, 20),
            Cases("wins", examples=[table([0], grown={0: (0, 0)}, at=0, utility=u) for u in WINS]),
            Cases("draws", drawn(monte_carlo.to_back_up, (0, 0.0)), 6, 20),
        ],
        other_mistakes.BACKPROPAGATE,
        harness=harness_playouts.run_backpropagate,
        key=playout_keys.gains,
        draw=drawing.draw_backup,
    ),
    on_tables(
        "mcts",
        [
            *with_odd(monte_carlo.one_good_move, 8),
            Cases("clear-cut", drawn(monte_carlo.clear_cut), 10, 50, witnesses.TRAPS),
            Cases("clear-cut", drawn(monte_carlo.endgame), public=4, hidden=8),
            Cases("forced", drawn(monte_carlo.forced_results), public=4, hidden=5),
            Cases("stops", examples=witnesses.NO_ROUNDS),
        ],
        other_mistakes.MCTS,
        harness=harness_playouts.run_mcts,
        prepare=playout_keys.prepare_mcts,
        key=playout_keys.mcts_key,
        shrink=lambda case: (),  # a smaller game would need its own proof of certainty
    ),
]
