from autograder.portable.checks import (
    Failure,
    brief,
    check,
    once_per_run,
    require_unchanged_arguments,
)


@once_per_run
def is_right(run):
    return run.answer == run.key


@check("right")
def test_doubles(run):
    if not is_right(run):
        raise Failure(f"It returned {brief(run.answer)}.", kind="wrong")


@check("unchanged", unless=["right"])
def test_changes_nothing(run):
    require_unchanged_arguments(run)
