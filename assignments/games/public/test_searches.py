"""Minimax, alpha-beta and SSS*. Each test passes over what another rubric line charges."""

from autograder.portable.checks import Failure, Run, brief, check, require_unchanged_arguments

from .decisions import (
    excused,
    has_right_value,
    read_beyond,
    require_best_move,
    require_value,
    value_of,
)

SEARCHES = ["minimax", "alpha_beta", "depth_limited_alpha_beta", "sss_star"]
TREES = ["plain", "ties", "deep", "min", "bank", "large"]


@check("value", on=["plain", "ties", "deep", "bank"])
@check("estimates", on=["plain", "ties", "deep", "bank"])
@check("numbers", of=SEARCHES, on="numbers")
@check("games", on=["games", "large"])
@check("limit", on="limit")
@check("ends", on="ends")
@check("manners", of=SEARCHES, on="odd")
def test_finds_the_value(run: Run) -> None:
    if run.error_type == "TypeError" and "not supported between" in run.error_message:
        mistake = "compares-actions" if "style" in run.case else None
        raise Failure(str(run.why_no_answer()), mistake=mistake, kind="compares")
    if run.error_type == "UnboundLocalError" and "extreme" in run.case:  # no move beat the start
        raise Failure(str(run.why_no_answer()), mistake="minimax-finite-sentinel")
    if not excused(run):
        require_value(run)


@check("sides", of=SEARCHES, on="min")
def test_finds_the_value_when_min_starts(run: Run) -> None:
    require_value(run)


@check("move")
def test_chooses_a_best_move(run: Run) -> None:
    if run.key["best"] and has_right_value(run):
        if run.answer[1] is None and run.key["value"] in (-1, 0, 1) and "extreme" in run.case:
            return  # no move beat the number that it started from: the line for utilities has that
        require_best_move(run, run.answer[1], run.key["best"])


@check("stops", of=SEARCHES, on="stops")
def test_stops_at_the_root(run: Run) -> None:
    if _estimated_a_finished_game(run) or (excused(run) and not has_right_value(run)):
        return
    if value_of(run) != run.key["value"] or run.answer[1] is not None:
        stopped = value_of(run) is not None and run.answer[1] is None and run.record.read == [0]
        raise Failure(
            f"The search stops at the root, so the answer is ({run.key['value']}, None), "
            f"not {brief(run.answer)}.",
            mistake=None if stopped else "root-not-tested",
        )


@check("ends", on="stops")
def test_does_not_estimate_a_finished_game(run: Run) -> None:
    if _estimated_a_finished_game(run):
        require_value(run)


def _estimated_a_finished_game(run: Run) -> bool:
    estimated = getattr(run.record, "estimated", None) == "terminal"
    return estimated and not run.case["kids"][0] and value_of(run) != run.key["value"]


@check("prunes", on=TREES)
@check("best_first", on=TREES)
def test_reads_only_the_leaves_that_it_must(run: Run) -> None:
    if has_right_value(run) and (wrong := read_beyond(run, "may_read")):
        raise Failure(wrong.message, kind=wrong.kind)


@check("equality", on=TREES)
def test_prunes_on_equality(run: Run) -> None:
    wrong = has_right_value(run) and read_beyond(run, "reads")
    if not wrong or read_beyond(run, "may_read"):
        return
    if sorted(run.record.read) not in run.key["excused_reads"]:
        raise Failure(f"{wrong.message} A cut needs only alpha >= beta.", kind=wrong.kind)


@check("manners")
def test_changes_nothing(run: Run) -> None:
    require_unchanged_arguments(run)
