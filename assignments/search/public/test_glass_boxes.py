"""The formulation. A case is the number of boxes; the answer describes each state on the way."""

from autograder.portable.checks import Failure, Run, brief, check

from .harness_boxes import SHORT_ROW


def is_left_out(run: Run) -> bool:
    """Return whether the harness skipped this row of boxes. Fail if a short row has no answer."""
    if run.answer is None and run.case <= SHORT_ROW:
        raise Failure("The boxes could not be unlocked one after another.")
    return run.answer is None


@check("banana")
def test_reaches_the_banana_after_every_box(run: Run) -> None:
    if is_left_out(run):
        return
    goals = [unlocks for unlocks, (_, is_goal) in enumerate(run.answer) if is_goal]
    if not goals:
        raise Failure(f"After {len(run.answer) - 1} unlocks, the goal has not been reached.")
    if goals[0] != run.case:
        raise Failure(
            f"The goal is reached after {goals[0]} unlocks, but there are {run.case} boxes.",
            mistake="boxes-off-by-one" if abs(goals[0] - run.case) == 1 else None,
        )


@check("unlocks")
def test_offers_only_the_possible_unlock(run: Run) -> None:
    for unlocks, (offered, _) in enumerate(run.answer or ()):
        possible = int(unlocks < run.case)
        if offered != possible:
            raise Failure(
                f"After {unlocks} unlocks it offers {offered} actions, not {possible}.",
                mistake="boxes-impossible-action" if offered > possible else None,
            )


@check("costs")
def test_every_unlock_costs_the_same(run: Run) -> None:
    costs = run.record.costs if run.answer else []
    if costs not in ([0] * len(costs), [1] * len(costs)):
        raise Failure(f"The unlocks cost {brief(costs)}.")


@check("states")
def test_states_hold_everything(run: Run) -> None:
    if is_left_out(run):
        return
    if not run.record.hashable:
        raise Failure("A state or an action cannot be hashed.", mistake="boxes-unhashable")
    if run.record.repeatable is not True:
        message = "Asked about the same states a second time, it answers differently."
        raise Failure(message, mistake="boxes-state-elsewhere")
