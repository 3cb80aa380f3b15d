"""The known mistakes in the tree searches."""

from dataclasses import replace
from functools import partial

from autograder.authoring import Mistake, variants
from problem_bank.mistakes import EXPLANATIONS
from problem_bank.mistakes.alpha_beta import faulty_alpha_beta
from reference.games import alpha_beta

from .faulty_searches import best_first, negamax, small_infinity, timed

BOTH = [False, True]
HARD = ["", "always", "no cut"]

ANSWERS = [
    Mistake(
        "no-move",
        "It returns no action",
        "Whenever there is a move to make, one must be returned, even if every move is bad. Keep the action that led to the best child, not the one that the child returned.",
    ),
    Mistake(
        "move-is-state",
        "It returns a state in place of an action",
        "Return one of `game.actions(state)`, not the state that it leads to.",
    ),
    Mistake(
        "minimax-deep-move",
        "It returns a move from further down the tree",
        "A child's best action is the opponent's reply. Which action led to that child?",
    ),
    Mistake(
        "root-not-tested",
        "The root is treated as if it always had a move to make",
        "The state that you are given may already be terminal, or at the depth limit. Test it as you test every other state.",
    ),
    Mistake(
        "compares-actions",
        "It compares states or actions",
        "When two values tie, comparing tuples goes on to their next items, which may have no order.",
    ),
]

PLAYS_ON = Mistake(
    "plays-past-the-end",
    "It makes a move in a finished game",
    "A game that is over may still list actions. Only `is_terminal` says whether it is.",
)
TOO_SOON = Mistake(
    "utility-before-the-end",
    "It asks for the utility of an unfinished game",
    "Only a state for which `is_terminal` is true has a utility.",
)
TERMINAL_MISSED = Mistake(
    "eval-terminal-missed",
    "It does not notice that the game is over",
    "A game can end at any depth. A finished one has a utility, and no best move to look for.",
)
DEPTH_CAP = Mistake(
    "own-depth-cap",
    "It stops at a depth of its own",
    "A game may last 100 plies, and your search stopped before the end of this one. Look for a depth limit in your code.",
)

IN_ANY_SEARCH = [
    *ANSWERS,
    DEPTH_CAP,
    TOO_SOON,
    PLAYS_ON,
    Mistake(
        "result-not-pair",
        "The answer is not (value, action)",
        "Return both, with the value first, from every branch of the function.",
    ),
]

SENTINEL = Mistake(
    "minimax-finite-sentinel",
    "The best value starts at a finite number",
    "A utility can be any finite number, positive or negative. Which starting value is worse than all of them?",
)

MAX_STARTS = Mistake(
    "minimax-assumes-max-starts",
    "It assumes that MAX moves first",
    "Either player may be the one to move in the state that you are given. Ask the game whose turn it is.",
)

MINIMAX = [
    *IN_ANY_SEARCH,
    replace(SENTINEL, variants=[partial(small_infinity, infinity=n) for n in (1, 2, 10)]),
    Mistake(
        "minimax-stops-at-one",
        "It stops looking once it has found a 1",
        "In tic-tac-toe nothing beats 1, but other games have other utilities.",
    ),
    Mistake(
        "minimax-roles-swapped",
        "The players are swapped",
        EXPLANATIONS["minimax-roles-swapped"],
        variants(faulty_alpha_beta, mistake=["swapped", "swapped below root"]),
    ),
    Mistake(
        "minimax-always-max",
        "Both players choose alike",
        EXPLANATIONS["minimax-always-max"],
        variants(faulty_alpha_beta, mistake=["always max", "always the root's"]),
    ),
    replace(
        MAX_STARTS, variants=variants(faulty_alpha_beta, mistake=["max starts", "max at root"])
    ),
    Mistake(
        "negamax-no-negation",
        "A child's value keeps its sign",
        "In negamax each value is from the side of the player to move, and that changes every ply.",
        variants(negamax, mistake="no negation", prunes=BOTH)
        + variants(negamax, mistake="no negation", hard=HARD[1:]),
    ),
    Mistake(
        "negamax-value-for-mover",
        "The value is from the mover's side",
        "The value that you return must be from MAX's side, even if your helper functions use the mover's side.",
        variants(negamax, mistake="mover's value"),
    ),
]
LEAVES_UNSIGNED = Mistake(
    "negamax-leaves-unsigned",
    "Utilities are taken as the mover's",
    "`utility` is from MAX's side, whoever is to move at the leaf.",
    variants(negamax, mistake="leaves unsigned"),
)

FALSE_TIE = Mistake(
    "ab-root-tie-from-bound",
    "A bound is taken for a tie",
    "After a cut, a child's value is only a bound. If it equals the best value, that move may really be far worse.",
)

PRUNING = [
    Mistake(
        "ab-no-pruning",
        "Nothing is pruned",
        EXPLANATIONS["ab-no-pruning"],
        variants(faulty_alpha_beta, mistake="ab-no-pruning"),
    ),
    Mistake(
        "ab-root-window-reset",
        "Each move at the root starts with new bounds",
        EXPLANATIONS["ab-root-window-reset"],
        variants(faulty_alpha_beta, mistake="ab-root-window-reset"),
    ),
    Mistake(
        "ab-no-deep-cutoff",
        "A bound reaches only one ply down",
        EXPLANATIONS["ab-no-deep-cutoff"],
        variants(faulty_alpha_beta, mistake="ab-no-deep-cutoff"),
    ),
    Mistake(
        "ab-bound-overwritten",
        "A bound can get looser",
        "Alpha may only rise and beta may only fall. A worse move must not change the bound that a better move gave.",
        variants(faulty_alpha_beta, mistake="bound overwritten", latest=BOTH),
    ),
    Mistake(
        "ab-strict-cut",
        "It does not cut when alpha equals beta",
        EXPLANATIONS["ab-strict-cut"],
        variants(faulty_alpha_beta, mistake="ab-strict-cut", hard=HARD),
    ),
    Mistake(
        "ab-right-to-left",
        "It takes the children in another order",
        "What is pruned depends on the order. Keep the one that `game.actions` gives.",
    ),
    replace(FALSE_TIE, variants=variants(faulty_alpha_beta, mistake="tie from bound", hard=HARD)),
    Mistake(
        "ab-window-not-swapped",
        "The bounds are negated but keep their places",
        "For the other player, the upper bound becomes the lower one, and the lower bound becomes the upper one.",
        variants(negamax, mistake="window not swapped", hard=HARD, root_loop=BOTH),
    ),
    Mistake(
        "ab-shared-bounds",
        "A child's bounds change its parent's",
        EXPLANATIONS["ab-shared-bounds"],
        variants(faulty_alpha_beta, mistake="ab-shared-bounds", cuts_on_value=BOTH, root_loop=BOTH)
        + variants(faulty_alpha_beta, mistake="ab-shared-bounds", hard=HARD[1:], root_loop=BOTH),
    ),
    Mistake(
        "ab-bound-cached-as-exact",
        "A bound is remembered as if it were the value",
        "What a search returns after a cut holds only for the bounds that it was given.",
        variants(negamax, mistake="bound cached", hard=HARD)
        + variants(negamax, mistake="bound cached", trusts=[("upper",), ("lower",)]),
    ),
]

ESTIMATES_THE_END = Mistake(
    "eval-on-terminal",
    "It estimates a finished game",
    "A finished game has an exact utility. Use it, even at the depth limit.",
)

DEPTH_LIMIT = [
    Mistake(
        "eval-depth-ignored",
        "It never stops at the limit",
        "`evaluate` was never called. Does the depth change on the way down?",
    ),
    Mistake(
        "eval-depth-off-by-one",
        "It looks one ply too deep, or one ply too shallow",
        "The move at the root is a ply too: at depth 1 the root's children are estimated.",
        variants(faulty_alpha_beta, mistake=["too deep", "too shallow"]),
    ),
    Mistake(
        "eval-depth-in-rounds",
        "It counts a move by each player as one ply",
        "A ply is one move by one player.",
        variants(faulty_alpha_beta, mistake="rounds"),
    ),
    replace(
        TERMINAL_MISSED, variants=variants(faulty_alpha_beta, mistake="terminal missed", hard=HARD)
    ),
    replace(
        ESTIMATES_THE_END,
        variants=variants(faulty_alpha_beta, mistake=["terminal estimated", "limit first"]),
    ),
    Mistake(
        "eval-wrong-side",
        "Estimates are taken as the mover's",
        "`evaluate` is from MAX's side, whoever is to move at the limit.",
        variants(negamax, mistake="estimates unsigned"),
    ),
    Mistake(
        "eval-cache-ignores-depth",
        "A remembered value is used at another depth",
        "One state can be reached at different depths. Its value depends on how many plies are left to search.",
    ),
]

WITH_VALUE = Mistake(
    "move-with-value", "It returns a pair", "This function returns the action alone."
)

TIMED = [
    *ANSWERS,
    replace(FALSE_TIE, variants=variants(timed, mistake="tie from bound", hard=BOTH)),
    replace(MAX_STARTS, variants=variants(timed, mistake="max starts")),
    replace(ESTIMATES_THE_END, variants=variants(timed, mistake="limit first")),
    WITH_VALUE,
    TERMINAL_MISSED,
    DEPTH_CAP,
    TOO_SOON,
    PLAYS_ON,
    Mistake(
        "timed-clock-ignored",
        "It never looks at `clock`",
        "Read the time only from `clock()`. The grader's clock is not the computer's clock.",
    ),
    Mistake(
        "timed-overruns",
        "It searches on after the time is up",
        "One search can take longer than all before it together. It must be able to stop partway.",
    ),
    Mistake(
        "timed-never-done",
        "It keeps deepening after it has seen the whole game",
        "If every line of play reached the end of the game, can a deeper search find anything new?",
    ),
    Mistake(
        "timed-uses-unfinished",
        "It trusts a search that was cut short",
        "An unfinished search may not yet have tried the best move, or the reply that makes a move bad.",
        variants(timed, mistake="uses unfinished", on_timeout=["best so far", "estimate", "zero"]),
    ),
    Mistake(
        "timed-skips-depths",
        "It skips some depths",
        "The deepest search that fits in the time may be one of those left out.",
        variants(timed, mistake="skips depths"),
    ),
    Mistake(
        "timed-clock-from-zero",
        "It assumes that the clock starts at 0",
        "The clock may start at any number. Only the difference between two readings tells how much time has passed.",
        variants(timed, mistake="clock from zero"),
    ),
]

SSS = [
    *IN_ANY_SEARCH,
    SENTINEL,
    TERMINAL_MISSED,
    Mistake(
        "sss-is-alphabeta",
        "It searches as alpha-beta does",
        "SSS* does not finish one move before it looks at the next. It works on whichever strategy looks best.",
        [alpha_beta],
    ),
    Mistake(
        "sss-is-minimax",
        "It reads every leaf",
        "A leaf is read only when its entry is taken, and many entries never are.",
        variants(faulty_alpha_beta, mistake="ab-no-pruning"),
    ),
    Mistake(
        "sss-roles-swapped",
        "MAX's and MIN's nodes are swapped",
        "A strategy keeps one move of one player, and every move of the other. Which player is which?",
        variants(best_first, mistake="swapped", style=["", "ends at a move"]),
    ),
    Mistake(
        "sss-min-first-child-only",
        "Only MIN's first reply is examined",
        "A strategy must answer every one of MIN's moves.",
        variants(best_first, mistake="first child"),
    ),
    Mistake(
        "sss-no-clamp",
        "A leaf's utility replaces the merit",
        "A strategy is worth its worst leaf, so one more leaf can never raise its merit.",
        variants(best_first, mistake="no clamp"),
    ),
    Mistake(
        "sss-no-purge",
        "Entries stay open below a solved node",
        "Once a MAX node is solved, its other children cannot change its value. What should happen to their entries?",
        variants(best_first, mistake="no purge", style=["", "counts replies"])
        + variants(best_first, mistake="shallow purge"),
    ),
    Mistake(
        "sss-lowest-first",
        "It takes the lowest merit first",
        "Check which end of the open list you take from. `heapq` gives the smallest.",
        variants(best_first, mistake="lowest first"),
    ),
    Mistake(
        "sss-tie-order",
        "Equal merits are taken in the wrong order",
        "Merits tie even when the leaves all differ, since children inherit them. See the handout's rule.",
        variants(best_first, mistake=["oldest first", "newest first", "shallowest first"]),
    ),
]
