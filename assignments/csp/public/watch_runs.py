"""Records a student's search, from its calls to their own helper or else to `allows`."""

import sys
from copy import copy, deepcopy
from dataclasses import dataclass, field
from itertools import islice
from reprlib import repr as brief
from types import FrameType
from typing import Any

from autograder.release.kit.watch.scene import Answers, Stop
from reference.csp.problem import CSP, Assignment, Value, Variable

from .watch_checks import Attempt, Check, forward_attempts, plain_attempts

MOST_STEPS = 2500
MOST_CHECKS_KEPT = 200_000
MOST_CHECKS = 5_000_000  # calls to `allows`


@dataclass(eq=False)
class Recording(CSP):
    """A CSP that limits the calls to `allows`, and holds what a search did with it."""

    csp: CSP
    helper: str  # the function whose calls are the steps
    attempts: list[Attempt] = field(default_factory=list)
    answer: Assignment | None = None
    failure: str = ""
    is_cut_short: bool = False  # whether the search went on after the last of the attempts
    checks: int = 0
    first_checks: list[Check] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.variables = list(self.csp.variables)
        self.domains = {x: list(self.csp.domains[x]) for x in self.variables}
        self.neighbors = self.csp.neighbors

    def allows(self, x: Variable, a: Value, y: Variable, b: Value) -> bool:
        self.checks += 1
        if self.checks > MOST_CHECKS:
            raise Stop(
                f"It was stopped after {MOST_CHECKS:,} checks. Forward checking, with the fewest "
                "remaining values first, needs far fewer."
            )
        allowed = self.csp.allows(x, a, y, b)
        if len(self.first_checks) < MOST_CHECKS_KEPT:
            self.first_checks.append(((x, a), (y, b), bool(allowed)))
        return allowed

    def __deepcopy__(self, memo: object) -> "Recording":
        """Give a copy its own domains, and let it add to the same record."""
        twin = copy(self)
        twin.domains = deepcopy(self.domains)
        return twin

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Follow calls by the function's name, which works in a notebook as well as in a file."""
        code = frame.f_code
        if code.co_name != self.helper or code.co_argcount < 4:
            return None
        variable, value = (frame.f_locals[name] for name in code.co_varnames[1:3])
        frame.f_trace_lines = False

        def on_return(_: FrameType, event: str, returned: Any) -> None:
            if event == "return" and variable in self.variables:
                self._note(variable, value, returned)

        return on_return

    def _note(self, variable: Variable, value: Value, returned: Any) -> None:
        if isinstance(returned, dict):
            left = {x: list(values) for x, values in returned.items() if x in self.domains}
            self.attempts.append(Attempt(variable, value, all(left.values()), left))
        else:
            self.attempts.append(Attempt(variable, value, bool(returned), None))
        if len(self.attempts) >= MOST_STEPS:
            sys.settrace(None)


def record(answers: Answers, csp: CSP, *, plain: bool) -> Recording:
    """Run a search. If it goes wrong after its first check, the recording's `failure` says how."""
    name = "backtracking_search" if plain else "forward_checking_search"
    search = answers.get("backtracking", name)
    run = Recording(csp, "is_consistent" if plain else "forward_check")
    tracer = sys.gettrace()
    sys.settrace(run.on_call)
    try:
        _judge(run, name, search(run))
    except (Exception, Stop) as error:
        if not run.first_checks:
            raise
        run.failure = answers.explain(error)
    finally:
        sys.settrace(tracer)
    if not run.attempts:
        checks, domains = run.first_checks, {x: list(csp.domains[x]) for x in csp.variables}
        attempts = plain_attempts(checks) if plain else forward_attempts(checks, domains)
        run.attempts = list(islice(attempts, MOST_STEPS))
        run.is_cut_short = len(checks) >= MOST_CHECKS_KEPT
    run.is_cut_short |= len(run.attempts) >= MOST_STEPS
    return run


def _judge(run: Recording, name: str, answer: object) -> None:
    if isinstance(answer, dict):
        run.answer, run.failure = answer, _fault(run.csp, answer)
    elif answer is None:
        run.failure = "It reports that there is no solution."
    else:
        run.failure = f"{name} returned {brief(answer)}, which is not a dict."


def _fault(csp: CSP, answer: Assignment) -> str:
    for x in csp.variables:
        if x not in answer or answer[x] not in list(csp.domains[x]):
            return f"Its answer is not a solution: {x} has no value from its domain."
    pairs = ((x, y) for x in csp.variables for y in csp.neighbors[x])
    clashes = (f"{x} and {y}" for x, y in pairs if not csp.allows(x, answer[x], y, answer[y]))
    clash = next(clashes, "")
    return clash and f"Its answer is not a solution: {clash} are in conflict."
