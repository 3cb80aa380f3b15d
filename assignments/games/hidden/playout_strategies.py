"""Random cases for the Monte Carlo questions."""

import math
from collections.abc import Sequence
from random import Random

from reference.games import MAX, MIN, Nim

from ..public.harness_game import Table
from .strategies import ODD_STYLES, grow, tic_tac_toe, tree
from .tables import table, written_out

WINS, DRAWS, SIZED_WINS = (1, -1), (1, -1, 0, 0), (7, -30, 0.25, -0.5)


def _styled(rng: Random, case: Table, odd: bool) -> Table:
    return case | {"style": rng.choice(ODD_STYLES)} if odd else case


def playouts(rng: Random, odd: bool = False) -> Table:
    case = tree(rng, (1, 2, 3), first=rng.choice([MAX, MIN]), plays=2, seed=rng.getrandbits(32))
    return _styled(rng, case, odd)


def many_playouts(rng: Random) -> Table:
    """Return an unbalanced tree, so that a uniform leaf differs from uniform moves."""
    return table(rng.sample([1, [2, 3, 4, 5]], 2), plays=240, seed=rng.getrandbits(32))


def scripted(
    rng: Random, results: Sequence[float], players: Sequence[str] = (MAX,), odd: bool = False
) -> Table:
    count = rng.randint(1, 5)
    moves = [rng.choice(results) if rng.random() < 0.15 else (0, None) for _ in range(4)]
    case = table(moves[: rng.randint(1, 4)], rng.choice(players), count=count)
    case["scripts"] = {
        child: rng.choices(results if case["kids"][child] is None else [utility], k=count)
        for child, utility in enumerate(case["values"])
        if child
    }
    return _styled(rng, case, odd)


def formula(rng: Random, constants: Sequence[float], visited: bool = True) -> tuple[float, ...]:
    visits = rng.randint(1, rng.choice([3, 20, 5000])) if visited else 0
    wins = rng.choice([rng.randint(0, visits), rng.randint(0, 2 * visits) / 2])
    return wins, visits, visits + rng.randint(0, rng.choice([2, 50, 10**6])), rng.choice(constants)


def even_children(rng: Random, odd: bool = False) -> Table:
    """Make a tree whose root's children have equal visits, so that only their wins matter."""
    visits, width = rng.randint(2, 9), rng.randint(2, 4)
    counts = [(rng.randint(0, 2 * visits) / 2, visits) for _ in range(width)]
    root = (sum(visits - wins for wins, _ in counts), visits * width)
    grown = dict(enumerate([root, *counts]))
    return _styled(rng, table([(0, None)] * width, grown=grown, c=rng.choice([1, 1.5])), odd)


def part_grown(rng: Random, depths: Sequence[int] = (1, 2, 2, 3)) -> Table:
    """Return a search tree whose counts add up, and in which some actions are untried."""
    shape = grow(rng, rng.choice(depths), lambda: rng.choice([0, (0, None)]), (2, 2, 3), 0.3)
    case = table(shape, rng.choice([MAX, MIN]), c=rng.choice([0, 0.5, 1, math.sqrt(2), 3]))
    present = [0]
    for node in present:
        below = case["kids"][node] or []
        present += below if rng.random() < 0.8 else below[: rng.randint(0, len(below))]
    grown: dict[int, tuple[float, int]] = {}
    for node in reversed(present):
        counts = [grown[child] for child in case["kids"][node] or () if child in grown]
        own = int(node > 0) if counts else rng.randint(1, 9)
        wins = rng.randint(0, 2 * own) / 2 + sum(visits - wins for wins, visits in counts)
        grown[node] = (wins, own + sum(visits for _, visits in counts))
    return case | {"grown": dict(sorted(grown.items()))}


def to_expand(rng: Random, fresh: bool = False, odd: bool = False) -> Table:
    """Return a node with an untried action. With `fresh`, it is a root with no child yet."""
    width = rng.randint(1, 5)
    moves = [rng.choice([0, (0, None)]) for _ in range(width)]
    at = 0 if fresh else rng.randint(0, 1)
    case = table([moves, 0] if at else moves, rng.choice([MAX, MIN]), at=at)
    tried = [] if fresh else rng.sample(case["kids"][at], rng.randrange(width))
    grown = {node: (rng.randint(0, 2) / 2, 1 + len(tried)) for node in range(at + 1)}
    grown |= {child: (rng.randint(0, 2) / 2, 1) for child in sorted(tried)}
    return _styled(rng, case | {"grown": grown}, odd)


def to_back_up(rng: Random, results: Sequence[float]) -> Table:
    case = part_grown(rng)
    del case["c"]
    if len(case["grown"]) == 1:
        return to_back_up(rng, results)
    return case | {"at": rng.choice(list(case["grown"])[1:][-4:]), "utility": rng.choice(results)}


def one_good_move(rng: Random, odd: bool = False) -> Table:
    """Return a game with so small a `c` that even a final choice by UCB1 is right."""
    moves = [(1, None), *[(rng.choice([-1, -1, 0]), None) for _ in range(rng.randint(1, 4))]]
    return _styled(rng, table(rng.sample(moves, len(moves)), c=0.2), odd)


def forced_results(rng: Random) -> Table:
    """Return a game in which each move fixes the result, so UCB1 fixes its playouts."""
    results = rng.sample([1, 0, -1, rng.choice([0, -1])], rng.randint(3, 4))
    moves = [(result, None) for result in results]
    c, other_c = rng.choice([(0.5, 9), (1, 9), (2, 0.2), (3, 0.2)])
    return table(moves, c=c, other_c=other_c, iterations=rng.randint(30, 50))


def clear_cut(rng: Random) -> Table:
    """Return a small game of wins, draws and losses. It is used if its best move is certain."""
    results = rng.choice([(1, -1), (1, 0, -1), (5, 0, -5), (0.25, -0.25, 9)])
    shape = grow(rng, rng.randint(1, 3), lambda: rng.choice(results), (2, 2, 3), 0.4)
    return table(shape, rng.choice([MAX, MIN]), c=rng.choice([0.7, 1]), seed=rng.getrandbits(32))


def endgame(rng: Random) -> Table:
    nim = Nim(rng.choice([(1, 2), (2, 1), (3,), (1, 3)]), rng.choice([MAX, MIN]))
    game = rng.choice([nim, tic_tac_toe(rng, 2), tic_tac_toe(rng, 3), tic_tac_toe(rng, 3)])
    shape = written_out(game, game.initial)
    return table(shape, game.to_move(game.initial), c=1, seed=rng.getrandbits(32))
