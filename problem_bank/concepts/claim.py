"""A point of the course, put once truly and once falsely."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from ..figures import Figure


class Counterexample(NamedTuple):
    """An instance and what the reference made of it: in words, and as data to check it by."""

    text: str
    instance: Any
    found: Any
    figure: Figure | None = None


class Claim(NamedTuple):
    """One point of the course, in a true wording and a false one.

    `refute` finds a counterexample to the false wording. It is None where an example could show
    nothing, as with a wrong definition.
    """

    slug: str  # names the belief in the false wording
    true: str
    false: str
    why: str
    refute: Callable[[], Counterexample] | None = None
    subtle: bool = False


@cache
def counterexample(claim: Claim) -> Counterexample | None:
    return claim.refute() if claim.refute else None


def explanation(claim: Claim) -> str:
    """Explain why the claim's false wording is false."""
    example = counterexample(claim)
    return f"{claim.why} Counterexample: {example.text}" if example else claim.why
