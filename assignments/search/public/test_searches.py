"""The seven searches. Each test is one rubric line, and passes over what another line charges."""

from autograder.portable.checks import Failure, Run, brief, check, require_unchanged_arguments

from .order import departure
from .paths import crashed_comparing, require_solution, solution, tripped_on_a_tie

ORDINARY = ["plain", "trees", "limited", "cyclic", "unsolvable", "odd", "large", "extreme"]


@check("solves", on="plain")
def test_finds_a_solution(run: Run) -> None:
    if not tripped_on_a_tie(run):
        require_solution(run)


@check("fewest", on=ORDINARY)
def test_takes_the_fewest_actions(run: Run) -> None:
    if (path := solution(run)) and path.length > run.key["fewest"]:
        raise Failure(f"Its path has {path.length} actions, but one has only {run.key['fewest']}.")


@check("cheapest", on=ORDINARY)
def test_takes_a_cheapest_path(run: Run) -> None:
    if (path := solution(run)) and path.cost > run.key["cheapest"]:
        raise Failure(f"Its path costs {path.cost}, but one costs {run.key['cheapest']}.")


@check("cheapest", on="extreme")
def test_copes_with_tiny_and_huge_costs(run: Run) -> None:
    test_finds_a_solution(run)


@check("order", on=ORDINARY)
def test_expands_in_a_legal_order(run: Run) -> None:
    if wrong := departure(run):
        raise Failure(wrong.message)


@check("inconsistent", on="inconsistent")
def test_is_cheapest_under_an_inconsistent_heuristic(run: Run) -> None:
    if not tripped_on_a_tie(run):
        require_solution(run)
        test_takes_a_cheapest_path(run)


@check("limit", on=["trees", "limited", "cyclic", "unsolvable"])
def test_keeps_to_the_limit(run: Run) -> None:
    limit = run.case["limit"]
    if (path := solution(run)) and path.length > limit:
        raise Failure(f"Its path has {path.length} actions, but the limit is {limit}.")
    require_solution(run)


@check("cutoff", on=["trees", "limited", "cyclic", "unsolvable"])
def test_tells_cutoff_from_failure(run: Run) -> None:
    if run.key["within_reach"] or solution(run):
        return
    right: list[str | None]
    if run.key["fewest"] is not None:
        right, why = ["cutoff"], "a solution lies beyond the limit"
    elif not run.key["reaches_limit"]:
        right, why = [None], "no path is as long as the limit"
    else:
        right, why = ["cutoff", None], "there is no solution"
    if run.answer not in right:
        expected = " or ".join(map(repr, right))
        raise Failure(f"It returned {brief(run.answer)}, not {expected}, though {why}.")


@check("ends", on=["trees", "cyclic", "unsolvable"])
def test_copes_with_cycles_and_failure(run: Run) -> None:
    if tripped_on_a_tie(run):
        return
    if run.ending in ("budget", "recursion") and run.case["style"] == "pairs":
        # The same spaces come first with letters for states, and it got through those.
        raise Failure(str(run.why_no_answer()), mistake="identity-not-equality", kind="runaway")
    if run.key["within_reach"]:
        require_solution(run)
    elif not run.returned:
        failure = run.why_no_answer()
        if run.error_type == "KeyError":
            failure.mistake = "rebuild-after-failure"
        elif run.error_type in ("IndexError", "Empty") or run.ending == "sleep":
            failure.mistake = "empty-frontier"
        raise failure
    elif run.answer is not None:
        built = type(run.answer) is list and run.answer
        raise Failure(
            f"There is no solution, but it returned {brief(run.answer)}, not None.",
            mistake="rebuild-after-failure" if built else "failure-not-none",
        )


@check("start", on="at goal")
def test_starts_at_a_goal(run: Run) -> None:
    if not tripped_on_a_tie(run) and not (run.returned and run.answer == []):
        untested = not getattr(run.record, "tested_start", True)
        mistake = "empty-path-as-failure" if run.returned and run.answer is None else None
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


@check("manners", on="odd")
def test_takes_any_states_and_actions(run: Run) -> None:
    try:
        require_solution(run)
    except Failure as failure:
        falsy = run.case["style"] in ("numbers", "falsy") and run.returned
        failure.mistake = "falsy-state" if falsy else failure.mistake
        raise


@check("large", on="large")
@check("deep", on="large")
def test_copes_with_size(run: Run) -> None:
    if not tripped_on_a_tie(run):
        require_solution(run)
