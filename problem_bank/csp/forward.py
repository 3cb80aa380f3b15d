"""The table of domains that forward checking leaves after each assignment."""

from itertools import combinations
from typing import ClassVar

from reference.csp import CSP
from reference.csp.backtracking import Pruning, forward_check
from reference.csp.problem import Domains

from ..errors import BankError
from ..follow import Lookup
from ..kind import Kind, Measure, Want
from ..mistakes import csp as faults
from ..mistakes import explained
from ..notation import show_list
from ..parts import Table, Ticks
from ..problem import Block, Grid, Problem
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
from .runs import Step, TooLong
from .story import FORWARD, IN_ORDER, tell
from .typed import SYNTAX, read_network

ASSIGNED = "–"


class ForwardChecking(Kind[Network]):
    name = "forward-checking"
    title = "A forward-checking table"
    topic = "csp"
    measures: ClassVar = {
        "variables": Measure("variables", 3, 7),
        "rows": Measure("rows to fill in", 2, 12),
        "wipeouts": Measure("assignments that empty a domain", 0, 5),
    }
    levels: ClassVar = {
        "easy": "variables=4 rows=3 wipeouts=0",
        "medium": "variables=5 rows=6..7 wipeouts=1..2",
        "hard": "variables=6 rows=8..9 wipeouts=2",
    }
    settings: ClassVar = {"story": STORIES}
    misconceptions: ClassVar = MISCONCEPTIONS | {
        "fc-prunes-everyone": "Only a neighbour of the assigned variable can lose a value.",
        **explained("fc-forgets-deletions"),
        "fc-in-name-only": "After each assignment, delete the neighbours' values that conflict "
        "with it.",
    }
    syntax = SYNTAX

    def draw(self, rng: Rng, want: Want) -> Network | None:
        network = random_network(rng, want.pick("variables", rng), want.settings["story"])
        # In a rota, the first night has only one neighbour.
        return network if network.story == "shifts" or _prunes_enough(network) else None

    def measure(self, spec: Network) -> dict[str, int]:
        size = len(spec.domains)
        try:
            tables = [step.after for step in runs.forward(spec.csp()).steps if step.after]
        except TooLong:
            return {"variables": size, "rows": runs.MAX_ASSIGNMENTS, "wipeouts": 0}
        wipeouts = sum(not all(table.values()) for table in tables)
        return {"variables": size, "rows": len(tables), "wipeouts": wipeouts}

    def named(self) -> dict[str, Network]:
        return NAMED

    def read(self, text: str) -> Network:
        network, method = read_network(text)
        if method == "fewest":
            raise BankError(
                "This table takes the variables in order. For fewest, use backtracking."
            )
        return network

    def pose(self, spec: Network) -> Problem:
        csp = spec.csp()
        run = runs.forward(csp)
        steps = [step for step in run.steps if step.after]
        faulty = _faulty_tables(csp, steps)
        later = csp.variables[1:]
        rows: list[tuple[str | Ticks, ...]] = []
        keys = []
        for row, step in enumerate(steps):
            left, heading = step.after or {}, f"{row + 1}. {step}"
            cells = (_cell(csp, steps, row, x, faulty) if x in left else ASSIGNED for x in later)
            rows.append((heading, *cells))
            keys.append((heading, *(show_list(left[x]) if x in left else ASSIGNED for x in later)))
        statement = (
            *describe(spec),
            f"Run backtracking with forward checking. {IN_ORDER} {FORWARD}",
            "Each row below is the next assignment that the search makes. If a variable is "
            "assigned again, its old assignment and all those after it have been undone.",
        )
        prompt = "Give the values left to each unassigned variable, or none if it has none left."
        columns = ("After", *later)
        table = Table("domains", prompt, columns, tuple(rows), points=4)
        trace, told = tell(spec, run, table=(columns, *keys))
        solution: tuple[Block, ...] = *told, Grid(columns, tuple(keys))
        return Problem(
            statement, (table,), solution, figure=constraint_graph(spec), traces=(trace,)
        )


def _prunes_enough(network: Network) -> bool:
    """Return whether the table is hard to guess: few small domains, and three shrink at once."""
    (first, values), *later = network.domains.items()
    if sum(len(domain) < 3 for _, domain in later) > len(later) // 2:
        return False
    left = forward_check(network.csp(), first, values[0], network.domains)
    return sum(len(left[x]) < len(domain) for x, domain in later) >= min(3, len(later))


def _cell(csp: CSP, steps: list[Step], row: int, x: str, faulty: dict[str, list[Domains]]) -> Ticks:
    step, values = steps[row], tuple(csp.domains[x])
    rule = None
    if step.depth:
        parent = max(earlier for earlier in range(row) if steps[earlier].depth < step.depth)
        allowed = forward_check(csp, step.variable, step.value, csp.domains)[x]
        theirs = (some for size in range(len(values) + 1) for some in combinations(values, size))
        cases = tuple((some, tuple(v for v in some if v in allowed)) for some in theirs)
        rule = Lookup(f"row{parent + 1}.{x}", cases)
    mistakes = {slug: tables[row][x] for slug, tables in faulty.items()}
    key = (step.after or {})[x]
    points = 1 if x in csp.neighbors[step.variable] else 0.25  # the rest are only copied down
    name = f"row{row + 1}.{x}"
    return Ticks(
        name, "", key, values, mistakes=mistakes, follow=rule, points=points, partial=False
    )


def _replay(csp: CSP, steps: list[Step], prune: Pruning) -> list[Domains]:
    """Return what `prune` leaves after each of the given assignments."""
    tables: list[Domains] = []
    standing = [csp.domains]
    for step in steps:
        tables.append(prune(csp, step.variable, step.value, standing[step.depth]))
        standing[step.depth + 1 :] = tables[-1:]
    return tables


def _faulty_tables(csp: CSP, steps: list[Step]) -> dict[str, list[Domains]]:
    prunings = {
        "fc-no-restore": faults.never_restores(),
        "fc-propagates": faults.propagates,
        "fc-prunes-everyone": faults.prunes_everyone,
        "fc-forgets-deletions": faults.forgets_all_deletions,
    }
    for slug, check in faults.MISREAD_CONSTRAINTS.items():
        prunings[slug] = faults.pruning_by(check)
    tables = {slug: _replay(csp, steps, prune) for slug, prune in prunings.items()}
    return {"fc-in-name-only": [csp.domains] * len(steps)} | tables
