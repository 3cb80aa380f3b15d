"""Cases and keys for the three models."""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from math import isqrt
from random import Random
from typing import Any

from reference.csp import CSP, forward_checking_search

from ..public.harness import Case
from .networks import ODD

COLOURS = ["red", "green", "blue", "gold"]
PEOPLE = ["Ada", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus"]
TRIALS = 3

Arguments = tuple[Any, ...]


def a_map(rng: Random, *, plain: bool = False, odd: bool = False) -> Arguments:
    """Return a random map. In a plain one, every region has a border."""
    regions = rng.sample(ODD if odd else list("ABCDEFG"), rng.randint(2, 6))
    pairs = [pair for pair in combinations(regions, 2) if rng.random() < 0.4]
    if plain:
        pairs = list(dict.fromkeys([*pairwise(regions), *pairs]))
    borders = [pair[:: rng.choice([1, -1])] for pair in pairs]
    borders += [pair[::-1] for pair in borders if not plain and rng.random() < 0.2]
    return regions, borders, rng.sample(ODD if odd else COLOURS, rng.randint(2, 4))


def a_grid(rng: Random, size: int, *, clues: float = 0, misprint: bool = False) -> Arguments:
    """Return some cells of a finished grid, in which each row is the first one shifted."""
    box, numbers = isqrt(size), rng.sample(range(1, size + 1), size)
    share = clues or rng.random()
    grid = [
        [
            numbers[(row * box + row // box + at) % size] * (rng.random() < share)
            for at in range(size)
        ]
        for row in range(size)
    ]
    if misprint:
        grid[rng.randrange(size)][rng.randrange(size)] = rng.choice(numbers)
    return (grid,)


def a_rota(rng: Random, *, plain: bool = False, odd: bool = False) -> Arguments:
    """Return a random schedule. A plain one has a crew of one."""
    crew = 1 if plain else rng.choice([1, 2, 2, 3])
    staff = (ODD if odd else PEOPLE)[: 2 * crew + 1]
    nights = rng.randint(2, 6) if plain else rng.randint(1, 6 - crew)
    return [rng.sample(staff, rng.randint(crew + 1, len(staff))) for _ in range(nights)], crew


def prepare(model: Callable[..., CSP], arguments: Arguments) -> Case:
    """Add a few different solutions, if there are any, which the student's model must accept."""
    csp, rng, trials = model(*arguments), Random(0), []
    values = list(dict.fromkeys(a for domain in csp.domains.values() for a in domain))
    for _ in range(TRIALS):
        for domain in csp.domains.values():
            rng.shuffle(domain)
        if (solution := forward_checking_search(csp)) is None:
            break
        if solution not in trials:
            trials.append(solution)
    return {"arguments": arguments, "values": values, "trials": trials}


def key(model: Callable[..., CSP], case: Case) -> dict[str, Any]:
    csp = model(*case["arguments"])
    domains = csp.domains
    places = {x: place for place, x in enumerate(domains)}
    # Two rivals that can swap values in a solution: no sound pruning can spare them a constraint.
    telling = any(
        one[x] == other[y]
        for one, other in combinations(case["trials"], 2)
        for x in domains
        for y in csp.neighbors[x]
    )
    rivals = [[places[y] for y in csp.neighbors[x] if places[y] > places[x]] for x in domains]
    return {"domains": domains, "rivals": rivals, "telling": telling}


def size(case: Case) -> int:
    """Return a case's size for shrinking, in which a clue counts for more than a blank."""
    shown = repr(case["arguments"])
    return len(shown) + sum(map(shown.count, "123456789"))


def _without(items: list[Any], place: int) -> list[Any]:
    return items[:place] + items[place + 1 :]


def smaller_maps(case: Case) -> Iterator[Arguments]:
    regions, borders, colours = case["arguments"]
    for place, gone in enumerate(regions):
        yield _without(regions, place), [pair for pair in borders if gone not in pair], colours
    for place in range(len(borders)):
        yield regions, _without(borders, place), colours


def smaller_grids(case: Case) -> Iterator[Arguments]:
    """Yield the grid with one row emptied. A 9 by 9 grid is too slow to shrink, so it is left."""
    (grid,) = case["arguments"]
    for place in range(len(grid)) if len(grid) < 9 else ():
        yield ([[0] * len(row) if at == place else row for at, row in enumerate(grid)],)


def smaller_rotas(case: Case) -> Iterator[Arguments]:
    available, crew = case["arguments"]
    for night in range(len(available)):
        yield _without(available, night), crew
    if crew > 1:
        yield available, crew - 1
    for gone in case["values"]:
        yield [[person for person in people if person != gone] for people in available], crew
