"""The known mistakes in the evaluations and the Monte Carlo functions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from autograder.authoring import Mistake, variants
from problem_bank.mistakes import in_code
from problem_bank.mistakes.ucb1 import MISFORMED, OWN_CONSTANTS, faulty_ucb1
from reference.games import chess_material

from .faulty_playouts import back_up, flat, select, uct
from .search_mistakes import ANSWERS, BOTH, WITH_VALUE

SIGN_REVERSED = "eval-sign-reversed", "It scores for the wrong player"

CHESS = [
    Mistake(
        *SIGN_REVERSED,
        "White is MAX, and White's pieces are the capitals.",
        [lambda fen: -chess_material(fen)],
    ),
    Mistake(
        "eval-wrong-side",
        "It scores for the player to move",
        "An evaluation is from MAX's side, whoever is to move.",
        [lambda fen: chess_material(fen) * (1 if " w " in fen else -1)],
    ),
    Mistake(
        "material-reads-whole-record",
        "It counts letters that are not pieces",
        "Only the first part of a FEN string is the board. The rest also has letters, such as b and Q, which say whose turn it is and who may castle.",
        [lambda fen: chess_material(fen.replace(" ", "/"))],
    ),
    Mistake(
        "material-misses-knights",
        "Knights are not counted",
        "K is the king, so the knight has another letter.",
        [lambda fen: chess_material(fen.replace("N", "1").replace("n", "1"))],
    ),
]

CONNECT_FOUR = [
    Mistake(*SIGN_REVERSED, "It does worse than chance. Higher should mean better for X."),
    Mistake(
        "eval-out-of-range",
        "An estimate can be as large as a real win",
        "A win is worth 1. If an estimate reaches 1 or -1, a search may prefer an unfinished position to a real win.",
    ),
]

RANDOM_PLAYOUT = [
    Mistake(
        "playout-wrong-side",
        "The result is from the wrong side",
        "A playout reports the utility as the game gives it, whoever began.",
    ),
    Mistake(
        "playout-not-uniform",
        "The playouts do not end as uniformly random moves would",
        "Choose each move anew, with the same chance for every legal move. Do not reseed `rng`.",
    ),
    Mistake(
        "playout-own-randomness",
        "The same `rng` gives different playouts",
        "All randomness must come from `rng`. The functions of the `random` module use their own generator.",
    ),
]


def _counting(function: Callable[..., Any], *more: str, **styles: Any) -> list[Mistake]:
    """Return the mistakes about which player a win is counted for."""
    return [
        Mistake(
            *in_code("mcts-one-perspective"),
            variants(function, mistake=["one perspective", *more], **styles),
        ),
        Mistake(*in_code("mcts-inverted-reward"), variants(function, mistake="inverted", **styles)),
    ]


def _scale(function: Callable[..., Any], **styles: Any) -> list[Mistake]:
    return [
        Mistake(
            "mcts-draw-miscounted",
            "A draw is not counted as half a win",
            "A playout can end in a win, a loss or a draw. A utility of 0 is a draw.",
            variants(
                function,
                mistake=["draw is loss", "draw is win", "draw is MAX's", "draw is MIN's"],
                **styles,
            ),
        ),
        Mistake(
            "mcts-utility-as-wins",
            "A result does not count as 0, 1/2 or 1 win",
            "Only the sign of the utility says who won. Each playout adds 0, 1/2 or 1 to the wins.",
            variants(
                function, mistake=["raw utility", "rescaled utility", "only one wins"], **styles
            ),
        ),
    ]


FLAT = [
    *_counting(flat),
    *_scale(flat),
    Mistake(
        "flat-total-not-rate",
        "It returns totals",
        "A win rate is between 0 and 1, however many playouts there are.",
        variants(flat, mistake="total"),
    ),
    Mistake(
        "flat-wrong-count",
        "It makes too many playouts, or too few",
        "Each action gets `count`, and each call of `playout` is a new game with a result of its own.",
    ),
]


def _formula(function: Callable[..., Any], *more: str) -> list[Mistake]:
    return [
        Mistake(*in_code("ucb-total-not-mean"), variants(function, mistake="total")),
        Mistake(
            "ucb-bonus-misformed",
            "The score differs from the handout's formula when c is not 0",
            "Compare it piece by piece: what is under the root, what is in the logarithm, and its base.",
            variants(function, mistake=[*MISFORMED, *more]),
        ),
    ]


IGNORES_C = Mistake(
    "mcts-ignores-c",
    "The `c` that it is given makes no difference",
    "The caller chooses `c`, which sets how much the search explores. Do not use a constant of your own.",
)

UCB1 = [
    *_formula(faulty_ucb1, *OWN_CONSTANTS),
    Mistake(
        *in_code("ucb-unvisited-mishandled"),
        variants(faulty_ucb1, mistake=["unvisited zero", "divides"]),
    ),
]

SELECT = [
    *_formula(select),
    replace(IGNORES_C, variants=variants(select, mistake=[*OWN_CONSTANTS])),
    Mistake(
        "select-flips-for-min",
        "At MIN's turn it prefers the worse child",
        "A node's wins are already counted for the player who chooses it.",
        variants(select, mistake=["flips for min", "lowest for min"]),
    ),
    Mistake(
        "select-root-visits",
        "It scores every level with the root's visits for N",
        "N is the number of visits of the parent whose children are being compared.",
        variants(select, mistake="root's visits"),
    ),
    Mistake(
        "select-stops-short",
        "It stops too soon",
        "Selection stops only at a node that has an untried action or is terminal.",
    ),
    Mistake(
        "select-skips-untried",
        "It passes a node that has an untried action",
        "A node that has children may still have an untried action. Selection must stop at such a node.",
    ),
]

EXPAND = [
    Mistake(
        "mcts-expands-terminal",
        "It does not return a finished game's node unchanged",
        "Selection can end at a terminal node, where there is nothing to try.",
    ),
    Mistake(
        "expand-all-children",
        "It adds several children",
        "This function adds one. The rest wait for later rounds.",
    ),
    Mistake(
        "expand-not-linked",
        "The child is not joined to the tree",
        "Selection must find its way down to it, and backpropagation its way up. See `MCTSNode`.",
    ),
    Mistake(
        "expand-stays-untried",
        "The action stays untried",
        "The next round would expand the same action again.",
    ),
]


def _one_credit(function: Callable[..., Any], **styles: Any) -> Mistake:
    return Mistake(
        "backup-one-credit",
        "Every ancestor gets the same credit",
        "The players alternate on the way up, and a win for one player is a loss for the other.",
        variants(function, mistake="leaf's mover", **styles),
    )


BACKPROPAGATE = [
    *_counting(back_up, "root's perspective"),
    *_scale(back_up),
    Mistake(*in_code("mcts-leaf-only-backup"), variants(back_up, mistake="leaf only")),
    Mistake(
        "backup-skips-root",
        "The root is left out",
        "The root's visits are the N in its children's scores.",
        variants(back_up, mistake="skips root"),
    ),
    _one_credit(back_up),
]

MCTS = [
    *ANSWERS,
    WITH_VALUE,
    *_counting(uct, "root's perspective", by_rate=BOTH, backwards=BOTH),
    *_scale(uct, backwards=BOTH),
    _one_credit(uct, backwards=BOTH),
    Mistake(
        "mcts-final-by-ucb",
        "Its final choice is the move with the highest UCB1 score",
        "The bonus only decides which move to try next. The final choice should use the visits or the win rate.",
        variants(uct, mistake="final by ucb", backwards=BOTH),
    ),
    IGNORES_C,
    Mistake(
        "mcts-wrong-count",
        "It does not make one playout for each round",
        "Count the rounds that your loop makes, and the calls of `playout` in each.",
        variants(uct, mistake="one round short"),
    ),
    Mistake(
        "mcts-own-playout",
        "It makes no playout after any move",
        "The caller decides how a game is played out. Call the `playout` that you are given, on the node that the round reached.",
    ),
]
