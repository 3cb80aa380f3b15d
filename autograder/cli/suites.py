"""`arad test`."""

from pathlib import Path
from typing import Annotated

import typer

from .console import track
from .options import AssignmentName, NoSandbox, SandboxChoice, sandbox_kind

PASSES_OPTIONS_ON = {"allow_extra_args": True, "ignore_unknown_options": True}


def test(
    context: typer.Context,
    name: AssignmentName,
    submission: Annotated[
        Path | None, typer.Option(exists=True, help="What to test. By default, the reference.")
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="Run only what the kit runs.")] = False,
    sandbox: SandboxChoice = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Run the public and hidden suites under pytest. Other options, such as -k, go to pytest."""
    from autograder.common.errors import UsageError
    from autograder.course.lookup import find_assignment
    from autograder.grading.under_pytest import run_pytest, staff_session
    from autograder.release.questions import students_suite
    from autograder.suite.case_store import CaseStore, default_home
    from autograder.suite.load import load_suite

    kind = sandbox_kind(sandbox, no_sandbox) if submission or sandbox else "none"
    if kind != "none" and "--pdb" in context.args:
        raise UsageError("--pdb runs the submission unconfined. If you trust it, add --no-sandbox.")
    _require_no_paths(context.args)
    if submission:
        from autograder.course.folder import refuse_course_within

        refuse_course_within(submission)
    assignment = find_assignment(name)
    if public:
        suite = students_suite(assignment)
    else:
        suite = load_suite(assignment, CaseStore(default_home()), track)
    raise typer.Exit(run_pytest(staff_session(suite, submission, kind), context.args))


def _require_no_paths(arguments: list[str]) -> None:
    """Refuse a path among pytest's arguments, since pytest would import it outside the sandbox."""
    from autograder.common.errors import UsageError

    for before, argument in zip(["", *arguments], arguments, strict=False):
        is_value = before in ("-k", "-m", "--junitxml", "--junit-xml")
        if not is_value and Path(argument.partition("::")[0]).exists():
            raise UsageError(f"To test {argument}, write --submission {argument}.")
