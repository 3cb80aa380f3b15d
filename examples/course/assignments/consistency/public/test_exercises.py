from autograder.portable.checks import check, require_unchanged_arguments


@check("revises", on="one constraint")
@check("propagates", on="networks")
def test_leaves_the_supported_values(run):
    assert run.answer is not None, "It returned None, but no domain is emptied."
    assert run.answer == run.key, "These are not the values that have support."


@check("wipeout", on="hopeless")
def test_notices_an_empty_domain(run):
    assert run.answer is None, "A domain is emptied here, so the answer is None."


@check("manners")
def test_changes_nothing(run):
    require_unchanged_arguments(run)
