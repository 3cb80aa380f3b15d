"""Chess material, and the student's own evaluation of Connect Four."""

import math
from bisect import bisect_left, bisect_right
from itertools import chain

from autograder.portable.checks import Failure, Run, brief, check, once_per_run, with_mistake

from .decisions import is_close, is_number


@check("material", on="heavy pieces")
@check("pieces", on="all pieces")
@check("board_only", on="whole record")
@check("mean", on="no bonus")
def test_gives_the_right_number(run: Run) -> None:
    if not is_close(run.answer, run.key):
        kind = f"{run.answer:.6g}" if is_number(run.answer) else None
        raise Failure(f"It returned {brief(run.answer)}, not {run.key}.", kind=kind)


@check("bonus", on="bonus", unless="mean")
@check("unvisited", on="unvisited")
def test_gives_the_right_score(run: Run) -> None:
    """These lines count only when the mean is right, so a wrong score means a wrong bonus."""
    try:
        test_gives_the_right_number(run)
    except Failure as failure:
        mistake = "ucb-unvisited-mishandled" if run.key == math.inf else "ucb-bonus-misformed"
        proved = run.key == math.inf or (run.returned and is_number(run.answer))
        raise with_mistake(failure, mistake if proved else None) from None


@once_per_run
def percent_ranked_rightly(run: Run) -> float:
    """Return the percentage of pairs in which X's win scores above O's. A tie counts half."""
    for_x, for_o = run.answer
    for estimate in [*for_x, *for_o]:
        if not is_number(estimate) or estimate != estimate:
            raise Failure(f"It returned {brief(estimate)}, which is not a number.")
    for_o = sorted(for_o)
    halves = sum(bisect_left(for_o, x) + bisect_right(for_o, x) for x in for_x)
    return 50 * halves / (len(for_x) * len(for_o))


def require_ranking(run: Run, percent: int, pairs: str = "pairs") -> None:
    if (reached := percent_ranked_rightly(run)) < percent:
        raise Failure(
            f"It ranks {int(reached)}% of the {pairs} rightly, not {percent}%.",
            mistake="eval-sign-reversed" if reached <= 40 else None,
        )


@check("ranks", on="positions")
def test_ranks_better_than_chance(run: Run) -> None:
    require_ranking(run, 60)


@check("ranks_more", on="positions")
def test_ranks_more(run: Run) -> None:
    require_ranking(run, 75)


@check("ranks_most", on="positions")
def test_ranks_most(run: Run) -> None:
    require_ranking(run, 82)


@check("in_range")
def test_never_outweighs_a_real_win(run: Run) -> None:
    for estimate in chain(*run.answer):
        if not is_number(estimate):
            raise Failure(f"It returned {brief(estimate)}, which is not a number.")
        if not -1 < estimate < 1:
            message = f"It returned {brief(estimate)}, which is not strictly between -1 and 1."
            raise Failure(message, mistake="eval-out-of-range")
