"""Records a student's search, from its calls to their own `forward_check` or `is_consistent`."""

import sys
from dataclasses import dataclass, field
from reprlib import repr as brief
from types import FrameType
from typing import Any, NamedTuple

from autograder.release.kit.watch.scene import Answers, Stop
from reference.csp.problem import CSP, Assignment, Domains, Value, Variable

MOST_STEPS = 2500
MOST_CHECKS = 5_000_000  # calls to `allows`


class Attempt(NamedTuple):
    """A value that was tried, and what the student's function returned for it."""

    variable: Variable
    value: Value
    fits: bool
    domains: Domains | None  # those that forward checking left


@dataclass(eq=False)
class Recording(CSP):
    """A CSP that limits the calls to `allows`, and holds what a search did with it."""

    csp: CSP
    helper: str  # the function whose calls are the steps
    attempts: list[Attempt] = field(default_factory=list)
    answer: Assignment | None = None
    failure: str = ""
    checks: int = 0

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
        return self.csp.allows(x, a, y, b)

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
    """Run a search. If it goes wrong after its first step, the recording's `failure` says how."""
    name = "backtracking_search" if plain else "forward_checking_search"
    search = answers.get("backtracking", name)
    run = Recording(csp, "is_consistent" if plain else "forward_check")
    tracer = sys.gettrace()
    sys.settrace(run.on_call)
    try:
        answer = search(run)
    except (Exception, Stop) as error:
        if len(run.attempts) < 2:
            raise
        run.failure = answers.explain(error)
        return run
    finally:
        sys.settrace(tracer)
    if isinstance(answer, dict):
        run.answer, run.failure = answer, _fault(csp, answer)
    elif answer is None:
        run.failure = "It reports that there is no solution."
    else:
        run.failure = f"{name} returned {brief(answer)}, which is not a dict."
    return run


def _fault(csp: CSP, answer: Assignment) -> str:
    for x in csp.variables:
        if x not in answer or answer[x] not in list(csp.domains[x]):
            return f"Its answer is not a solution: {x} has no value from its domain."
    pairs = ((x, y) for x in csp.variables for y in csp.neighbors[x])
    clashes = (f"{x} and {y}" for x, y in pairs if not csp.allows(x, answer[x], y, answer[y]))
    clash = next(clashes, "")
    return clash and f"Its answer is not a solution: {clash} are in conflict."
