"""The known mistakes in the tree searches."""

from dataclasses import replace
from functools import partial

from autograder.authoring import Mistake, variants
from problem_bank.mistakes import in_code
from problem_bank.mistakes.alpha_beta import faulty_alpha_beta
from reference.games import alpha_beta

from .faulty_searches import best_first, negamax, small_infinity, timed

BOTH = [False, True]
HARD = ["", "always", "no cut"]

ANSWERS = [
    Mistake(
        "no-move",
        "It returns no action",
        "Whenever there is a move to make, one must be returned, even if every move is bad. Where does the action that you return come from?",
    ),
    Mistake(
        "move-is-state",
        "It returns a state in place of an action",
        "Return one of `game.actions(state)`, not the state that it leads to.",
    ),
    Mistake(
        "move-is-object",
        "It returns an object that is not an action",
        "If it is a node of your own tree, return the action that leads to it.",
    ),
    Mistake(
        "minimax-deep-move",
        "It returns an action of another state",
        "A child's best action is the opponent's reply. Which action led to that child?",
    ),
    Mistake(
        "root-mishandled",
        "It goes wrong when there is nothing to search",
        "The state that you are given may already be terminal, or at the depth limit. Test it as you test every other state.",
    ),
    Mistake(
        "compares-actions",
        "It compares things that have no order",
        "States and actions need not support `<`. When two values tie, comparing tuples goes on to their next items.",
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
    "It looks for moves in a finished game, and does not score it",
    "A game can end at any depth. A finished one has a utility, and no best move to look for.",
)

IN_ANY_SEARCH = [
    *ANSWERS,
    TOO_SOON,
    PLAYS_ON,
    Mistake(
        "result-not-pair",
        "The answer is not (value, action)",
        "Return both, with the value first, from every branch of the function.",
    ),
]

SENTINEL = Mistake(
    "value-not-in-game",
    "Its value is a number that is not in the game",
    "Where else can that number come from? If it is a starting value, remember that a utility can be any finite number, positive or negative.",
)

MAX_STARTS = Mistake(
    "minimax-assumes-max-starts",
    "It plays for MAX when MIN is to move",
    "Either player may be the one to move in the state that you are given. Ask the game whose turn it is.",
)

MINIMAX = [
    *IN_ANY_SEARCH,
    replace(SENTINEL, variants=[partial(small_infinity, infinity=n) for n in (1, 2, 10)]),
    Mistake(
        "minimax-stops-at-one",
        "It takes 1 for the best possible utility",
        "In tic-tac-toe nothing beats 1, but other games have other utilities.",
    ),
    Mistake(
        *in_code("minimax-roles-swapped"),
        variants(faulty_alpha_beta, mistake=["swapped", "swapped below root"]),
    ),
    Mistake(
        *in_code("minimax-always-max"),
        variants(faulty_alpha_beta, mistake=["always max", "always the root's"]),
    ),
    replace(
        MAX_STARTS, variants=variants(faulty_alpha_beta, mistake=["max starts", "max at root"])
    ),
    Mistake(
        "negamax-no-negation",
        "Both players take the highest value, and some utilities change sign",
        "If your values are from the side of the player to move, that side changes at every ply.",
        variants(negamax, mistake="no negation", prunes=BOTH)
        + variants(negamax, mistake="no negation", hard=HARD[1:]),
    ),
    Mistake(
        "negamax-value-for-mover",
        "The value has the wrong sign when MIN is to move",
        "The value that you return must be from MAX's side, even if your helper functions use the mover's side.",
        variants(negamax, mistake="mover's value"),
    ),
]
LEAVES_UNSIGNED = Mistake(
    "negamax-leaves-unsigned",
    "Utilities have the wrong sign at some depths",
    "`utility` is from MAX's side, whoever is to move at the leaf.",
    variants(negamax, mistake="leaves unsigned"),
)

FALSE_TIE = Mistake(
    "ab-root-tie-from-bound",
    "It takes a worse move that only seems to tie with the best",
    "After a cut, a child's value is only a bound. A move whose bound equals the best value may really be far worse.",
)

PRUNING = [
    Mistake(*in_code("ab-no-pruning"), variants(faulty_alpha_beta, mistake="ab-no-pruning")),
    Mistake(
        *in_code("ab-root-window-reset"),
        variants(faulty_alpha_beta, mistake="ab-root-window-reset"),
    ),
    Mistake(
        *in_code("ab-no-deep-cutoff"), variants(faulty_alpha_beta, mistake="ab-no-deep-cutoff")
    ),
    Mistake(
        "ab-bound-overwritten",
        "It misses cuts, as if a bound could get looser",
        "Alpha may only rise and beta may only fall. A worse move must not change the bound that a better move gave.",
        variants(faulty_alpha_beta, mistake="bound overwritten", latest=BOTH),
    ),
    Mistake(
        *in_code("ab-strict-cut"), variants(faulty_alpha_beta, mistake="ab-strict-cut", hard=HARD)
    ),
    Mistake(*in_code("ab-right-to-left")),
    replace(FALSE_TIE, variants=variants(faulty_alpha_beta, mistake="tie from bound", hard=HARD)),
    Mistake(
        "ab-cuts-at-once",
        "It cuts off moves that still matter",
        "Its values are those of a search that cuts after one child. Check each test for a cut, and the bounds that you pass down.",
        variants(negamax, mistake="window not swapped", hard=HARD, root_loop=BOTH),
    ),
    Mistake(
        *in_code("ab-shared-bounds"),
        variants(faulty_alpha_beta, mistake="ab-shared-bounds", cuts_on_value=BOTH, root_loop=BOTH)
        + variants(faulty_alpha_beta, mistake="ab-shared-bounds", hard=HARD[1:], root_loop=BOTH),
    ),
    Mistake(
        "ab-bound-cached-as-exact",
        "It takes a bound for the value when it meets a state again",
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
        "eval-never-called",
        "It never calls `evaluate`",
        "States at the depth limit are estimated. Does your search notice when it gets there?",
    ),
    Mistake(
        *in_code("eval-depth-off-by-one"),
        variants(faulty_alpha_beta, mistake=["too deep", "too shallow"]),
    ),
    Mistake(
        "eval-depth-in-rounds",
        "It looks twice as deep as it should",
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
        "Estimates have the wrong sign when MIN is to move",
        "`evaluate` is from MAX's side, whoever is to move at the limit.",
        variants(negamax, mistake="estimates unsigned"),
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
        "It does not return from a game that it can search to the end",
        "If every line of play reached the end of the game, can a deeper search find anything new?",
    ),
    Mistake(
        "timed-uses-unfinished",
        "It plays the move of a search that was cut short",
        "An unfinished search may not yet have tried the best move, or the reply that makes a move bad.",
        variants(timed, mistake="uses unfinished", on_timeout=["best so far", "estimate", "zero"]),
    ),
    Mistake(
        "timed-skips-depths",
        "It skips some depths",
        "Try each depth in turn. A depth that you skip may be the deepest one that fits in the time.",
        variants(timed, mistake="skips depths"),
    ),
    Mistake(
        "timed-clock-from-zero",
        "It does not search when the clock starts at a high number",
        "The clock may start at any number. Only the difference between two readings tells how much time has passed.",
        variants(timed, mistake="clock from zero"),
    ),
]

SSS = [
    *IN_ANY_SEARCH,
    SENTINEL,
    TERMINAL_MISSED,
    Mistake(*in_code("sss-is-alphabeta"), [alpha_beta]),
    Mistake(
        "sss-is-minimax",
        "It reads every leaf",
        "A leaf is read only when its entry is taken, and many entries never are.",
        variants(faulty_alpha_beta, mistake="ab-no-pruning"),
    ),
    Mistake(
        "sss-roles-swapped",
        "It treats MAX's nodes as MIN's, and MIN's as MAX's",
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
        "A strategy is valued by its last leaf, not its worst",
        "A strategy is worth its worst leaf, so one more leaf can never raise its merit.",
        variants(best_first, mistake="no clamp"),
    ),
    Mistake(
        "sss-no-purge",
        "It reads leaves below a node that is already solved",
        "Once a MAX node is solved, its other children cannot change its value. What should happen to their entries?",
        variants(best_first, mistake="no purge", style=["", "counts replies"])
        + variants(best_first, mistake="shallow purge"),
    ),
    Mistake(
        "sss-purges-other-lines",
        "Solving a state on one line of play ends its search on another",
        "Two lines of play can reach one state. In SSS* they are different nodes, each with its own entries.",
        variants(best_first, mistake="purge by state"),
    ),
    Mistake(
        "sss-lowest-first",
        "It works on the lowest merit first",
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
