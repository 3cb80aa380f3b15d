"""Hidden tests that bring their own cases."""

from autograder.authoring import Cases
from autograder.portable.checks import Run, check

from ..public.test_searches import test_copes_with_size as copes_with_size
from . import large

WIDE = Cases("large", large.fans, hidden=1)
BUSY = Cases("large", hidden_examples=[large.spokes(21, 50)])
DEEP = Cases("large", hidden_examples=[large.corridor(500)])
# Iterative deepening walks a corridor once for each step in it.
DEEP_IN_PASSES = Cases("large", hidden_examples=[large.corridor(120)])


@check("large", on=[WIDE, BUSY, DEEP])
@check("deep", of=["depth_first_search", "depth_limited_search"], on=[WIDE, DEEP])
@check("deep", of="iterative_deepening_search", on=[WIDE, DEEP_IN_PASSES])
def test_copes_with_unseen_large_spaces(run: Run) -> None:
    copes_with_size(run)
