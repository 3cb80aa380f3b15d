"""The known mistakes. One with few faulty variants, or none, is named directly by a test."""

from functools import partial

from autograder.authoring import Mistake, variants
from problem_bank.mistakes import EXPLANATIONS
from reference.csp import ShiftSchedule, Sudoku

from . import faulty

# Each takes the variables as they are listed, and also with the fewest remaining values first.
_copying = partial(variants, faulty.look_ahead, fewest=[False, True])
_undoing = partial(variants, faulty.undo_log, fewest=[False, True])

not_equal = partial(
    Mistake,
    "csp-assumes-not-equal",
    "It assumes that neighbours must differ",
    EXPLANATIONS["csp-assumes-not-equal"],
)
swapped = partial(
    Mistake,
    "csp-constraint-reversed",
    "It gives each value to the wrong variable",
    "In a constraint such as x < y, it matters which variable has which value. Check the order of the four arguments of `allows`.",
)
falsy = partial(
    Mistake,
    "falsy-value",
    "A value such as 0 is treated as missing",
    '0 and "" are valid values, but `if` treats them as false.',
)
one_direction = partial(
    Mistake,
    "csp-one-direction",
    "A constraint is seen from one end only",
    "A constraint binds both of its variables, whichever is listed or assigned first.",
)
skipping = partial(
    Mistake,
    "fc-remove-while-iterating",
    "It skips a value after each deletion",
    "What happens to a `for` loop when its own list gets shorter?",
)
forgetful = partial(
    Mistake,
    "fc-forgets-deletions",
    "It starts again from the full domains",
    EXPLANATIONS["fc-forgets-deletions"],
)
at_end = partial(
    Mistake,
    "csp-check-at-end",
    "It goes on after a conflict",
    "Once two values conflict, no choice for the other variables can help. When does your search notice?",
)
no_unassign = partial(
    Mistake, "csp-no-unassign", "Failed values stay assigned", EXPLANATIONS["csp-no-unassign"]
)
shallow = partial(
    Mistake,
    "fc-shallow-copy",
    "It deletes from lists that are shared",
    "A copy of a dict holds the same lists as the original. Deleting from one of them also changes the caller's domains.",
)
gives_up = partial(
    Mistake,
    "csp-gives-up",
    "It gives up on a long search",
    "Return None only when every choice has failed. Look for a limit that you put on the number of steps.",
)
EVERY_VARIABLE = Mistake(
    "csp-every-variable",
    "It tries the variables in every order",
    "If no value works for one variable, can it help to assign another one first?",
)
NOT_NONE = Mistake(
    "failure-not-none",
    "Failure is not None",
    "Return None when there is no solution. False is not None, and any dict, even an empty one, counts as a solution.",
)

IS_CONSISTENT = [
    not_equal([faulty.unequal]),
    swapped([faulty.swapped]),
    falsy([faulty.truthy_only]),
    one_direction(faulty.ONE_DIRECTION_ONLY),
    Mistake(
        "first-neighbour-only",
        "It lets one neighbour decide",
        "One conflict is enough to return False. To return True, the value must agree with every assigned neighbour.",
        faulty.ONE_NEIGHBOUR_ONLY,
    ),
]

BACKTRACKING = [
    EVERY_VARIABLE,
    NOT_NONE,
    not_equal([partial(faulty.backtrack, check=faulty.unequal)]),
    swapped([partial(faulty.backtrack, check=faulty.swapped)]),
    falsy([partial(faulty.backtrack, check=faulty.truthy_only)]),
    at_end([faulty.check_at_end]),
    gives_up([partial(faulty.impatient, steps=10_000)]),
    no_unassign([partial(faulty.backtrack, undo=False)]),
    Mistake(
        "csp-first-value-only",
        "It never tries a second value",
        "A value that is consistent now may lead to a dead end later. Then the search must try the next value.",
        [partial(faulty.backtrack, retry=False)],
    ),
]

FORWARD_CHECK = [
    not_equal([faulty.step_with(faulty.unequal)]),
    swapped([faulty.step_with(faulty.swapped)]),
    falsy(),
    one_direction([faulty.step_with(check) for check in faulty.ONE_DIRECTION_ONLY]),
    shallow([faulty.sharing_step]),
    skipping([faulty.skipping_step]),
    forgetful([faulty.forgetful_step]),
    Mistake(
        "fc-propagates",
        "It goes beyond one step",
        EXPLANATIONS["fc-propagates"],
        [faulty.propagating_step],
    ),
    Mistake(
        "fc-step-gives-up",
        "It gives up on an empty domain",
        "Return the domains even if one is empty. It is the search that decides to back up.",
    ),
    Mistake(
        "fc-keeps-variable",
        "The assigned variable is still in the dict",
        "The new dict holds only the variables that are not yet assigned.",
    ),
]

FEWEST = [
    Mistake(
        "mrv-most-values",
        "It picks the variable with the most values",
        "Pick the variable with the fewest values, because it is the most likely to fail.",
        [lambda domains: max(domains, key=lambda x: len(domains[x]))],
    ),
    Mistake(
        "mrv-compares-lists",
        "It compares the lists themselves",
        "[1, 2, 3] is less than [4], but it is not shorter.",
        [lambda domains: min(domains, key=domains.get)],
    ),
    Mistake(
        "mrv-skips-small",
        "It skips the shortest lists",
        "A variable with one value, or none, is still unassigned. It should be picked first.",
        [
            lambda domains, least=least: min(
                domains, key=lambda x: (len(domains[x]) < least, len(domains[x]))
            )
            for least in (1, 2)
        ],
    ),
]

FORWARD_SEARCH = [
    EVERY_VARIABLE,
    NOT_NONE,
    at_end(),
    gives_up(),
    falsy(),
    not_equal([partial(faulty.look_ahead, step=faulty.step_with(faulty.unequal))]),
    swapped([partial(faulty.look_ahead, step=faulty.step_with(faulty.swapped))]),
    shallow([partial(faulty.look_ahead, step=faulty.sharing_step, copy=False)]),
    no_unassign(
        [*_undoing(unassign=False), partial(faulty.undo_log, unassign=False, recheck=False)]
    ),
    skipping(variants(faulty.look_ahead, step=faulty.skipping_step, recheck=[False, True])),
    forgetful(
        [
            *_copying(step=faulty.forgetful_step),
            partial(faulty.look_ahead, step=faulty.forgetful_step, recheck=True),
        ]
    ),
    Mistake(
        "fc-no-restore",
        "Deleted values do not come back",
        "When an assignment is undone, so are its deletions, even those that emptied a domain. If you copy the domains, is each list copied, or only the dict?",
        [*_copying(step=faulty.sharing_step), *_undoing(undo_wipeouts=False)],
    ),
    Mistake(
        "fc-abandons-variable",
        "After an empty domain, the next value is not tried",
        "One value has left a neighbour with nothing. Is the next value tried, and with the domains as they were before?",
        _copying(retry=False),
    ),
    Mistake(
        "fc-in-name-only",
        "It does not look ahead",
        EXPLANATIONS["fc-in-name-only"],
        [faulty.backtrack],
    ),
    Mistake(
        "fc-no-wipeout-test",
        "It carries on past an empty domain",
        EXPLANATIONS["fc-no-wipeout-test"],
        [partial(faulty.look_ahead, wipeouts=False)],
    ),
]

IN_ANY_MODEL = [
    one_direction(),
    Mistake(
        "model-own-neighbour",
        "A variable is its own neighbour",
        "A constraint joins two different variables. Leave each variable out of its own list of neighbours.",
    ),
    Mistake(
        "model-island-unlisted",
        "A variable has no list of neighbours",
        "A solver looks up every variable's neighbours, even when there are none.",
    ),
]

SUDOKU = [
    *IN_ANY_MODEL,
    Mistake(
        "sudoku-ignores-box",
        "A box may hold a number twice",
        "Rows and columns are two of the three rules. Which cells share a box?",
        [faulty.rewired(Sudoku, lambda x, y, grid: x[0] == y[0] or x[1] == y[1])],
    ),
    Mistake(
        "sudoku-ignores-clues",
        "The clues can be overwritten",
        "How many values may a cell with a clue take?",
        [faulty.widened(Sudoku, lambda grid: range(1, len(grid) + 1))],
    ),
]

SHIFTS = [
    *IN_ANY_MODEL,
    Mistake(
        "shifts-same-night",
        "One person can fill two places in a night",
        "A crew of two is two different people.",
        [faulty.rewired(ShiftSchedule, lambda x, y, *_: abs(x[0] - y[0]) == 1)],
    ),
    Mistake(
        "shifts-same-place-only",
        "One person can work two nights running in different places",
        "A person who worked last night cannot work tonight, whichever place they filled.",
        [
            faulty.rewired(
                ShiftSchedule,
                lambda x, y, *_: x[0] == y[0] or (abs(x[0] - y[0]) == 1 and x[1] == y[1]),
            )
        ],
    ),
    Mistake(
        "shifts-wrap-round",
        "The last night is joined to the first",
        "The schedule ends on its last night. The first night does not follow it.",
        [
            faulty.rewired(
                ShiftSchedule, lambda x, y, nights, _: abs(x[0] - y[0]) in (0, 1, len(nights) - 1)
            )
        ],
    ),
]
