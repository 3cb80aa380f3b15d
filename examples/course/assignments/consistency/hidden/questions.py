from itertools import combinations, pairwise, permutations, product

from hypothesis import strategies as st

from autograder.authoring import Cases, Named, Question

from .mistakes import MISTAKES

VALUES = range(3)
PAIRS = list(product(VALUES, VALUES))


def by_definition(case):
    """Strikes out one unsupported value at a time. It shares no logic with the solution."""
    domains, constraints = case
    alive = {(x, a) for x in domains for a in domains[x]}
    while unsupported := [
        (x, a)
        for scope, allowed in constraints.items()
        for x, a in alive
        if x in scope
        and not any((x, a) in both and both <= alive for both in _placed(scope, allowed))
    ]:
        alive.remove(unsupported[0])
    left = {x: {a for a in domains[x] if (x, a) in alive} for x in domains}
    return left if all(left.values()) else None


def _placed(scope, allowed):
    return [set(zip(scope, pair, strict=True)) for pair in allowed]


@st.composite
def networks(draw, names, solvable):
    """A solvable network is built around a solution, so that few draws are wasted."""
    solution = {x: draw(st.sampled_from(VALUES)) for x in names}
    domains = {x: {solution[x], *draw(st.sets(st.sampled_from(VALUES)))} for x in names}
    scopes = st.sampled_from([*combinations(names, 2), *combinations(names[::-1], 2)])
    constraints = {}
    for x, y in draw(st.lists(scopes, min_size=1, unique_by=frozenset)):
        allowed = draw(st.sets(st.sampled_from(PAIRS)))
        constraints[x, y] = allowed | {(solution[x], solution[y])} if solvable else allowed
    return domains, constraints


def rising(names, values, order):
    """Each variable is below the next. The constraints are listed in the given order."""
    links, below = list(pairwise(names)), set(combinations(range(values), 2))
    return {x: set(range(values)) for x in names}, {links[at]: below for at in order}


# One pass over the arcs may be enough by luck, but not in every order.
CHAINS = [rising("wxyz", 4, order) for order in permutations(range(3))]
EQUAL = {(0, 0), (1, 1)}
CHAINS += [
    ({x: {0} if x == fixed else {0, 1} for x in "wxyz"}, dict.fromkeys(links, EQUAL))
    for fixed in "wz"
    for links in permutations(pairwise("wxyz"))
]
DIFFERENT = set(permutations(range(2)))
TRIANGLE = Named(
    "arc consistent, but with no solution",
    ({x: {0, 1} for x in "xyz"}, dict.fromkeys(combinations("xyz", 2), DIFFERENT)),
)
HOPELESS = networks("xyz", solvable=False).filter(lambda case: not by_definition(case))

QUESTIONS = [
    Question(
        "ac3",
        [
            Cases("one constraint", networks("xy", True), 10, 40, [rising("xy", 2, [0])]),
            Cases("networks", networks("wxyz", True), 15, 80, [*CHAINS, TRIANGLE]),
            Cases("hopeless", HOPELESS, 5, 30, [rising("xy", 1, [0]), rising("xyz", 2, [0, 1])]),
        ],
        key=by_definition,
        mistakes=MISTAKES,
    )
]
