"""Tests of minimax, alpha-beta and SSS*. Each ignores what another rubric line charges for."""

from autograder.portable.checks import Failure, Run, brief, check, require_unchanged_arguments

from . import evidence
from .decisions import (
    excused,
    has_right_value,
    is_pair,
    read_beyond,
    require_answer,
    require_best_move,
    require_value,
    stopped_at_one,
    value_of,
)

SEARCHES = ["minimax", "alpha_beta", "depth_limited_alpha_beta", "sss_star"]
TREES = ["plain", "ties", "deep", "min", "bank", "large"]


@check("value", on=["plain", "ties", "deep", "bank"])
@check("estimates", on=["plain", "ties", "deep", "bank"])
@check("numbers", of=SEARCHES, on="numbers")
@check("games", on=["games", "large"])
@check("games", of="depth_limited_alpha_beta", on="two depths", unless="limit")
@check("limit", on="limit")
@check("ends", on="ends")
@check("manners", of=SEARCHES, on="odd")
def test_finds_the_value(run: Run) -> None:
    if not excused(run):
        require_value(run)


@check("sides", of=SEARCHES, on="min")
def test_finds_the_value_when_min_starts(run: Run) -> None:
    if not stopped_at_one(run):
        require_value(run)


@check("move", unless=["value", "estimates"])
def test_chooses_a_best_move(run: Run) -> None:
    if run.key["best"] and has_right_value(run) and "meets_at_other_depths" not in run.case:
        if run.answer[1] is None and run.key["value"] in (-1, 0, 1) and "extreme" in run.case:
            return  # no move was better than its starting value, which `numbers` charges for
        require_best_move(run, run.answer[1], run.key["best"])


@check("stops", of=SEARCHES, on="over", unless="ends")
@check("stops", of=SEARCHES, on="over, with moves", unless=["ends", "manners"])
@check("stops", of="depth_limited_alpha_beta", on="no depth", unless="limit")
def test_stops_at_the_root(run: Run) -> None:
    require_answer(run)
    if excused(run) or (value_of(run) == run.key["value"] and run.answer[1] is None):
        return
    mistake: str | None = "root-mishandled"
    if not is_pair(run.answer):
        mistake = "result-not-pair"
    elif run.answer[1] is None and run.record.read == [0]:  # it stopped, but with a wrong value
        mistake = evidence.of_wrong_value(run, value_of(run))
    raise Failure(
        f"The search stops at the root, so the answer is ({run.key['value']}, None), "
        f"not {brief(run.answer)}.",
        mistake=mistake,
    )


@check("prunes", on=TREES)
@check("best_first", on=TREES)
def test_reads_only_the_leaves_that_it_must(run: Run) -> None:
    if has_right_value(run) and (wrong := read_beyond(run, "may_read")):
        raise Failure(wrong.message, kind=wrong.kind, mistake=evidence.of_extra_reads(run))


@check("equality", on=TREES, unless="prunes")
def test_prunes_on_equality(run: Run) -> None:
    if has_right_value(run) and (wrong := read_beyond(run, "reads")):
        raise Failure(f"{wrong.message} A cut needs only alpha >= beta.", kind=wrong.kind)


@check("equality", on="equal")
def test_makes_some_cut_on_equality(run: Run) -> None:
    """Unlike the test above, this is charged even to a search that omits other cuts too."""
    leaves = {node for node, below in enumerate(run.case["kids"]) if not below}
    if has_right_value(run) and leaves <= {*run.record.read} and not evidence.of_extra_reads(run):
        test_prunes_on_equality(run)


@check("manners")
def test_changes_nothing(run: Run) -> None:
    require_unchanged_arguments(run)
