"""`arad nbgrader`."""

import contextlib
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.common.cores import CORES
from problem_bank.errors import require_extra

from .console import say, track
from .grade import load_grader
from .options import AssignmentName, Jobs, NoSandbox, SandboxChoice, sandbox_kind

if TYPE_CHECKING:
    from autograder.grading.grader import Grader
    from autograder.intake.entries import Entry
    from autograder.portable.results import Result

app = typer.Typer(help="Set and mark assignments in an nbgrader course.", no_args_is_help=True)

CourseFolder = Annotated[
    Path, typer.Argument(metavar="FOLDER", file_okay=False, help="The nbgrader course's folder.")
]


@app.command()
def add(name: AssignmentName, folder: CourseFolder = Path()) -> None:
    """Add an assignment to an nbgrader course, which is made if there is none."""
    from autograder.course.lookup import find_assignment
    from autograder.services.nbgrader.source import add_to_course

    assignment = find_assignment(name)
    add_to_course(assignment, folder)
    typer.echo(f"Wrote {folder / 'source' / assignment.name}")
    typer.echo(f"Next, in {folder.resolve()}: nbgrader generate_assignment {assignment.name}")


@app.command()
def grade(
    name: AssignmentName,
    folder: CourseFolder = Path(),
    jobs: Jobs = CORES,
    sandbox: SandboxChoice = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade what nbgrader has collected, into its gradebook. This replaces its autograde step."""
    require_extra("nbgrader", "This command", "nbgrader")
    from autograder.services.nbgrader.gradebook import NbgraderAssignment, needs_a_person

    grader = load_grader(name, sandbox_kind(sandbox, no_sandbox))
    with contextlib.chdir(folder):
        course = NbgraderAssignment(grader.suite.assignment)
        entries = course.entries()
        results = _results(grader, entries, jobs)
        for entry, result in zip(track(entries, "Recording"), results, strict=True):
            course.record(entry, result)
    ungraded = [result for result in results if result.status != "graded"]
    say(*(f"Not graded: {r.student!r}. {r.reason}" for r in ungraded), style="bad")
    held = [(r.student, q) for r in results for q in r.questions if needs_a_person(q)]
    for student, question in held:
        why = " ".join(f"{doubt.reason} {doubt.remedy}" for doubt in question.doubts)
        said = f"Held: {student!r}, {question.name}. {why or 'An answer could not be read.'}"
        say(said, style="bad")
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
