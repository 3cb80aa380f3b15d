"""`arad verify`."""

from typing import TYPE_CHECKING, Annotated

import typer

from autograder.common.cores import CORES
from autograder.common.errors import UsageError
from problem_bank.errors import require_extra

from .console import show, track
from .options import AssignmentName, Jobs, NoSandbox, SandboxChoice, sandbox_kind

if TYPE_CHECKING:
    from autograder.sandbox.interface import SandboxKind
    from autograder.verify.plan import Report


def verify(
    name: AssignmentName,
    question: Annotated[
        list[str] | None, typer.Option("--question", "-q", help="Only this one. May be repeated.")
    ] = None,
    mutants: Annotated[bool, typer.Option(help="Try automatic mutants of the reference.")] = True,
    equivalents: Annotated[
        bool, typer.Option("--equivalents", help="Also show those recorded as equivalent.")
    ] = False,
    kind: Annotated[bool, typer.Option("--kind", help="The name is a bank kind's.")] = False,
    jobs: Jobs = CORES,
    sandbox: SandboxChoice = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Test an assignment's tests before you release it. Exits 1 if they have a gap."""
    from autograder.course.folder import course_kinds
    from autograder.verify.release import verify_kind
    from autograder.verify.text import report_lines

    if kind:
        report = verify_kind(name, course_kinds())
    else:
        report = _verify_assignment(
            name, question or [], mutants, jobs, sandbox_kind(sandbox, no_sandbox)
        )
    show(report_lines(report, with_equivalents=equivalents))
    raise typer.Exit(int(not report.sound))


def _verify_assignment(
    name: str, only: list[str], mutate: bool, jobs: int, kind: "SandboxKind"
) -> "Report":
    from autograder.course.assignment_file import read_assignment
    from autograder.course.lookup import find_assignment
    from autograder.grading.sandboxes import open_sandbox
    from autograder.suite.case_store import CaseStore, default_home
    from autograder.suite.load import load_suite
    from autograder.verify.plan import Verification
    from autograder.verify.release import release_claims

    if mutate:
        require_extra("mutants", "Verifying without --no-mutants", "mutmut")
    as_set = find_assignment(name)
    # Samples and mutants are written for every question and line, whichever the course sets.
    whole = read_assignment(as_set.folder)
    questions = [rubric.name for rubric in whole.rubrics]
    if unknown := set(only) - set(questions):
        raise UsageError(f"There is no question {min(unknown)!r}. Try {', '.join(questions)}.")
    sandbox = open_sandbox(kind, whole.allowed_imports, track)  # refuse now, if it cannot be had
    sandbox.close()
    released = {} if only else release_claims(as_set)
    suite = load_suite(whole, CaseStore(default_home()), track)
    report = Verification(suite, only, mutate=mutate).run(jobs, sandbox.kind, track)
    report.claims |= released
    return report
