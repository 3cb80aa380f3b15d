"""Hidden tests that bring their own cases."""

from autograder.authoring import Cases, Named
from autograder.portable.checks import Run, check

from ..public.test_searches import test_copes_with_size as copes_with_size
from . import large
from .graphs import mirrored

ONE_PASS = ["depth_first_search", "depth_limited_search"]
WIDE = Cases("large", large.fans, hidden=1)
# Whichever child a depth-first search takes first, it must try every corridor here or in LONG.
BACKWARDS = Cases("large", hidden_examples=[Named(large.LONG.name, mirrored(large.LONG.value))])


@check("large", on=WIDE, unless="solves")
@check("deep", of=ONE_PASS, on=[WIDE, BACKWARDS], unless="solves")
@check("deep", of="iterative_deepening_search", on=WIDE, unless="solves")
def test_copes_with_unseen_large_spaces(run: Run) -> None:
    copes_with_size(run)
