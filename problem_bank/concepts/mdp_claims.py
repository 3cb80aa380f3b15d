"""Claims about MDPs, and the decisions on which the reference refutes the false ones."""

from fractions import Fraction
from itertools import islice

from reference.mdp import TableMDP, value_iteration
from reference.mdp.planning import sweeps

from ..mdp.commute import TEXTBOOK_COMMUTE
from ..mdp.dice import TEXTBOOK_DICE
from ..mdp.model import Exact, action_costs, solved
from ..notation import show_number
from .claim import Claim, Counterexample

TENTH: Exact = Fraction(1, 10)
RETRY = TableMDP({"A": {"try": [(TENTH, "G", 1), (1 - TENTH, "A", 1)]}}, "G")
RETRY_TOLD = "a try costs 1 and reaches the goal with probability 0.1, or else changes nothing."


def likeliest_misleads() -> Counterexample:
    risky = [(1 - TENTH, "G", 1), (TENTH, "G", 100)]
    mdp = TableMDP({"A": {"safe": [(1, "G", 5)], "risky": risky}}, "G")
    costs = action_costs(mdp, "A", solved(mdp))
    told = (
        f"one action costs {costs['safe']} for sure. Another costs 1 with probability 0.9 and "
        f"otherwise 100, which is {show_number(costs['risky'])} on average."
    )
    return Counterexample(told, mdp, costs)


def next_step_misleads() -> Counterexample:
    mdp = TEXTBOOK_DICE.mdp()
    costs = action_costs(mdp, "playing", solved(mdp))
    told = (
        "quitting a game costs −10. Staying costs only −4, but the game then repeats with "
        f"probability 2/3, so staying costs {show_number(costs['stay'])} in all."
    )
    return Counterexample(told, mdp, costs)


def best_can_be_unlucky() -> Counterexample:
    costs = TEXTBOOK_COMMUTE.costs()
    told = (
        f"a bike takes {costs['bike']} minutes. A car takes 21, 31 or 71 with probability 0.2, 0.7 "
        f"and 0.1. It is best, at {costs['car']} on average, yet one day in ten it is slower."
    )
    return Counterexample(told, TEXTBOOK_COMMUTE.mdp(), costs)


def sweeps_never_finish() -> Counterexample:
    after = next(islice(sweeps(RETRY, 100), len(RETRY.states), None))["A"]
    told = (
        f"{RETRY_TOLD} There are two states. From a start of 100, two sweeps give "
        f"{show_number(str(after))}, and the true value is {solved(RETRY)['A']}."
    )
    return Counterexample(told, RETRY, after)


def small_change_large_error() -> Counterexample:
    stopped = float(value_iteration(RETRY, 1)["A"])
    told = (
        f"{RETRY_TOLD} From a start of 1000, the change first falls below 1 at a value of "
        f"{stopped:.1f}, and the true value is {solved(RETRY)['A']}."
    )
    return Counterexample(told, RETRY, stopped)


CLAIMS = (
    Claim(
        "policy-is-a-plan",
        "A policy gives an action for each state that is not a goal.",
        "A policy is a fixed sequence of actions, taken in order whatever their outcomes.",
        "Outcomes are uncertain, so the next action must depend on the state that was reached.",
    ),
    Claim(
        "likeliest-only",
        "In an MDP, an unlikely outcome can decide which action is best.",
        "In an MDP, the best action is the one whose likeliest outcome is cheapest.",
        "Every outcome counts, weighted by its probability.",
        likeliest_misleads,
    ),
    Claim(
        "next-cost-only",
        "In an MDP, the best action has the lowest expected sum of its cost and the next state's "
        "value.",
        "In an MDP, the best action has the lowest expected cost for the next step alone.",
        "Where an action leads matters as well as what it costs.",
        next_step_misleads,
    ),
    Claim(
        "best-on-every-run",
        "On a single run, the best policy for an MDP can cost more than another policy would.",
        "On each single run, the best policy for an MDP costs no more than any other policy would.",
        "The best policy is best on average.",
        best_can_be_unlucky,
        subtle=True,
    ),
    Claim(
        "vi-ends-exactly",
        "Value iteration may come ever closer to the true values without reaching them in any "
        "sweep.",
        "Value iteration has the true values after as many sweeps as there are states.",
        "Where an action can lead back, a sweep removes only a share of the error.",
        sweeps_never_finish,
        subtle=True,
    ),
    Claim(
        "vi-change-bounds-error",
        "When a sweep of value iteration changes every value by less than 1, a value may still be "
        "more than 1 from the truth.",
        "When a sweep of value iteration changes every value by less than 1, every value is within "
        "1 of the truth.",
        "Many small changes may be still to come.",
        small_change_large_error,
        subtle=True,
    ),
    Claim(
        "vi-start-matters",
        "If costs are positive and every state can reach a goal, value iteration with goals held "
        "at 0 settles on the same values from any finite start.",
        "If costs are positive and every state can reach a goal, value iteration with goals held "
        "at 0 can settle on different values from different finite starts.",
        "The equations then have one solution, so the start affects only the number of sweeps.",
        subtle=True,
    ),
)
