"""Watching the reference's searches, which may be given a faulty check or a faulty pruning step."""

from collections.abc import Callable
from typing import NamedTuple

from reference.csp import CSP
from reference.csp.backtracking import (
    Check,
    Choice,
    Pruning,
    backtrack,
    fewest_remaining_values,
    forward_check,
    is_consistent,
    look_ahead,
)
from reference.csp.problem import Assignment, Domains

from ..errors import BankError

MAX_ASSIGNMENTS = 60


class TooLong(BankError):
    """A search that no one would trace by hand."""

    def __init__(self) -> None:
        super().__init__(
            f"This search makes more than {MAX_ASSIGNMENTS} assignments, too many to trace by "
            "hand. Use fewer variables or values, or put the most constrained variables first."
        )


class Step(NamedTuple):
    """A value tried when `depth` variables stood assigned."""

    variable: str
    value: str
    depth: int
    blocker: str = ""  # in plain backtracking, an assigned neighbour that refused the value
    before: Domains | None = None  # these two, in forward checking
    after: Domains | None = None

    def __str__(self) -> str:
        return f"{self.variable}={self.value}"


class BacktrackingRun(NamedTuple):
    steps: list[Step]
    solution: Assignment | None

    @property
    def made(self) -> list[Step]:
        """Return the assignments: the steps that were not refused."""
        return [step for step in self.steps if not step.blocker]

    @property
    def undone(self) -> int:
        return len(self.made) - len(self.solution or ())


def plain(csp: CSP, check: Check = is_consistent) -> BacktrackingRun:
    """Watch plain backtracking, with the variables in their given order."""
    steps: list[Step] = []
    budget = iter(range(MAX_ASSIGNMENTS))

    def watched(csp: CSP, variable: str, value: str, assignment: Assignment) -> bool:
        blocker = ""
        if not (passed := check(csp, variable, value, assignment)):
            objectors = (
                x for x, a in assignment.items() if not is_consistent(csp, variable, value, {x: a})
            )
            blocker = next(objectors, variable)
        elif next(budget, None) is None:
            raise TooLong
        steps.append(Step(variable, value, len(assignment), blocker))
        return passed

    return BacktrackingRun(steps, backtrack(csp, {}, watched))


def first_unassigned(domains: Domains) -> str:
    return str(next(iter(domains)))


def forward(
    csp: CSP, choose: Choice = first_unassigned, prune: Pruning = forward_check
) -> BacktrackingRun:
    """Watch backtracking with forward checking."""
    steps: list[Step] = []

    def watched(csp: CSP, variable: str, value: str, domains: Domains) -> Domains:
        if len(steps) == MAX_ASSIGNMENTS:
            raise TooLong
        left = prune(csp, variable, value, domains)
        steps.append(Step(variable, value, len(csp.variables) - len(domains), "", domains, left))
        return left

    return BacktrackingRun(steps, look_ahead(csp, csp.domains, choose, watched))


METHODS: dict[str, Callable[[CSP], BacktrackingRun]] = {
    "plain": plain,
    "forward": forward,
    "fewest": lambda csp: forward(csp, fewest_remaining_values),
}
