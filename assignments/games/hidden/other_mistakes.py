"""The known mistakes in the evaluations and the Monte Carlo functions."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from autograder.authoring import Mistake, variants
from reference.games import chess_material

from .faulty_playouts import MISFORMED, OWN_CONSTANTS, back_up, flat, score, select, uct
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
        "What follows the board says whose turn it is and who may castle, in letters such as b and Q.",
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
        "An estimate can outweigh a real win",
        "A win is worth 1. A search would pass it over for a position that merely looks better.",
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
        "Some moves are likelier than others",
        "Each move needs a fresh, fair choice among all the legal ones. Do not reseed `rng`.",
    ),
    Mistake(
        "playout-own-randomness",
        "It does not use `rng`",
        "The functions of the `random` module draw from another generator than the one you are given.",
    ),
]


def _counting(function: Callable[..., Any], *more: str, **styles: Any) -> list[Mistake]:
    """The slips in turning a utility into wins."""
    return [
        Mistake(
            "mcts-one-perspective",
            "Wins are always counted for one player",
            "Each player picks the move with the most wins, so whose wins must those be?",
            variants(function, mistake=["one perspective", *more], **styles),
        ),
        Mistake(
            "mcts-inverted-reward",
            "Wins go to the loser",
            "A move's wins belong to the player who made it, not to the one who moves next.",
            variants(function, mistake="inverted", **styles),
        ),
    ]


def _scale(function: Callable[..., Any], **styles: Any) -> list[Mistake]:
    return [
        Mistake(
            "mcts-draw-miscounted",
            "A draw is not counted as half a win",
            "There are three outcomes, and a utility of 0 is the third.",
            variants(
                function,
                mistake=["draw is loss", "draw is win", "draw is MAX's", "draw is MIN's"],
                **styles,
            ),
        ),
        Mistake(
            "mcts-utility-as-wins",
            "The size of the utility matters",
            "Only its sign says who won. Wins are counted from 0 to 1 a playout.",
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
        Mistake(
            "ucb-total-not-mean",
            "The score uses total wins",
            "A child should not score more just for having been visited more.",
            variants(function, mistake="total"),
        ),
        Mistake(
            "ucb-bonus-misformed",
            "The bonus for exploring is not the handout's",
            "Compare it piece by piece: what is under the root, what is in the logarithm, and its base.",
            variants(function, mistake=[*MISFORMED, *more]),
        ),
    ]


IGNORES_C = Mistake(
    "mcts-ignores-c",
    "It does not use the `c` that it is given",
    "How much to explore is the caller's choice.",
)

UCB1 = [
    *_formula(score, *OWN_CONSTANTS),
    Mistake(
        "ucb-unvisited-mishandled",
        "A child with no visits is mishandled",
        "The formula has no value there. Such a child must come before every other.",
        variants(score, mistake=["unvisited zero", "divides"]),
    ),
]

SELECT = [
    *_formula(select),
    replace(IGNORES_C, variants=variants(select, mistake=[*OWN_CONSTANTS])),
    Mistake(
        "select-flips-for-min",
        "MIN's wins are turned round",
        "A node's wins are already counted for the player who chooses it.",
        variants(select, mistake=["flips for min", "lowest for min"]),
    ),
    Mistake(
        "select-root-visits",
        "N is always the root's visits",
        "N belongs to the parent of the children being compared.",
        variants(select, mistake="root's visits"),
    ),
    Mistake(
        "select-stops-short",
        "It stops too soon",
        "Selection goes on for as long as there is nothing new to try and somewhere to go.",
    ),
    Mistake(
        "select-skips-untried",
        "It passes a node that has an untried action",
        "Having some children is not the same as having them all.",
    ),
]

EXPAND = [
    Mistake(
        "mcts-expands-terminal",
        "It tries to expand a finished game",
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
        "The players alternate on the way up, and one's win is the other's loss.",
        variants(function, mistake="leaf's mover", **styles),
    )


BACKPROPAGATE = [
    *_counting(back_up, "root's perspective"),
    *_scale(back_up),
    Mistake(
        "mcts-leaf-only-backup",
        "Only the new node is updated",
        "The playout passed through every node between the root and this one.",
        variants(back_up, mistake="leaf only"),
    ),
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
    Mistake("move-is-node", "It returns a node", "Return the action that leads to that node."),
    *_counting(uct, "root's perspective", by_rate=BOTH, backwards=BOTH),
    *_scale(uct, backwards=BOTH),
    _one_credit(uct, backwards=BOTH),
    Mistake(
        "mcts-final-by-ucb",
        "The final choice still explores",
        "The bonus is for deciding what to look at next. When it is time to move, there is no next.",
        variants(uct, mistake="final by ucb", backwards=BOTH),
    ),
    IGNORES_C,
    Mistake(
        "mcts-own-playout",
        "It does not use `playout`",
        "The caller decides how a game is played out. Call the function that you are given.",
    ),
]
