"""Small cases, each chosen for the mistake that it exposes, and a few well-known ones."""

from itertools import permutations
from typing import Any

from autograder.authoring import Named
from reference.mdp import MDP, FrozenLake

from ..public.harness import Case
from .tables import mdp


def tabulated(model: MDP) -> Case:
    table = {
        state: {
            action: [
                (float(p), after, float(cost))
                for p, after, cost in model.transitions(state, action)
            ]
            for action in model.actions(state)
        }
        for state in model.states
        if not model.is_goal(state)
    }
    return mdp(table, list(filter(model.is_goal, model.states)))


def sure(cost: float, after: str = "G") -> list[Any]:
    return [(1.0, after, cost)]


def retry(chance: float, cost: float) -> Case:
    return mdp({"A": {"push": [(chance, "G", cost), (1 - chance, "A", cost)]}})


def corridor(names: list[str]) -> Case:
    ends = zip(names, [*names[1:], "G"], strict=True)
    return mdp({state: {"walk": sure(1, after)} for state, after in ends})


def _backwards(case: Case) -> Case:
    return case | {"table": dict(reversed(case["table"].items()))}


STEP = mdp({"A": {"walk": sure(3)}})
SURE_STEP = [
    STEP,
    mdp({"A": {"walk": sure(5), "ride": sure(2)}}),
    mdp({"A": {"walk": sure(2), "ride": sure(5)}}),
    Named("tied actions", mdp({"A": {"walk": sure(2), "ride": sure(2), "swim": sure(4)}})),
]
GAMBLE = [
    mdp({"A": {"ride": [(0.9, "G", 1), (0.1, "H", 21)], "walk": sure(5)}}, "GH"),
    Named(
        "two ways to one state",
        mdp({"A": {"ride": [(0.5, "G", 8), (0.5, "G", 4)], "walk": sure(5)}}),
    ),
    Named("one outcome, listed twice", mdp({"A": {"ride": [(0.5, "G", 6)] * 2, "walk": sure(5)}})),
]
NEARLY_1 = 1.0000001
ANY_COSTS = [
    Named("a reward", mdp({"A": {"walk": sure(-1), "ride": sure(-4)}})),
    Named("a free action", mdp({"A": {"walk": sure(0), "ride": sure(1)}})),
    Named(
        "a close call", mdp({"A": {"walk": sure(NEARLY_1), "ride": sure(1), "fly": sure(NEARLY_1)}})
    ),
    mdp({"A": {"walk": sure(1_000_000), "ride": sure(999_999)}}),
]
GOALS = [
    Named("a goal with no actions", STEP | {"about_goals": True}),
    Named(
        "a goal with a costly loop",
        mdp({"A": {"walk": sure(3)}, "G": {"linger": sure(1)}}, about_goals=True),
    ),
]
CHAINS = [
    STEP,
    corridor(list("AB")),
    corridor(list("ABC")),
    _backwards(corridor(list("ABC"))),
    Named(
        "a cheap first step",
        mdp({"A": {"walk": sure(1, "B"), "ride": sure(5)}, "B": {"swim": sure(9)}}),
    ),
]
# In the second sweep B goes from 1 to -1 and nothing else moves, but A still has to change.
SIGN_FLIP = mdp(
    {
        "A": {"walk": sure(0, "B"), "ride": sure(0)},
        "B": {"walk": sure(1, "C"), "ride": sure(1)},
        "C": {"walk": sure(-2)},
    },
)
LOOPS = [
    Named("a value that changes sign", SIGN_FLIP),
    Named("a value that changes sign", _backwards(SIGN_FLIP)),
    Named("a retry loop", retry(0.5, 1)),
    Named("a retry loop that pays", retry(0.5, -1)),
    Named("a dear retry loop", retry(0.5, 1_000_000)),
    Named("the door", retry(0.1, 1)),
    Named(
        "changes that cancel out",
        mdp(retry(0.5, 1)["table"] | {"B": {"pull": [(0.5, "G", -1), (0.5, "B", -1)]}}),
    ),
    Named(
        "one door among settled states",
        mdp(retry(0.1, 1)["table"] | {state: {"walk": sure(1)} for state in "BCDEF"}),
    ),
]
# The most steps and the highest costs allowed, to expose a sweep limit or a finite infinity.
STIFF = 0.005
SLOW = Named("a very stiff door", retry(STIFF, 999_983) | {"stiff": STIFF})
TOLERANCES = [
    # A line pays only if it accepts some answer. Code with another line's mistake passes this.
    mdp({"A": {"walk": sure(1)}}),
    # This comes early, so that code that never stops spends a small budget, not the next one's.
    Named("a retry loop", retry(0.4, 1.37) | {"tolerance": 1e-12, "loose": 0.01}),
    Named(
        "a very stiff door that pays", retry(STIFF, -999_983) | {"stiff": STIFF, "tolerance": 1e-6}
    ),
]
HIGH_GUESSES = [
    mdp({"A": dict(ways), "B": {"swim": sure(1)}}, values={"A": 2e8, "B": 2e8, "G": 0})
    for ways in permutations([("walk", sure(50, "B")), ("ride", sure(2, "B"))])
]
LAKE = Named("a frozen lake", tabulated(FrozenLake(["S.", "OG"], slip=0.5)))
LONG_CORRIDOR = Named("a long corridor", corridor([f"s{number}" for number in range(60)]))
