"""`arad nbgrader`."""

import contextlib
import os
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.common.errors import UsageError

from .console import reports_errors, show, track
from .grade import load_grader
from .options import AssignmentName, NoSandbox, SandboxChoice, sandbox_kind

if TYPE_CHECKING:
    from autograder.grading.grader import Grader
    from autograder.intake.entries import Entry
    from autograder.portable.results import Result

app = typer.Typer(help="Set and mark assignments in an nbgrader course.", no_args_is_help=True)

CourseFolder = Annotated[
    Path, typer.Argument(metavar="FOLDER", file_okay=False, help="The nbgrader course's folder.")
]


@app.command()
@reports_errors
def add(name: AssignmentName, folder: CourseFolder = Path()) -> None:
    """Add an assignment to an nbgrader course, which is made if there is none."""
    from autograder.course.lookup import find_assignment
    from autograder.services.nbgrader.source import add_to_course

    assignment = find_assignment(name)
    add_to_course(assignment, folder)
    typer.echo(f"Wrote {folder / 'source' / assignment.name}")
    typer.echo(f"Next, in {folder.resolve()}: nbgrader generate_assignment {assignment.name}")


@app.command()
@reports_errors
def grade(
    name: AssignmentName,
    folder: CourseFolder = Path(),
    jobs: Annotated[int, typer.Option(min=1, help="How many to grade at once.")] = os.cpu_count()
    or 1,
    sandbox: SandboxChoice = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade what nbgrader has collected, into its gradebook. This replaces its autograde step."""
    if not find_spec("nbgrader"):
        raise UsageError("This needs nbgrader. Install Arad with its `nbgrader` extra.")
    from autograder.portable.text import harmless
    from autograder.services.nbgrader.gradebook import NbgraderAssignment, needs_a_person

    grader = load_grader(name, sandbox_kind(sandbox, no_sandbox))
    with contextlib.chdir(folder):
        course = NbgraderAssignment(grader.suite.assignment)
        entries = course.entries()
        results = _results(grader, entries, jobs)
        for entry, result in zip(track(entries, "Recording"), results, strict=True):
            course.record(entry, result)
    ungraded = [result for result in results if result.status != "graded"]
    show(("bad", harmless(f"Not graded: {r.student!r}. {r.reason}")) for r in ungraded)
    held = [(r.student, q) for r in results for q in r.questions if needs_a_person(q)]
    for student, question in held:
        why = " ".join(f"{doubt.reason} {doubt.remedy}" for doubt in question.doubts)
        said = f"Held: {student!r}, {question.name}. {why or 'An answer could not be read.'}"
        show([("bad", harmless(said))])
    typer.echo(f"Graded {len(results) - len(ungraded)} of {len(results)} submissions.")
    if ungraded or held:
        typer.echo("`nbgrader export` leaves out those above until they have a manual grade.")
    raise typer.Exit(int(any(result.status == "error" for result in ungraded)))


def _results(grader: "Grader", entries: list["Entry"], jobs: int) -> list["Result"]:
    from autograder.grading.batch import Batch
    from autograder.grading.pool import LocalPool
    from autograder.grading.result_store import ResultStore

    with tempfile.TemporaryDirectory() as scratch:
        batch = Batch(grader, ResultStore(Path(scratch, "ledger")))
        batch.run(entries, LocalPool(grader, jobs), track)
        return [batch.result(entry.student) for entry in entries]
