"""What the search asks of the judge. Cases go by their positions in the suite."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from .edits import Place, Sources, Splice

Span = tuple[str, int, int, int, int]  # a file, then the line and column of a start and of an end
Limits = Mapping[int, int]  # the cases to run, in this order, with the steps that each may take
Variant = tuple[str, Sequence[Splice]]  # a file, and the splices to make in it
UNEDITED: Variant = "", ()


class Outcome(NamedTuple):
    """How a program fared on one case.

    It is "cut" if it used up its steps, and "endless" if it ran into any other limit.
    """

    verdict: Literal["passed", "wrong", "raised", "cut", "endless"]
    steps: int
    error: str = ""  # the type and message of what was raised
    raised_at: Place | None = None  # the innermost of the student's lines


class Observation(NamedTuple):
    """What a program did on one case, as `Meter.observation` reports it."""

    lines: Collection[tuple[str, int]]  # where the statements that were run start
    types: Mapping[Span, Collection[str]]  # of the values that each expression had
    # For each of those types, its public attributes: a method's number of arguments, or a type.
    members: Mapping[str, Mapping[str, int | str]]


class Trials(Protocol):
    """Runs edited programs in confined workers, and judges their replies.

    Each call should use a new worker, so that no program can pass on what it learns.
    """

    @property
    def right_steps(self) -> Sequence[int]:
        """The steps that the reference takes on each case of the suite, run alone.

        Load it afresh for each case, since a harness may do some work only on the first.
        """

    def observe(self, sources: Sources, limits: Limits) -> Sequence[tuple[Outcome, Observation]]:
        """Load the program once, compiled with `observed=True`, and run every one of the cases."""

    def run(
        self, sources: Sources, variants: Sequence[Variant], limits: Limits
    ) -> Sequence[Sequence[Outcome]]:
        """For each variant, run the cases on the edited program.

        A variant that does not compile has no outcomes. If one ends its worker, its outcomes
        stop there, and the variants after it are run in a new worker.
        """

    def failures(self, sources: Sources, limits: Limits) -> Collection[int]:
        """Run the whole suite as grading does, and return failing cases: none only if all pass."""
