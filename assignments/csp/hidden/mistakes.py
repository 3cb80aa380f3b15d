"""The known mistakes. One with few faulty variants, or none, is named directly by a test."""

from functools import partial

from autograder.authoring import Mistake, variants
from problem_bank.mistakes import in_code
from problem_bank.mistakes.csp import (
    assumes_unequal,
    forgets_neighbours_deletions,
    propagates,
    pruning_by,
    swaps_values,
)
from reference.csp import ShiftSchedule, Sudoku

from . import faulty

# Each takes the variables as they are listed, and also with the fewest remaining values first.
_copying = partial(variants, faulty.look_ahead, fewest=[False, True])
_undoing = partial(variants, faulty.undo_log, fewest=[False, True])

not_equal = partial(Mistake, *in_code("csp-assumes-not-equal"))
swapped = partial(Mistake, *in_code("csp-constraint-reversed"))
falsy = partial(
    Mistake,
    "falsy-value",
    "It fails when a variable or a value is something like 0",
    '0, "" and () are valid variables and values, but `if` treats them as false.',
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
forgetful = partial(Mistake, *in_code("fc-forgets-deletions"))
no_unassign = partial(Mistake, *in_code("csp-no-unassign"))
cannot_back_up = partial(
    Mistake,
    "csp-cannot-back-up",
    "It misses solutions that need a choice to be undone",
    "After a value fails, is the next one tried? Is everything then as it was before, including any values that were deleted? A copy of a dict shares its lists with the original.",
)
shallow = partial(
    Mistake,
    "fc-shallow-copy",
    "It deletes values from lists that it was given",
    "The caller still needs those lists. Remember that a copy of a dict holds the same lists as the original.",
)
gives_up = partial(
    Mistake,
    "csp-gives-up",
    "It finds no solution when the search is long",
    "Return None only when every choice has failed, however many steps that takes.",
)
NOT_NONE = Mistake(
    "failure-not-none",
    "Failure is not None",
    "Return None when there is no solution. False is not None, and any dict, even an empty one, counts as a solution.",
)

IS_CONSISTENT = [
    not_equal([assumes_unequal]),
    swapped([swaps_values]),
    falsy([faulty.truthy_only]),
    one_direction(faulty.ONE_DIRECTION_ONLY),
    Mistake(
        "first-neighbour-only",
        "One neighbour alone decides the answer",
        "One conflict is enough to return False. To return True, the value must agree with every assigned neighbour.",
        faulty.ONE_NEIGHBOUR_ONLY,
    ),
]

BACKTRACKING = [
    NOT_NONE,
    not_equal([partial(faulty.backtrack, check=assumes_unequal)]),
    swapped([partial(faulty.backtrack, check=swaps_values)]),
    falsy([partial(faulty.backtrack, check=faulty.truthy_only)]),
    gives_up([partial(faulty.impatient, steps=10_000)]),
    no_unassign([partial(faulty.backtrack, undo=False)]),
    cannot_back_up([partial(faulty.backtrack, retry=False)]),
]

FORWARD_CHECK = [
    not_equal([pruning_by(assumes_unequal)]),
    swapped([pruning_by(swaps_values)]),
    falsy(),
    one_direction([pruning_by(check) for check in faulty.ONE_DIRECTION_ONLY]),
    shallow([faulty.sharing_step]),
    skipping([faulty.skipping_step]),
    forgetful([forgets_neighbours_deletions]),
    Mistake(*in_code("fc-propagates"), [propagates]),
    Mistake(
        "fc-step-gives-up",
        "It returns no domains when one becomes empty",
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
        "It picks the list that comes first in order, not the shortest",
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
    NOT_NONE,
    gives_up(),
    falsy(),
    not_equal([partial(faulty.look_ahead, step=pruning_by(assumes_unequal))]),
    swapped([partial(faulty.look_ahead, step=pruning_by(swaps_values))]),
    shallow(),
    no_unassign(
        [*_undoing(unassign=False), partial(faulty.undo_log, unassign=False, recheck=False)]
    ),
    skipping([partial(faulty.look_ahead, step=faulty.skipping_step)]),
    forgetful(
        [
            *_copying(step=forgets_neighbours_deletions),
            partial(faulty.look_ahead, step=forgets_neighbours_deletions, recheck=True),
        ]
    ),
    cannot_back_up(
        [
            *_copying(step=faulty.sharing_step),
            *_undoing(undo_wipeouts=False),
            *_copying(retry=False),
        ]
    ),
    Mistake(
        *in_code("fc-no-wipeout-test"),
        [
            partial(faulty.look_ahead, wipeouts=False),
            partial(faulty.look_ahead, step=faulty.skipping_step, recheck=True),
            faulty.backtrack,
        ],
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
        "One person can work two consecutive nights in different places",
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
