"""Tests of the seven searches. Each ignores what another rubric line charges for."""

from autograder.portable.checks import (
    Failure,
    Run,
    brief,
    check,
    require_unchanged_arguments,
    with_mistake,
)

from . import evidence
from .order import first_wrong_expansion
from .paths import follow, labels, solution

ORDINARY = ["plain", "trees", "limited", "cyclic", "unsolvable", "large", "extreme"]
WITH_LIMITS = ["trees", "limited", "cyclic", "unsolvable"]


def crashed_comparing(run: Run) -> bool:
    return run.error_type == "TypeError" and "not supported between" in run.error_message


def crashed_on_a_tie(run: Run) -> bool:
    """Return whether it crashed by comparing tied states, which only `manners` charges for."""
    return crashed_comparing(run) and run.key["may_tie"]


def require_solution(run: Run, mistake: str | None = None) -> None:
    """Fail if the case has a solution and the search returned none.

    If `mistake` is given, it is named in place of any that the run shows.
    """
    if not run.key["within_reach"]:
        return
    if not (path := solution(run)):
        raise with_mistake(no_solution(run), mistake or evidence.of_no_solution(run))
    if not set(path.states[:-1]) <= set(run.record.expanded):
        raise Failure("It returned a path that it never asked the problem about.")


def no_solution(run: Run) -> Failure:
    if not run.returned:
        return run.why_no_answer()
    answer = run.answer
    if answer is None or answer == "cutoff":
        return Failure(f"It returned {answer!r}, but there is a solution.", kind="gave up")
    if type(answer) is not list:
        return Failure(f"It returned {brief(answer)}, which is not a list of actions.")
    path = follow(run.case, answer)
    here = labels(run.case)[path.states[-1]]
    if path.length == len(answer):
        return Failure(f"Its actions end at {here}, which is not a goal.")
    step = brief(answer[path.length], 60)
    return Failure(f"Step {path.length + 1}, {step}, is not an action in {here}.")


@check("solves", on="plain")
def test_finds_a_solution(run: Run) -> None:
    if not crashed_on_a_tie(run):
        require_solution(run)


@check("fewest", on=ORDINARY)
def test_takes_the_fewest_actions(run: Run) -> None:
    if (path := solution(run)) and path.length > run.key["fewest"]:
        message = f"Its path has {path.length} actions, but the shortest has {run.key['fewest']}."
        raise Failure(message)


@check("cheapest", on=ORDINARY)
def test_takes_a_cheapest_path(run: Run) -> None:
    if (path := solution(run)) and path.cost > run.key["cheapest"]:
        message = f"Its path costs {path.cost}, but the cheapest costs {run.key['cheapest']}."
        wrong = None if run.case.get("inconsistent") else first_wrong_expansion(run)
        raise Failure(message, kind=wrong.kind if wrong else None)


@check("cheapest", on="extreme")
def test_copes_with_tiny_and_huge_costs(run: Run) -> None:
    test_finds_a_solution(run)


@check("order", on=ORDINARY)
def test_expands_in_a_legal_order(run: Run) -> None:
    if wrong := first_wrong_expansion(run):
        raise Failure(wrong.message, mistake=wrong.mistake, kind=wrong.kind)


@check("inconsistent", on="inconsistent")
def test_is_cheapest_under_an_inconsistent_heuristic(run: Run) -> None:
    test_finds_a_solution(run)
    test_takes_a_cheapest_path(run)


@check("limit", on=WITH_LIMITS)
def test_keeps_to_the_limit(run: Run) -> None:
    limit = run.case["limit"]
    if (path := solution(run)) and path.length > limit:
        raise Failure(f"Its path has {path.length} actions, but the limit is {limit}.")
    require_solution(run)


@check("cutoff", on=WITH_LIMITS)
def test_tells_cutoff_from_failure(run: Run) -> None:
    # Stopping a level short makes a cutoff of a space that just fits.
    if not (
        run.returned and run.answer == "cutoff" and run.key["longest"] == run.case["limit"] - 1
    ):
        test_tells_them_apart_near_the_limit(run)


@check("cutoff", on=WITH_LIMITS, unless="limit")
def test_tells_them_apart_near_the_limit(run: Run) -> None:
    if run.key["within_reach"] or solution(run):
        return
    if not run.returned:
        raise with_mistake(run.why_no_answer(), evidence.of_no_answer(run))
    right: list[str | None]
    if run.key["fewest"] is not None:
        right, why = ["cutoff"], "a solution lies beyond the limit"
    elif run.key["longest"] < run.case["limit"]:
        right, why = [None], "no path is as long as the limit"
    else:
        right, why = ["cutoff", None], "there is no solution"
    if run.answer not in right:
        expected = " or ".join(map(repr, right))
        message = f"It returned {brief(run.answer)}, not {expected}, though {why}."
        other = run.answer is False or run.answer == []
        raise Failure(message, mistake="failure-not-none" if other else None)


@check("ends", on=["trees", "cyclic", "unsolvable"])
def test_copes_with_cycles_and_failure(run: Run) -> None:
    if crashed_on_a_tie(run):
        return
    if run.key["within_reach"]:
        require_solution(run)
    elif not run.returned:
        raise with_mistake(run.why_no_answer(), evidence.of_no_answer(run))
    elif run.answer is not None:
        message = f"There is no solution, but it returned {brief(run.answer)}, not None."
        raise Failure(message, mistake="failure-not-none")


@check("start", on="at goal")
def test_starts_at_a_goal(run: Run) -> None:
    if run.case.get("limit") != 0:
        test_starts_at_a_goal_even_at_the_limit(run)


@check("start", of="depth_limited_search", on="at goal", unless="limit")
def test_starts_at_a_goal_even_at_the_limit(run: Run) -> None:
    if not crashed_on_a_tie(run) and not (run.returned and run.answer == []):
        untested = not getattr(run.record, "tested_start", True)
        mistake = "goal-not-returned" if run.returned and run.answer is None else None
        raise Failure(
            f"The start is a goal, so the answer is [], not {run.outcome()}.",
            mistake="start-goal-missed" if untested else mistake,
        )


@check("start", on="plain")
def test_returns_a_list(run: Run) -> None:
    if container := getattr(run.record, "container", None):
        raise Failure(f"It returned a {container}, not a list.", mistake="path-not-a-list")


@check("manners")
def test_compares_and_changes_nothing(run: Run) -> None:
    if crashed_comparing(run):
        raise Failure(str(run.why_no_answer()), mistake="compares-states")
    require_unchanged_arguments(run)


@check("manners", on="odd", unless="solves")
def test_takes_any_states_and_actions(run: Run) -> None:
    require_solution(run, "falsy-state" if run.case["style"] in ("numbers", "falsy") else None)


@check("large", on="large", unless="solves")
@check("deep", on="large", unless="solves")
def test_copes_with_size(run: Run) -> None:
    if not crashed_on_a_tie(run):
        require_solution(run)
