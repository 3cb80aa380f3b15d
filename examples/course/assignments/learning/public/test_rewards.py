from autograder.portable.checks import Failure, check, require_key


@check("best", on="one step")
@check("discounts", on="chains")
@check("converges", on="loops", unless="discounts")
def test_utilities_are_close(run):
    _, gamma, epsilon = run.case
    assert isinstance(run.answer, dict), "Return a dict with the utility of every state."
    for state, right in run.key.items():
        value = run.answer.get(state)
        assert isinstance(value, int | float), f"U({state}) is {value!r}, which is not a number."
        if not abs(value - right) <= epsilon / gamma + 1e-9:
            side = "high" if value > right else "low"
            raise Failure(
                f"U({state}) is {value}, and should be {right:.6g}.", kind=f"{state} is too {side}"
            )


@check("learns", on="one step")
@check("bootstraps", on="one action")
@check("explores", on="choices", unless="bootstraps")
@check("trials", on="trials", unless="bootstraps")
def test_acts_and_learns_as_the_textbook_does(run):
    require_key(run)
