"""The trace of a backtracking search, plain or with forward checking."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, NamedTuple

from reference.csp.backtracking import fewest_remaining_values

from ..follow import Formula, Lookup
from ..kind import Kind, Measure, Want
from ..mistakes import csp as faults
from ..mistakes import explained
from ..notation import show_list
from ..parts import Number, Order, Ticks
from ..problem import Problem
from ..rng import Rng
from . import runs
from .network import (
    MISCONCEPTIONS,
    NAMED,
    STORIES,
    Network,
    constraint_graph,
    describe,
    random_network,
)
from .runs import METHODS, BacktrackingRun, TooLong
from .story import FORWARD, IN_ORDER, tell
from .typed import SYNTAX, read_network

CONVENTIONS = {
    "plain": f"Run plain backtracking, with no forward checking. {IN_ORDER} A value that conflicts "
    "with an earlier assignment is refused, and does not count as assigned. When a variable has no "
    "value left to try, undo the latest assignment.",
    "forward": f"Run backtracking with forward checking. {IN_ORDER} {FORWARD} It still counts as "
    "an assignment.",
    "fewest": "Run backtracking with forward checking. Take next the variable with the fewest "
    "values left, and of tied ones the first in the table. Try its values from left to right. "
    f"{FORWARD} It still counts as an assignment.",
}


class Search(NamedTuple):
    network: Network
    method: str = "plain"

    def run(self) -> BacktrackingRun:
        return METHODS[self.method](self.network.csp())


class Backtracking(Kind[Search]):
    name = "backtracking"
    title = "A backtracking search"
    topic = "csp"
    measures: ClassVar = {
        "variables": Measure("variables", 3, 7),
        "undone": Measure("assignments that are undone", 0, 12),
        "solvable": Measure("whether there is a solution"),
    }
    balanced = ("undone",)
    levels: ClassVar = {
        "easy": "variables=5 undone=0..2 solvable=yes",
        "medium": "variables=5 undone=2..5 solvable=yes",
        "hard": "variables=6 undone=4..7 solvable=yes",
    }
    settings: ClassVar = {"story": STORIES, "method": tuple(METHODS)}
    misconceptions: ClassVar = MISCONCEPTIONS | {
        "csp-lists-refused": "You listed values that were refused. They are never assigned.",
        "csp-omits-undone": "You gave only the solution. List the assignments that were undone "
        "too.",
        "csp-checks-last-only": "Check a value against every assigned neighbour, not just the "
        "last.",
        **explained("csp-no-unassign"),
        "csp-looks-ahead": "You backed up on seeing an empty domain ahead, which is forward "
        "checking. Plain backtracking goes on until it reaches that variable.",
        **explained("fc-no-wipeout-test"),
        "fc-fixed-order": "You took the variables in order. Take the one with fewest values left.",
    }
    syntax = f"{SYNTAX}\nmethod: plain"

    def draw(self, rng: Rng, want: Want) -> Search:
        network = random_network(rng, want.pick("variables", rng), want.settings["story"])
        return Search(network, want.settings["method"])

    def measure(self, spec: Search) -> dict[str, int]:
        size = len(spec.network.domains)
        try:
            run = spec.run()
        except TooLong:
            return {"variables": size, "undone": runs.MAX_ASSIGNMENTS, "solvable": 0}
        return {"variables": size, "undone": run.undone, "solvable": run.solution is not None}

    def named(self) -> dict[str, Search]:
        return {name: Search(network) for name, network in NAMED.items()}

    def read(self, text: str) -> Search:
        return Search(*read_network(text))

    def pose(self, spec: Search) -> Problem:
        network, run, faulty = spec.network, spec.run(), _faulty_runs(spec)
        options = tuple(f"{x}={value}" for x, values in network.domains.items() for value in values)
        mistaken = {slug: _assignments(variant) for slug, variant in faulty.items()}
        mistaken["csp-lists-refused"] = tuple(map(str, run.steps))
        if run.solution:
            mistaken["csp-omits-undone"] = tuple(map(str, _standing(run)))
        prompt = f"List every assignment in order, undone or not, in the form {options[0]}."
        outcomes = {_assignments(variant): variant for variant in faulty.values()}
        outcomes.pop(_assignments(run), None)
        parts = (
            Order("assignments", prompt, _assignments(run), options, mistakes=mistaken, points=2),
            Number(
                "undone",
                "How many assignments are undone?",
                run.undone,
                mistakes={slug: variant.undone for slug, variant in faulty.items()},
                follow=Formula(f"max(0, {{assignments}} - {len(run.solution or ())})"),
                points=0.5,
            ),
            Ticks(
                "solution",
                "Which assignments make up the solution found? Answer none if there is none.",
                _standing(run),
                options,
                mistakes={slug: _standing(variant) for slug, variant in faulty.items()},
                follow=Lookup("assignments", tuple((k, _standing(v)) for k, v in outcomes.items())),
            ),
        )
        trace, told = tell(network, run, spec.method == "fewest")
        solution = (
            *told,
            f"The assignments are {show_list(run.made)}. Undone: {run.undone}.",
        )
        statement = *describe(network), f"{CONVENTIONS[spec.method]} Stop at the first solution."
        return Problem(
            statement, parts, solution, figure=constraint_graph(network), traces=(trace,)
        )


def _assignments(run: BacktrackingRun) -> tuple[str, ...]:
    return tuple(map(str, run.made))


def _standing(run: BacktrackingRun) -> tuple[str, ...]:
    """Return the solution, in the order in which it was assigned."""
    latest = {step.depth: str(step) for step in run.made}
    return tuple(latest.values()) if run.solution else ()


def _faulty_runs(spec: Search) -> dict[str, BacktrackingRun]:
    network, csp = spec.network, spec.network.csp()
    choose = fewest_remaining_values if spec.method == "fewest" else runs.first_unassigned
    variants: dict[str, Callable[[], BacktrackingRun]] = {
        "fc-propagates": lambda: runs.forward(csp, choose, faults.propagates),
        "fc-no-restore": lambda: runs.forward(csp, choose, faults.never_restores()),
    }
    if spec.method == "plain":
        variants = {
            "csp-looks-ahead": lambda: runs.forward(csp),
            "csp-checks-last-only": lambda: runs.plain(csp, faults.checks_last_only),
            "csp-no-unassign": lambda: runs.plain(csp, faults.never_unassigns()),
        }
    elif spec.method == "forward":
        variants["fc-no-wipeout-test"] = lambda: runs.plain(csp)
    else:
        variants["fc-fixed-order"] = lambda: runs.forward(csp)
    if any(rule.sign != "≠" for rule in network.rules):
        for slug, check in faults.MISREAD_CONSTRAINTS.items():
            if spec.method == "plain":
                variants[slug] = partial(runs.plain, csp, check)
            else:
                variants[slug] = partial(runs.forward, csp, choose, faults.pruning_by(check))
    found = {}
    for slug, variant in variants.items():
        with suppress(TooLong):
            found[slug] = variant()
    return found
