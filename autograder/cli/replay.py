"""`arad replay`."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.errors import UsageError

from .console import reports_errors, show
from .grade import load_grader
from .options import NoSandbox


@reports_errors
def replay(
    out: Annotated[Path, typer.Argument(exists=True, help="The --out folder of `arad grade`.")],
    student: Annotated[str, typer.Argument(help="The student's ID.")],
    assignment: Annotated[
        str | None, typer.Option(help="The assignment's folder, if it has moved.")
    ] = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Run a disputed mark again, on the files and cases that gave it. It changes nothing."""
    from autograder.classes import replay as replays
    from autograder.classes.folder import ledger_path, open_output
    from autograder.portable.text import points, result_lines

    if not ledger_path(out).exists():
        raise UsageError(f"{out} is not a folder that `arad grade` wrote.")
    with open_output(out) as folder:
        disputed = replays.look_up(folder, student)
    done = replays.replay(load_grader(assignment or disputed.assignment, no_sandbox), disputed)
    basis = disputed.basis
    show(result_lines(done.result))
    show([("dim", f"Submission {basis.submission}, seed {basis.seed}.")])
    if done.changed_tests:
        show([("hint", f"Tests have changed since, for: {', '.join(done.changed_tests)}.")])
    show(("bad", difference) for difference in done.differences)
    if not done.differences:
        show([("good", "The tests give the recorded mark for every question.")])
    if basis.score != done.result.score and not done.differences:
        late = f", a late penalty of {points(basis.penalty)}" if basis.penalty else ""
        staff = "".join(f", {item} {points(given)}" for item, (given, _) in basis.staff.items())
        show([("", f"The published mark is {basis}: these tests{late}{staff}.")])
    raise typer.Exit(int(bool(done.differences)))
