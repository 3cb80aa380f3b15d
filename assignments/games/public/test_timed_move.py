"""Iterative deepening, on the grader's clock."""

from autograder.portable.checks import Failure, Run, brief, check

from .decisions import require_best_move

TIMED = "iterative_deepening_move"
GRACE = 12  # states that may still be estimated once the time is up


@check("plays", on="plain")
@check("deepest", on=["hurried", "large"])
@check("numbers", of=TIMED, on="numbers")
@check("manners", of=TIMED, on="odd")
def test_plays_the_move_of_the_deepest_finished_search(run: Run) -> None:
    # Finishing a search too late is charged to the line for promptness.
    late = run.key["best_deeper"] if getattr(run.record, "finished_deeper", False) else []
    try:
        if run.answer is None or run.record.move not in late:
            require_best_move(run, run.answer, run.key["best"])
    except Failure as failure:
        if not getattr(run.record, "looked", True) and run.record.late:
            failure.mistake = "timed-clock-ignored"
        raise


@check("prompt", on=["hurried", "large"])
def test_stops_when_the_time_is_up(run: Run) -> None:
    if (late := getattr(run.record, "late", 0)) > GRACE:
        message = f"After the time was up it estimated {late} more states; {GRACE} are allowed."
        raise Failure(message, mistake="timed-overruns")


@check("early", on="short")
def test_returns_once_the_game_is_solved(run: Run) -> None:
    if run.ending in ("budget", "time"):
        message = "It had seen the whole game, but went on searching."
        raise Failure(message, mistake="timed-never-done")
    require_best_move(run, run.answer, run.key["best"])


@check("stops", of=[TIMED, "mcts"], on="stops")
def test_copes_with_no_game_or_no_time(run: Run) -> None:
    if not run.case["kids"][0]:
        if run.answer is not None:
            message = f"The game is over, so the answer is None, not {brief(run.answer)}."
            raise Failure(message, mistake="root-not-tested")
    elif run.answer is None or run.record.move is None:
        message = f"Any legal action would do here, but it returned {brief(run.answer)}."
        raise Failure(message, mistake="no-move" if run.answer is None else None)
