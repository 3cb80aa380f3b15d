"""The known mistakes. One with few faulty variants, or none, is named directly by a test."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from autograder.authoring import Mistake, variants
from problem_bank.mdp.commute import Journey
from problem_bank.mistakes import in_code
from reference.mdp import DiceGame

from . import faulty

ABOUT_AVERAGES = [
    in_code("vi-unweighted"),
    in_code("likeliest-only"),
    (
        "outcomes-merged",
        "It goes wrong when two outcomes reach the same state",
        "Each of them counts, with its own probability and its own cost.",
    ),
    (
        "cost-not-weighted",
        "Costs are not weighted",
        "You pay an outcome's cost only when that outcome happens. Check your brackets.",
    ),
    in_code("next-cost-only"),
    (
        "vi-discounted",
        "It discounts the future",
        "Many books multiply later costs by a factor gamma. This assignment has no discount, so later costs count in full.",
    ),
    (
        "one-cost-for-all",
        "It takes one cost for all the outcomes",
        "Each outcome has a cost of its own.",
    ),
]
goal_without_actions = partial(
    Mistake,
    "vi-goal-no-actions",
    "It fails on a goal that has no actions",
    "A goal may have no actions to choose from, and needs none.",
)
finite_sentinel = partial(
    Mistake,
    "finite-sentinel",
    "It goes wrong when every action costs more than some number",
    "Your search for the lowest cost starts from some number. What if every action costs more than that?",
)


def _iterations(**mistake: Any) -> list[Any]:
    """Return one variant that starts low with two tables, and one that starts high in place."""
    return [
        partial(faulty.iteration, start=start, in_place=in_place, **mistake)
        for start, in_place in [(0, False), (1e6, True)]
    ]


# One takes the first of tied actions, and the other takes the last.
_policies = partial(variants, faulty.policy, ties=[1, -1])


def _averaging(styles: Callable[..., list[Any]], *slugs: str) -> list[Mistake]:
    """Return the mistakes in taking an average, each made in all the `styles`."""

    def with_mistake(slug: str) -> list[Any]:
        return [each for average in faulty.AVERAGES[slug] for each in styles(average=average)]

    return [
        Mistake(slug, title, hint, with_mistake(slug))
        for slug, title, hint in ABOUT_AVERAGES
        if slug in slugs
    ]


SENTINELS = [0, 999, 9999, 99_999, 999_999, 1_000_000, 9_999_999]
ABOUT_CHANCE = ["vi-unweighted", "likeliest-only", "outcomes-merged"]
NOT_A_DICT = Mistake(
    "result-not-dict",
    "It does not return a dict",
    "Return one dict, keyed by state, and nothing beside it.",
)

EXPECTED_COST = _averaging(partial(variants, faulty.cost), *faulty.AVERAGES)

VALUE_ITERATION = [
    NOT_A_DICT,
    *_averaging(partial(variants, faulty.iteration), *ABOUT_CHANCE, "vi-discounted"),
    Mistake(*in_code("vi-maximises"), [partial(faulty.iteration, best=max)]),
    finite_sentinel(
        [
            partial(faulty.iteration, best=lambda costs, top=top: min(top, *costs))
            for top in (0, 100, 1000, 999_999, 1e7)
        ],
    ),
    Mistake(
        "vi-stops-at-once",
        "It stops after a sweep or two",
        "Check how you measure the change, and when you stop. For example, no value seems to change if the old table and the new one are the same object.",
        _iterations(once=True),
    ),
    Mistake(
        "vi-never-stops",
        "It does not stop sweeping",
        "Print the change that you measure after each sweep. Does it shrink? Does each sweep start from the table that the last one made?",
        [partial(faulty.iteration, reset=False)],
    ),
    Mistake(
        "vi-stops-early",
        "It stops while values are still changing",
        "Stop only when the largest change of any state in a sweep, up or down, is below `tolerance`. That can take thousands of sweeps.",
        [
            *_iterations(change=lambda old, new: new - old),
            *_iterations(change=lambda old, new: old - new),
            partial(faulty.iteration, change=lambda old, new: abs(abs(new) - abs(old))),
            *_iterations(gather=lambda changes: changes[-1]),
        ],
    ),
    Mistake(
        "vi-not-finite",
        "Some values are not finite",
        "Where does the infinity come from? Any fraction of it is still infinity, so sweeps cannot get rid of it.",
        variants(faulty.iteration, start=inf),
    ),
    Mistake(
        "vi-ignores-tolerance",
        "The tolerance makes no difference",
        "The caller chooses `tolerance`. Stop when the largest change is below it, and not below a constant of your own.",
    ),
    Mistake(*in_code("vi-goal-not-pinned")),
    goal_without_actions([partial(faulty.iteration, goals_too=True)]),
    Mistake(
        "vi-goal-left-out",
        "The goals are left out",
        "The dict must have every state, including the goals.",
    ),
]

BEST_POLICY = [
    goal_without_actions(),
    NOT_A_DICT,
    *_averaging(_policies, *ABOUT_CHANCE, "next-cost-only"),
    Mistake(*in_code("vi-maximises"), _policies(best=max)),
    finite_sentinel(
        variants(faulty.policy_below, top=SENTINELS, otherwise=["none", "first", "no entry"]),
    ),
    Mistake(
        "policy-ignores-cost",
        "It ignores what the step costs",
        "An action's expected cost includes the cost of the step, as well as the value of the next state.",
        _policies(average=lambda ways, values: sum(p * values[to] for p, to, _ in ways)),
    ),
    Mistake(
        "policy-includes-goals",
        "Its dict has an entry for a goal",
        "There is nothing left to decide at a goal, so it has no entry.",
    ),
]

IN_ANY_MODEL = [
    Mistake(
        "model-probabilities",
        "The probabilities do not add up to 1",
        "The outcomes of each action must cover everything that can happen. Is an outcome missing, or has one replaced another?",
    ),
    Mistake(
        "model-second-choice",
        "It offers a choice that the story does not",
        "Offer an action only where the story gives a choice. What chance decides is an outcome, not an action.",
    ),
    Mistake(
        "model-dead-end",
        "A state that is not a goal has no action",
        "Every state must be a goal or have an action.",
    ),
    Mistake(
        "model-state-unlisted",
        "A state is missing from `states`",
        "Value iteration sweeps over `states`, so it needs all of them: the start and the goal too.",
    ),
]


COMMUTE = [
    *IN_ANY_MODEL,
    Mistake(
        "walk-left-out",
        "The time of a walk is left out",
        "You must walk to the car, and also to the station. Both walks take time.",
        [
            faulty.commute(lambda trip: trip._replace(car_walk=0)),
            faulty.commute(lambda trip: trip._replace(train_walk=0)),
        ],
    ),
    Mistake(
        "retry-once",
        "Its time is that of a train which always comes after at most one wait",
        "The chance that a train is there is the same at every look, however often you have waited.",
        [faulty.commute(Journey.with_one_retry)],
    ),
    Mistake(
        "commute-walks-again",
        "The walk is paid for again at each look",
        "When there is no train, you are already at the station. You do not walk there again.",
        [faulty.commute(lambda trip: trip._replace(train_wait=trip.train_wait + trip.train_walk))],
    ),
    Mistake(
        "commute-free-wait",
        "Waiting costs nothing",
        "The minutes that you wait on the platform are part of the cost.",
        [faulty.commute(lambda trip: trip._replace(train_wait=0))],
    ),
]

DICE_GAME = [
    *IN_ANY_MODEL,
    Mistake(
        "dice-pay-as-cost",
        "Pay is counted as a positive cost",
        "The planner looks for the lowest cost, so money that you receive must be a negative cost.",
    ),
    Mistake(
        "chances-swapped",
        "The chances are swapped",
        "Which faces end the game, and which start a new round?",
        [faulty.dice(lambda end, cost: [(1 - end, "over", cost), (end, "playing", cost)])],
    ),
    Mistake(
        "dice-last-round-unpaid",
        "The last round is not paid",
        "You are paid before the die is rolled.",
        [faulty.dice(lambda end, cost: [(end, "over", 0), (1 - end, "playing", cost)])],
    ),
    Mistake(
        "dice-fixed-die",
        "It assumes the usual die",
        "Both the number of sides and the number that end the game are given to you.",
        [lambda quit_pay, stay_pay, *_: DiceGame(quit_pay, stay_pay)],
    ),
    Mistake(
        "dice-one-round",
        "Staying ends the game in one step",
        "After each roll that does not end the game, you may choose again whether to quit.",
        [faulty.dice(lambda end, cost: [(1, "over", cost / end)])],
    ),
]
