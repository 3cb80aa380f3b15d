"""The two puzzle heuristics, and the student's own."""

from autograder.portable.checks import Failure, Run, brief, check, with_mistake

SAVINGS = {"admissible": 25, "saves_more": 50, "saves_most": 70, "saves_nearly_all": 90}  # percent
FIXED_WIDTH = {
    "misplaced_tiles": "misplaced-fixed-width",
    "manhattan_distance": "manhattan-fixed-width",
}


@check("eight_puzzle", on="standard")
@check("blank", on="blank astray")
@check("any_board", on="any board")
def test_gives_the_exact_value(run: Run) -> None:
    if run.returned and run.answer == run.key:
        return
    if run.returned:
        kind = repr(float(run.answer)) if type(run.answer) in (int, float) else None
        failure = Failure(f"It returned {brief(run.answer)}, not {run.key}.", kind=kind)
    else:
        failure = run.why_no_answer()
    if len(run.case[0]) != 9:
        # Code that is written for the 8-puzzle goes wrong on other boards in any number of ways.
        failure.kind = "another size"
        raise with_mistake(failure, FIXED_WIDTH[run.question])
    raise failure


@check("blank", on="any board, blank astray", unless="any_board")
def test_leaves_out_the_blank_on_any_board(run: Run) -> None:
    test_gives_the_exact_value(run)


def overestimated(run: Run) -> int | None:
    """Return the index of the first state whose estimate is not from 0 to the true cost."""
    for place, (estimate, truth) in enumerate(zip(run.answer, run.key["truth"], strict=True)):
        if not (isinstance(estimate, int | float) and 0 <= estimate <= truth + 1e-9):
            return place
    return None


@check("admissible")
def test_never_overestimates(run: Run) -> None:
    if (place := overestimated(run)) is not None:
        estimate, truth = run.answer[place], run.key["truth"][place]
        raise Failure(
            f"It estimates {brief(estimate)}. With no walls the monkey needs {truth} steps, "
            f"so the estimate must be a number from 0 to {truth}."
        )


def work(run: Run) -> int:
    """Count the states whose g + h is below the best solution's cost. A* must expand those."""
    pairs = zip(run.answer, run.key["slack"], strict=True)
    return sum(estimate < slack - 1e-9 for estimate, slack in pairs)


def require_saving(run: Run, percent: int) -> None:
    if overestimated(run) is None and work(run) * 100 > len(run.answer) * (100 - percent):
        saved = 100 * (len(run.answer) - work(run)) // len(run.answer)
        raise Failure(
            f"It saves {saved}% of the work, not {percent}%: A* must still expand {work(run)} of "
            f"the {len(run.answer)} states that it would with no heuristic."
        )


@check("admissible", on="gardens")
def test_saves_some_work(run: Run) -> None:
    require_saving(run, SAVINGS["admissible"])


@check("saves_more", on="gardens")
def test_saves_more(run: Run) -> None:
    require_saving(run, SAVINGS["saves_more"])


@check("saves_most", on="gardens")
def test_saves_most(run: Run) -> None:
    require_saving(run, SAVINGS["saves_most"])


@check("saves_nearly_all", on="gardens")
def test_saves_nearly_all(run: Run) -> None:
    require_saving(run, SAVINGS["saves_nearly_all"])
