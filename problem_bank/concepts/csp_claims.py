"""Claims about CSPs, and the maps on which the reference refutes the false ones."""

from itertools import combinations
from typing import Any

from reference.csp import backtracking_search, forward_check

from ..csp import runs
from ..csp.network import COLOURS, Network, Rule, braces, constraint_graph
from ..notation import show_list
from .claim import Claim, Counterexample

PLACES = {"S": (0, 1.1), "T": (1.7, 0), "U": (3.4, 1.1), "V": (1.7, 0.6)}
RED, TWO = ["red"], ["red", "green"]


def _map(domains: dict[str, list[str]], borders: list[Any]) -> Network:
    return Network(domains, tuple(Rule(x, "≠", y) for x, y in borders), "colouring", dict(PLACES))


def _example(network: Network, outcome: str, found: Any) -> Counterexample:
    domains = show_list(f"{x} in {braces(values)}" for x, values in network.domains.items())
    told = f"take {domains}, with {show_list(network.rules)}. {outcome}"
    return Counterexample(told, network, found, constraint_graph(network))


def consistent_dead_end() -> Counterexample:
    network = _map({"S": TWO, "T": RED}, ["ST"])
    run = runs.plain(network.csp())
    told = (
        f"{run.made[0]} breaks no constraint, but the only solution is {show_list(run.made[1:])}."
    )
    return _example(network, told, run.solution)


def unseen_dead_end() -> Counterexample:
    network = _map(dict.fromkeys("STU", TWO), ["ST", "SU", "TU"])
    left = forward_check(network.csp(), "S", "red", network.domains)
    told = f"S=red leaves T {braces(left['T'])} and U {braces(left['U'])}, which cannot both stand."
    return _example(network, told, left)


def three_colours_fail() -> Counterexample:
    network = _map({region: list(COLOURS) for region in "STUV"}, list(combinations("STUV", 2)))
    solution = backtracking_search(network.csp())
    told = f"Backtracking finds {solution or 'no solution'}, and V can be drawn inside the rest."
    return _example(network, told, solution)


def variable_order_matters() -> Counterexample:
    network = _map({"S": TWO, "T": TWO, "U": RED}, ["SU"])
    backwards = network._replace(domains=dict(reversed(network.domains.items())))
    counts = [len(runs.plain(order.csp()).made) for order in (network, backwards)]
    told = "Backtracking makes {} assignments in the order S, T, U, and {} in the order U, T, S."
    return _example(network, told.format(*counts), counts)


def nothing_to_save() -> Counterexample:
    network = _map({"S": TWO, "T": TWO}, ["ST"])
    counts = [len(search(network.csp()).made) for search in (runs.plain, runs.forward)]
    told = "Plain backtracking makes {} assignments, and forward checking {}."
    return _example(network, told.format(*counts), counts)


CLAIMS = (
    Claim(
        "consistent-is-extendable",
        "A partial assignment that breaks no constraint may be part of no solution.",
        "If a CSP has a solution, any partial assignment that breaks no constraint is part of one.",
        "A choice can leave a later variable without a legal value, which is why search "
        "backtracks.",
        consistent_dead_end,
    ),
    Claim(
        "most-remaining-values",
        "The usual rule for a CSP assigns next the variable with the fewest values left.",
        "The usual rule for a CSP assigns next the variable with the most values left.",
        "The tightest variable branches least, and shows a dead end soonest.",
    ),
    Claim(
        "three-colours-suffice",
        "Some maps cannot be coloured with three colours so that neighbours differ.",
        "Any map can be coloured with three colours so that neighbours differ.",
        "Four regions can all border one another.",
        three_colours_fail,
    ),
    Claim(
        "fc-loses-solutions",
        "A value that forward checking deletes is in no solution that extends the assignment so "
        "far.",
        "Forward checking can delete a value that a solution extending the assignment so far "
        "needs.",
        "It deletes only values that conflict with an assignment already made.",
        subtle=True,
    ),
    Claim(
        "fc-sees-everything",
        "Forward checking can leave every domain non-empty though the assignment is a dead end.",
        "If forward checking leaves every domain non-empty, the assignment extends to a solution.",
        "It never compares two unassigned variables with each other.",
        unseen_dead_end,
        subtle=True,
    ),
    Claim(
        "variable-order-is-idle",
        "The order of the variables can change how many assignments backtracking makes, but not "
        "whether it finds a solution.",
        "The order of the variables changes neither how many assignments backtracking makes nor "
        "whether it finds a solution.",
        "Any order covers every possibility, but a good one meets its conflicts early.",
        variable_order_matters,
        subtle=True,
    ),
    Claim(
        "fc-always-saves",
        "With the same fixed order of variables and values, forward checking makes no more "
        "assignments than plain backtracking.",
        "With the same fixed order of variables and values, forward checking makes fewer "
        "assignments than plain backtracking, on any CSP that has a constraint.",
        "It only cuts dead ends short, and a search may meet none.",
        nothing_to_save,
        subtle=True,
    ),
)
