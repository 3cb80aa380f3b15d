from functools import partial

from autograder.authoring import Mistake


def faulty_ac3(domains, constraints, both_ways=True, passes=20, order=list, notices_empty=True):
    arcs = {}
    for (x, y), allowed in constraints.items():
        arcs[x, y] = allowed
        if both_ways:
            arcs[y, x] = {(b, a) for a, b in allowed}
    left = dict(domains)
    for x, y in list(order(arcs)) * passes:
        left[x] = {a for a in left[x] if any((a, b) in arcs[x, y] for b in left[y])}
    return None if notices_empty and not all(left.values()) else left


MISTAKES = [
    Mistake(
        "one-direction",
        "Only one end of a constraint is pruned",
        "A constraint is listed once, but it makes two arcs.",
        [partial(faulty_ac3, both_ways=False)],
    ),
    Mistake(
        "no-requeue",
        "A removal is not passed on",
        "When a variable loses a value, which arcs that you have already checked may be broken?",
        [partial(faulty_ac3, passes=1, order=order) for order in (list, reversed, sorted)],
    ),
    Mistake(
        "empty-domain",
        "An empty domain goes unnoticed",
        "Read again what to return when a variable has no value left.",
        [partial(faulty_ac3, notices_empty=False)],
    ),
]
