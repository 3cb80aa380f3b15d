"""Iterative deepening, on the grader's clock."""

from autograder.portable.checks import Failure, Run, brief, check

from .decisions import require_answer, require_best_move
from .evidence import ACTION_ALONE, of_no_move

TIMED = "iterative_deepening_move"
GRACE = 12  # states that may still be estimated once the time is up


def _mistake_in_timing(run: Run) -> str | None:
    depths = getattr(run.record, "depths", [])  # at which it estimated a state
    if not getattr(run.record, "looked", True) and run.record.late:
        return "timed-clock-ignored"
    if run.returned and run.record.move and any(d > 1 and d - 1 not in depths for d in depths):
        return "timed-skips-depths"
    return None


@check("plays", on="plain")
@check("deepest", on=["hurried", "large"])
@check("numbers", of=TIMED, on="numbers")
@check("manners", of=TIMED, on="odd")
def test_plays_the_move_of_the_deepest_finished_search(run: Run) -> None:
    # Finishing a search too late is charged to the rubric line `prompt`.
    late = run.key["best_deeper"] if getattr(run.record, "finished_deeper", False) else []
    try:
        require_answer(run)
        if run.answer is None or run.record.move not in late:
            require_best_move(run, run.answer, run.key["best"])
    except Failure as failure:
        failure.mistake = _mistake_in_timing(run) or failure.mistake
        raise


@check("prompt", on=["hurried", "large"])
def test_stops_when_the_time_is_up(run: Run) -> None:
    if (late := getattr(run.record, "late", 0)) > GRACE:
        message = f"After the time was up it estimated {late} more states; {GRACE} are allowed."
        raise Failure(message, mistake="timed-overruns")


@check("early", on="short")
def test_returns_once_the_game_is_solved(run: Run) -> None:
    if run.ending in ("budget", "time"):
        message = "The whole game can be searched in the time, but it did not return."
        raise Failure(message, mistake="timed-never-done")
    test_plays_the_move_of_the_deepest_finished_search(run)


@check("stops", of=ACTION_ALONE, on="stops")
def test_copes_with_no_game_or_no_time(run: Run) -> None:
    require_answer(run)
    if not run.case["kids"][0]:
        if run.answer is not None:
            message = f"The game is over, so the answer is None, not {brief(run.answer)}."
            paired = of_no_move(run, run.answer) == "move-with-value"
            raise Failure(message, mistake="move-with-value" if paired else "root-mishandled")
    elif run.answer is None or run.record.move is None:
        message = f"Any legal action would do here, but it returned {brief(run.answer)}."
        raise Failure(message, mistake=of_no_move(run, run.answer))
