"""An evaluation must hold up on positions that the kit does not show."""

from autograder.authoring import Cases
from autograder.portable.checks import Run, check

from ..public.test_evaluations import require_ranking
from .positions import UNSEEN


@check("ranks", on=Cases("unseen", hidden_examples=[UNSEEN]))
def test_ranks_unseen_positions_better_than_chance(run: Run) -> None:
    require_ranking(run, 55, "pairs of unseen positions")
