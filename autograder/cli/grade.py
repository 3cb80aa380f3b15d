"""`arad check` and `arad grade`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import reports_errors, show, track
from .options import AssignmentName, NoSandbox

if TYPE_CHECKING:
    from autograder.grading.grader import Grader


@reports_errors
def check(
    name: AssignmentName,
    path: Annotated[Path, typer.Argument(exists=True, help="A kit's folder, a zip or a file.")],
    html: Annotated[Path | None, typer.Option(help="Also write the feedback as a page.")] = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade one submission, with feedback in the terminal."""
    from autograder.portable.text import result_lines

    grader = _grader(name, no_sandbox)
    student = path.resolve().stem
    result = grader.grade(student, path)
    if grader.deserves_retry:
        result = grader.grade(student, path)
    show(result_lines(result))
    if html:
        from autograder.feedback.pages import render

        html.write_bytes(render("feedback.html", result=result))
    raise typer.Exit({"graded": 0, "error": 1, "refused": 2}[result.status])


@reports_errors
def grade(
    name: AssignmentName,
    path: Annotated[Path, typer.Argument(exists=True, help="A folder with an entry per student.")],
    out: Annotated[Path, typer.Option(help="The folder for marks, feedback and the report.")],
    jobs: Annotated[int, typer.Option(min=1, help="How many to grade at once.")] = os.cpu_count()
    or 1,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade a class."""
    from autograder.feedback.records import write_class
    from autograder.grading.batch import grade_class
    from autograder.submissions.classes import read_class

    entries = [
        entry
        for entry in read_class(path)
        if not (entry.path and entry.path.resolve() == out.resolve())
    ]
    grader = _grader(name, no_sandbox)
    out.mkdir(parents=True, exist_ok=True)
    summaries = list(track(grade_class(grader, entries, out, jobs), "Grading", len(entries)))
    write_class(grader.suite.assignment, summaries, out)
    ungraded = [summary for summary in summaries if summary.status != "graded"]
    show(("bad", f"Not graded: {summary.student!r}. {summary.reason}") for summary in ungraded)
    typer.echo(f"Graded {len(summaries) - len(ungraded)} of {len(summaries)} submissions.")
    typer.echo(f"Marks:  {out / 'grades.csv'}\nReport: {out / 'index.html'}")
    raise typer.Exit(int(any(summary.status == "error" for summary in ungraded)))


def _grader(name: str, no_sandbox: bool) -> "Grader":
    from autograder.grading.grader import Grader
    from autograder.sandbox.launcher import Sandbox
    from autograder.suite.assignment import find_assignment
    from autograder.suite.load import load_suite
    from autograder.suite.store import Store, default_home

    assignment = find_assignment(name)
    sandbox = Sandbox(assignment.allowed_imports, confined=not no_sandbox)
    return Grader(load_suite(assignment, Store(default_home()), track), sandbox)
