from autograder.portable.checks import Failure, brief, check

TOLERANCE = 1e-6


def decision(run):
    is_pair = isinstance(run.answer, tuple | list) and len(run.answer) == 2
    assert is_pair, f"It returned {brief(run.answer)}, not (value, action)."
    return run.answer


def has_the_value(run):
    value, _ = decision(run)
    return isinstance(value, int | float) and abs(value - run.key["value"]) <= TOLERANCE


@check("choices", on="no dice")
@check("chance", on="dice")
def test_finds_the_value(run):
    if not has_the_value(run):
        value, _ = decision(run)
        # Rounded and without the action, so that all who make one mistake fail alike.
        kind = str(round(value, 4) + 0.0) if isinstance(value, int | float) else None
        raise Failure(f"The value is {run.key['value']:g}.", kind=kind)


@check("action")
def test_picks_a_best_action(run):
    """A wrong value, or none, is charged to its own line and not again here."""
    if run.returned and has_the_value(run):
        assert decision(run)[1] in run.key["actions"], f"The action is one of {run.key['actions']}."
