"""True or false, across the whole course."""

from functools import cache
from itertools import cycle
from typing import ClassVar

from ..figures import Frame, Trace
from ..kind import Kind, Measure, Want
from ..parts import Choice
from ..problem import Problem
from ..rng import Rng
from . import csp_claims, game_claims, mdp_claims, search_claims
from .claim import Claim, counterexample, explanation

TOPICS = {
    "search": search_claims.CLAIMS,
    "games": game_claims.CLAIMS,
    "mdp": mdp_claims.CLAIMS,
    "csp": csp_claims.CLAIMS,
}

Quiz = tuple[tuple[Claim, bool], ...]  # each claim, and whether its true wording is the one shown


SIMILAR = 10  # characters by which two wordings may differ, and look equally long
RAREST = 0.1  # how often a wording is kept when no opposite one is as long


@cache
def _lengths(subtle: bool, holds: bool) -> list[int]:
    claims = (claim for topic in TOPICS.values() for claim in topic if claim.subtle == subtle)
    return [len(claim.true if holds else claim.false) for claim in claims]


def _fair_wording(rng: Rng, pool: list[Claim]) -> tuple[Claim, bool]:
    """Choose a claim and a wording, so that about half the wordings of any length are true.

    A true wording often needs a condition, so with a plain draw it would pay to trust long claims.
    """
    while True:
        claim, holds = rng.choice(pool), rng.chance(0.5)
        length = len(claim.true if holds else claim.false)
        alike, opposite = (
            sum(abs(other - length) <= SIMILAR for other in _lengths(claim.subtle, truth))
            for truth in (holds, not holds)
        )
        if rng.chance(max(RAREST, opposite / alike)):
            return claim, holds


class TrueOrFalse(Kind[Quiz]):
    name = "true-or-false"
    title = "True or false"
    topic = "concepts"
    measures: ClassVar = {
        "claims": Measure("claims to judge", 1, 20),
        "subtle": Measure("claims that turn on a condition or a rare case", 0, 16),
    }
    levels: ClassVar = {
        "easy": "claims=3 subtle=0",
        "medium": "claims=5 subtle=2",
        "hard": "claims=5 subtle=4",
    }
    settings: ClassVar = {"topic": ("all", *TOPICS)}
    attempts = 500

    def draw(self, rng: Rng, want: Want) -> Quiz | None:
        count, subtle = want.pick("claims", rng), want.pick("subtle", rng)
        topic = want.settings["topic"]
        # Topics take turns, so that a short quiz is not all search.
        turns = cycle(rng.shuffled(TOPICS) if topic == "all" else [topic])
        picked: dict[str, tuple[Claim, bool]] = {}
        for _ in range(4 * count):
            wanted = len(picked) < subtle
            pool = [c for c in TOPICS[next(turns)] if c.subtle == wanted and c.slug not in picked]
            if pool:
                claim, holds = _fair_wording(rng, pool)
                picked[claim.slug] = claim, holds
            if len(picked) == count:
                return tuple(rng.shuffled(picked.values()))
        return None

    def measure(self, spec: Quiz) -> dict[str, int]:
        return {"claims": len(spec), "subtle": sum(claim.subtle for claim, _ in spec)}

    def pose(self, spec: Quiz) -> Problem:
        parts, solution, traces = [], [], []
        for number, (claim, holds) in enumerate(spec, 1):
            key, other = ("true", "false") if holds else ("false", "true")
            why = claim.why if holds else explanation(claim)
            wording = claim.true if holds else claim.false
            options = "true", "false"
            parts.append(
                Choice(f"claim{number}", wording, key, options, mistakes={claim.slug: other})
            )
            solution.append(f"“{wording}” {key.title()}. {why}")
            if not holds and (example := counterexample(claim)) and example.figure:
                frame = Frame(solution[-1])
                traces.append(
                    Trace(f"Counterexample to claim {number}", (frame,), {}, example.figure)
                )
        statement = ("Is each claim true or false? It is true only if it has no exception.",)
        return Problem(
            statement,
            tuple(parts),
            tuple(solution),
            traces=tuple(traces),
            misconceptions={claim.slug: explanation(claim) for claim, _ in spec},
        )
