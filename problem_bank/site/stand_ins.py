"""The site's own draws for kinds whose problems are put together from a few pieces.

The pools split whole problems, but two of these that differ can share a claim or a story, and so
its answer. The site therefore uses pieces that the kind itself never draws.
"""

from typing import Any

from ..concepts.true_false import Quiz, TrueOrFalse
from ..kind import Kind, Want
from ..rng import Rng
from ..search.formulation import Formulation, Task
from ..search.worlds import COMPONENTS, dial, jugs, lamps
from .claims import CLAIMS

UNITS = (7, 11)  # the kind's jugs hold at most 10, and its dials turn in steps of 2 to 4
SPAN = 5  # and its actions flip at most 4 lamps


class PracticeClaims(TrueOrFalse):
    def draw(self, rng: Rng, want: Want) -> Quiz:
        count, subtle = want.pick("claims", rng), want.pick("subtle", rng)
        picked = rng.sample((claim for claim in CLAIMS if claim.subtle), subtle)
        picked += rng.sample((claim for claim in CLAIMS if not claim.subtle), count - subtle)
        return tuple((claim, rng.chance(0.5)) for claim in rng.shuffled(picked))


class PracticeStories(Formulation):
    def draw(self, rng: Rng, want: Want) -> Task:
        unit, size = rng.choice(UNITS), want.pick("reachable", rng)
        short, long = sorted(rng.sample(range(1, min(size, 7)), 2))
        match rng.integer(1, 9):  # dials are the likeliest to be kept, so they are drawn least
            case 1:
                world = dial(*(unit * n for n in (size, short, long, rng.integer(1, size - 1))))
            case 2 | 3 | 4 | 5:
                world = jugs(unit * short, unit * long, unit * rng.integer(1, long - 1))
            case _:
                count = SPAN + rng.integer(1, 3)
                world = lamps(SPAN, *(rng.integer(0, 1) for _ in range(count)))
        return Task(world, tuple(rng.sample(range(len(COMPONENTS)), 4)))


_STAND_INS: dict[type, Kind[Any]] = {TrueOrFalse: PracticeClaims(), Formulation: PracticeStories()}


def for_practice(kind: Kind[Any]) -> Kind[Any]:
    """Return the kind that the site uses in place of `kind`, which is usually `kind` itself."""
    return _STAND_INS.get(type(kind), kind)
