"""Edge cases, and a smallest game that exposes each known mistake. All are public."""

from autograder.authoring import Named
from reference.games import MAX, MIN, Nim

from .tables import table, with_transpositions

PLAIN = [
    table([1]),
    table([1, 2]),
    table([2, 1]),
    table([[1], [2]]),  # bounds shared with a child
    table([[1, 9]]),  # SSS* without its clamp
    table([[1, 9], [2, 3]]),  # the players confused; alpha-beta for SSS*
    table([[5, 1], [3, 4]]),  # MIN's first reply only
    table([3, [2, 9]]),  # no pruning, or a fresh window for each move
    table([[3, [4, 9]]]),  # no cut at a MAX node
    table([[[5, 3], 1]]),
    table([[3, [[5], 9]]]),  # of equal merits, the shallower first
    table([[[5, 3], 4], [[6, 7], 1]]),
    Named("the textbook's tree", table([[3, 12, 8], [2, 4, 6], [14, 5, 2]])),
]
TIES = [
    table([1, 1]),
    table([3, [3, 1]]),  # a bound taken for a tie
    table([3, [3, 9]]),
    table([[3, [3, 9]]]),  # no cut on equality at a MAX node
    table([[[3, [3, 9]]]]),  # nor at a MIN node
    table([[3, 3], [3, 3]]),
]
# One cut on equality for each player, and neither by a bound of the root's.
EQUAL = [table([[3, [3, 9]], [[5, [5, 8]]]])]
DEEP = [
    table([5, [[[3, 9]]]]),  # alpha from three plies up
    table([[5, [[[7, 1]]]]]),  # beta likewise
    table([5, [[[3, 9], 7], 8]]),
    table([4, [[2, [3, 5]]]]),  # alpha lowered by a worse move
    table([[4, [[9, [5, 3]]]]]),  # beta raised likewise
    table([[[[17, 12], 18], 1]]),  # SSS* that drops only a solved node's children
]
MIN_STARTS = [
    table([1, 2], MIN),
    table([2, 1], MIN),
    table([[1, 9], [2, 3]], MIN),
    table([3, [4, 1]], MIN),
    table([3, [3, 9]], MIN),
    table([3, [3, 9], 8], MIN),  # a bound taken for a tie; the 8 shows that MIN did the choosing
]
OVER = [table(3), table(3, MIN)]
OVER_WITH_MOVES = [table(7, style="objects"), table(4, style="falsy")]
ALL_OVER = OVER + OVER_WITH_MOVES
NO_DEPTH = [table((5, [1, 2]), depth=0), table((5, [1, 2]), MAX, depth=0, style="numbers")]
NUMBERS = [
    table(shape, first, extreme=True)
    for first in (MAX, MIN)
    for shape in (
        [-1, -1],
        [1, 1],
        [1, 2],
        [-1, -2],
        [-3, -2],
        [0, -1],
        [[0, 1], [-1, 0]],
        [0.25, 0.5],
        [5 + 1e-12, 5 + 2e-12],
        [-(2**70), -(2**71)],
        [[2**70], [2**71]],
        [[1e300]],
        [[-1e300]],
        [[[1e300]]],
        [[[-1e300]]],
        [-1e300, -2e300],
        [[1e300], [2e300]],
    )
]
ODD = [
    table(shape, style=style)
    for style in ("objects", "numbers", "falsy")
    for shape in ([1, 1], [2, 1], [[2, 2], [1, 3]])
]
GAMES = [
    # F is cut short under B, and then its true value is needed under C.
    {
        "kids": [[1, 2], [3, 4], [4], [], [5, 6], [], []],
        "values": [9, 3, 9, 3, 9, 4, 9],
        "first": MAX,
    },
    # Under C, H is only found to be no better than E. Its true value is needed under D.
    {
        "kids": [[1], [2, 3], [4, 5], [6], [], [7], [7], [8], [9, 10], [], []],
        "values": [2, 2, 5, 2, 5, 2, 2, 2, 2, 4, 2],
        "first": MAX,
    },
    # SSS* meets one state on two lines of play. Solving it on one must not end the other.
    {
        "kids": [[1, 2], [3], [4], [6], [5], [8], [8, 7], [], [9], []],
        "values": [2, 1, 2, 1, 2, 2, 1, 1, 2, 2],
        "first": MAX,
    },
    Named("Nim with heaps of 1, 1 and 2", with_transpositions(Nim((1, 1, 2)))),
    Named("Nim with heaps of 1, 1 and 3", with_transpositions(Nim((1, 1, 3)))),
    Named("Nim with heaps of 1, 2 and 3", with_transpositions(Nim((1, 2, 3)))),
]
LIMIT = [
    table((4, [(1, [(5, None)]), (2, [(3, None)])]), depth=1),
    table([(1, [(5, [(6, None)])]), (2, [(3, [(7, None)])])], depth=2),
]
# One state is a ply down by one move, and three by another. In the last two games, B's 5 gives
# it the same bounds both times.
TWO_DEPTHS = [
    {"kids": kids, "values": values, "first": MAX, "depth": 4, "meets_at_other_depths": True}
    for kids, values in (
        ([[3, 1], [2], [3], [4], [5], [6], None], [1, 1, 1, 4, 9, 5, 2]),
        ([[1, 4, 2], None, [3], [4], [5], [6], [7], None], [3, 5, 3, 3, 7, 9, 8, 2]),
        ([[1, 2, 4], None, [3], [4], [5], [6], [7], None], [3, 5, 3, 3, 7, 2, 8, 9]),
    )
]
ENDS = [
    table(shape, depth=2)
    for shape in ([1, (2, None)], [3, (2, None)], [[3]], [2.25, 2.5], [[2.5, 2.25]])
]

NO_TIME = [
    table(3, depth=1),
    table(3, depth=1, style="objects"),
    table([(1, None), (2, None)], depth=0),
    table([(3, None), (2, None), (1, None)], MIN, depth=0),
]
HURRIED = [
    # A bound taken for a tie, by each player.
    table([(3, [(3, None)]), (2, [(3, None), (1, None)])], depth=2),
    table([(3, [(3, None)]), (4, [(3, None), (9, None)])], MIN, depth=2),
    table([(1, [(5, None)]), (2, [(3, None)])], depth=1),
    table([(2, [(3, None)]), (1, [(5, None)])], depth=1),
    table([(2, [(3, [(8, None)])]), (1, [(5, [(4, None)])])], depth=2),
    # A game that ends just at the limit.
    table([1, (5, None), (4, None), (3, None), (2, None)], depth=1),
    table([(5, [1, (6, None)]), (4, None), (3, None)], depth=2),
]
# The best move is neither the first nor the last, and is the same at every depth.
TIMED_NUMBERS = [
    table([(value, None) for value in values], depth=3, overruns_at=4, steady=True)
    for values in (
        [-3, -1, -2],
        [0.25, 0.375, 0.125],
        [2**70, 2**72, 2**71],
        [-3e300, -1e300, -2e300],
        [1e300, 3e300, 2e300],
    )
]

PLAYOUTS = [
    table(shape, first, plays=2, seed=0) for shape in ([2], [[2]], [2, 3]) for first in (MAX, MIN)
]
FORMULAS = [(1, 1, 1, 1), (1, 1, 2, 1), (1, 1, 2, 2), (1, 2, 2, 1), (1, 2, 3, 2)]
ONE_GOOD_MOVE = [table([(u, None), (-u, None)], c=0.2) for u in (1, -1)]
SELECTIONS = [
    table(0, grown={0: (0, 0)}, c=1),
    table([0], grown={0: (0, 0)}, c=1),
    # The highest score is 0.
    table([(0, None)], grown={0: (1, 1), 1: (0, 1)}, c=1),
    table([(0, None), (0, None)], grown={0: (3, 3), 1: (0, 1), 2: (0, 2)}, c=0),
    # Between them, these turn on every part of the formula.
    *[
        table([(0, None)] * 2, grown={0: (n + 1 - wins, n + 1), 1: (0, 1), 2: (wins, n)}, c=c)
        for wins, n, c in ((2, 5, 0.5), (1, 2, 2), (4, 8, 0.5), (1, 3, 1))
    ],
    # With the root's visits for N, E would beat D.
    *[
        table(
            [[0, 0], (0, None)],
            grown={0: (n - 104, n), 1: (4, 10), 2: (100, n - 10), 3: (6, 8), 4: (0, 1)},
            c=0.5,
        )
        for n in (1000, 1500, 2000)
    ],
]
TRAPS = [
    # The first move wins against most replies, and loses to one.
    table([[1, 1, -1], 0], c=1),
    table([0, [1, -1, 1]], c=1),
    table([[-1, -1, 1], 0], MIN, c=1),
    table([[1, 1, 1, -1], [0, 0]], c=0.7),
    # The first move loses to most follow-ups, and wins by one.
    table([[[-1, -1, 1]], 0], c=1),
    table([0, [[1, -1, 1]]], MIN, c=1),
    # The size of a win counts for nothing.
    table([[90, 90, -0.25], 0], c=1),
    table([0, [-90, 0.25, -90]], MIN, c=1),
    table([-1, 1], c=1),
    table([1, -1], MIN, c=1),
    table([0, 5, -5], c=2),
    # So much exploration that the highest UCB1 score is often a bad move's.
    *[table([-1, 0, 1, -1, 0][:width], c=c) for width in (4, 5) for c in (1.5, 2, 2.5, 3, 4)],
]
# The root has far more visits than each of MIN's nodes, whose replies fix the result.
FORCED_REPLIES = [
    table([[(result, None) for result in (1, 0, -1)]] * 5, c=c, other_c=9, iterations=iterations)
    for c, iterations in ((1, 70), (1.5, 80), (2, 60))
]
NO_ROUNDS = [
    table(1, c=1, iterations=5),
    table(-1, MIN, c=1, iterations=1, style="objects"),
    # With a single round, a search that first plays out the root has tried no move.
    table([[1, -1], 0, -1], c=1, iterations=2),
    table([1, [1], -1, 0], c=1, iterations=3),
]
