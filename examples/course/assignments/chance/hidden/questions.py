from fractions import Fraction

from hypothesis import strategies as st

from autograder.authoring import Cases, Question

from ..public.drawing import draw
from ..public.harness import play
from .mistakes import MISTAKES


def trees(*players):
    def nodes(subtrees):
        branches = st.lists(st.tuples(st.integers(1, 4), subtrees), min_size=1, max_size=3)
        return st.tuples(st.sampled_from(players), branches)

    return nodes(st.recursive(st.integers(-20, 20), nodes, max_leaves=10))


def exact_value(tree):
    if not isinstance(tree, tuple):
        return Fraction(tree)
    player, branches = tree
    if player == "CHANCE":
        tickets = [exact_value(subtree) for weight, subtree in branches for _ in range(weight)]
        return sum(tickets) / len(tickets)
    return sorted(exact_value(subtree) for _, subtree in branches)[-1 if player == "MAX" else 0]


def key(tree):
    """The value and every best action, in exact arithmetic."""
    value, actions = exact_value(tree), [None]
    if isinstance(tree, tuple) and tree[0] != "CHANCE":
        actions = [at for at, (_, subtree) in enumerate(tree[1]) if exact_value(subtree) == value]
    return {"value": float(value), "actions": actions}


def choice(player, *subtrees):
    return player, [(1, subtree) for subtree in subtrees]


GAMBLE = ("CHANCE", [(1, 8), (3, 0)])
NO_DICE = [7, choice("MAX", choice("MIN", 1, 9), choice("MIN", 3, 2)), choice("MIN", 5, -1, -1)]
DICE = [GAMBLE, choice("MAX", GAMBLE, 3), choice("MIN", 1, ("CHANCE", [(1, GAMBLE), (2, -1)]))]

QUESTIONS = [
    Question(
        "expectimax",
        [
            Cases("no dice", trees("MAX", "MIN"), public=10, hidden=40, examples=NO_DICE),
            Cases("dice", trees("CHANCE", "MAX", "MIN"), public=15, hidden=80, examples=DICE),
        ],
        harness=play,
        key=key,
        draw=draw,
        mistakes=MISTAKES,
    )
]
