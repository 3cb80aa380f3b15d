"""The three models, judged by what they allow and not by how they are built.

A case has the `arguments`, and `trials`: answers that obey the rules. Its key has the `domains`
that the rules give, and for each variable the later ones that are its `rivals` for a value.
"""

from typing import Any

from autograder.portable.checks import Failure, Run, brief, check, require_unchanged_arguments


def has_right_variables(run: Run) -> bool:
    wanted = run.key["domains"]
    if not run.returned or len(run.answer) != len(wanted):
        return False
    return all(x in run.answer for x in wanted)


def require_variables(run: Run) -> None:
    wanted = list(run.key["domains"])
    if run.answer is not None and not has_right_variables(run):
        missing = [f"lacks the variable {x!r}" for x in wanted if x not in run.answer]
        extra = [f"has a variable {brief(x)}" for x in run.answer if x not in wanted]
        raise Failure(f"It {[*missing, *extra, 'lists a variable twice'][0]}.", kind="variables")


def domains_of(run: Run) -> dict[Any, list[Any]]:
    return dict(zip(run.answer, run.record.domains, strict=True))


@check("variables", on="plain")
def test_has_variables_and_constraints(run: Run) -> None:
    require_variables(run)
    if run.key["telling"] and not run.record.strict:
        raise Failure("It allows every two variables to take the same value.")
    if run.key["telling"] and not run.record.fits:
        raise Failure("It refuses every pair of values that it is asked about.")


def _is_clue(run: Run, x: Any) -> bool:
    return run.question == "Sudoku" and bool(run.case["arguments"][0][x[0]][x[1]])


def _missing_rule(run: Run, x: Any, y: Any) -> str | None:
    """Return the mistake of a model that lets these two rivals share a value."""
    if run.question == "Sudoku" and x[0] != y[0] and x[1] != y[1]:
        return "sudoku-ignores-box"
    return "shifts-same-night" if run.question == "ShiftSchedule" and x[0] == y[0] else None


@check("domains")
def test_domains_are_right(run: Run) -> None:
    if not has_right_variables(run):
        return
    domains = domains_of(run)
    for x, values in ((x, domains[x]) for x in run.key["domains"]):
        for value in values:
            if value not in run.key["domains"][x]:
                raise Failure(
                    f"{x!r} has {brief(value)} in its domain, which the rules forbid.",
                    kind=f"{x}",
                    mistake="sudoku-ignores-clues" if _is_clue(run, x) else None,
                )
        for trial in run.case["trials"]:
            if trial[x] not in values:
                raise Failure(f"{x!r} should have {trial[x]!r} in its domain.", kind="missing")


@check("rules")
def test_forbids_every_clash(run: Run) -> None:
    if not has_right_variables(run):
        return
    ends = [run.answer[int(place)] for place in run.record.strict.split()]
    strict = set(zip(ends[::2], ends[1::2], strict=True))
    domains, legal = domains_of(run), run.key["domains"]
    order = list(legal)
    for x, later in zip(order, run.key["rivals"], strict=True):
        for y in map(order.__getitem__, later):
            if (x, y) not in strict and (y, x) not in strict:
                common = [
                    a for a in legal[x] if a in legal[y] and a in domains[x] and a in domains[y]
                ]
                if common:
                    raise Failure(
                        f"Nothing stops {x!r} and {y!r} from both taking {common[0]!r}.",
                        kind=f"{x} {y}",
                        mistake=_missing_rule(run, x, y),
                    )


@check("rules")
def test_accepts_what_obeys_the_rules(run: Run) -> None:
    if has_right_variables(run):
        for trial, refusal in zip(run.case["trials"], run.record.refused, strict=True):
            if refusal:
                x, y = (run.answer[place] for place in refusal)
                said = f"{x!r} = {trial[x]!r} together with {y!r} = {trial[y]!r}"
                raise Failure(f"It refuses {said}, which the rules allow.", kind="strict")


@check("mutual")
def test_constraints_read_the_same_from_both_ends(run: Run) -> None:
    if not has_right_variables(run):
        return
    for x in run.record.unlisted:
        raise Failure(f"{x!r} has no entry in `neighbors`.", mistake="model-island-unlisted")
    for y in run.record.unknown_neighbours:
        raise Failure(
            f"{brief(y)} is listed as a neighbour, but is not a variable.", kind="stranger"
        )
    for i, j in run.record.one_way:
        x, y = run.answer[i], run.answer[j]
        if i == j:
            raise Failure(f"{x!r} is its own neighbour.", mistake="model-own-neighbour")
        raise Failure(
            f"{x!r} lists {y!r}, but {y!r} does not list it.", mistake="csp-one-direction"
        )
    if run.record.asymmetric:
        i, a, j, b = run.record.asymmetric
        x, y = run.answer[i], run.answer[j]
        message = f"allows{(x, a, y, b)} differs from allows{(y, b, x, a)}."
        raise Failure(message, mistake="csp-one-direction")


@check("any_input")
def test_takes_any_input(run: Run) -> None:
    require_variables(run)
    require_unchanged_arguments(run)
