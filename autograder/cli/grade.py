"""`arad check` and `arad grade`."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.course.folder import refuse_course_within
from autograder.errors import UsageError

from .console import reports_errors, show, track
from .options import AssignmentName, NoSandbox

if TYPE_CHECKING:
    from autograder.grading.grader import Grader
    from autograder.grading.pool import Pool
    from autograder.grading.publish import Published
    from autograder.platforms.intake import Intake

_CORES = os.cpu_count() or 1
_MOST_LISTED = 30
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@reports_errors
def check(
    name: AssignmentName,
    path: Annotated[Path, typer.Argument(exists=True, help="A kit's folder, a zip or a file.")],
    html: Annotated[Path | None, typer.Option(help="Also write the feedback as a page.")] = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade one submission, with feedback in the terminal."""
    from autograder.portable.text import result_lines

    refuse_course_within(path)
    grader = load_grader(name, no_sandbox)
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
    path: Annotated[
        Path,
        typer.Argument(
            exists=True, help="A platform's download, or a folder or zip with an entry per student."
        ),
    ],
    out: Annotated[Path, typer.Option(help="The folder for marks, feedback and the report.")],
    roster: Annotated[
        Path | None,
        typer.Option(
            "--roster",
            "--gradebook",
            exists=True,
            dir_okay=False,
            help="The platform's exported gradebook, or any list of the class.",
        ),
    ] = None,
    column: Annotated[str | None, typer.Option(help="The gradebook's column to fill in.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="How many to grade at once.")] = _CORES,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask cluster.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Rerun even what is unchanged.")] = False,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade a class. Run it again to resume, or to take in any change."""
    from autograder.grading.classes import grade_class
    from autograder.grading.folder import open_output

    refuse_course_within(path)
    intake = _read_intake(name, path, roster, column, out)
    grader = load_grader(name, no_sandbox)
    with open_output(out) as folder, closing(_pool(grader, jobs, scheduler)) as pool:
        published = grade_class(grader, intake.entries, folder, pool, fresh=fresh, track=track)
        notices = intake.hand_back(published.marks, out)
    show(_report_lines(published, out))
    show(("hint", notice) for notice in notices)
    raise typer.Exit(int(any(mark.status == "error" for mark in published.marks)))


def _read_intake(
    name: str, path: Path, roster: Path | None, column: str | None, out: Path
) -> "Intake":
    from autograder.course.assignments import find_assignment
    from autograder.platforms.intake import read_intake

    if path.resolve() in (out.resolve(), out.resolve() / "students"):
        raise UsageError(
            "The results would be written among the submissions. Choose another --out."
        )
    return read_intake(find_assignment(name), path, roster, column, out)


def _pool(grader: "Grader", jobs: int, scheduler: str | None) -> "Pool":
    from autograder.grading.pool import LocalPool

    if scheduler is None:
        return LocalPool(grader, jobs)
    if not find_spec("distributed"):
        raise UsageError("--scheduler needs Dask. Install Arad with its `cluster` extra.")
    from autograder.grading.cluster import ClusterPool

    return ClusterPool(grader, scheduler)


def _report_lines(published: "Published", out: Path) -> Iterator[tuple[str, str]]:
    from autograder.portable.text import harmless

    def listed(style: str, lines: list[str], file: str) -> Iterator[tuple[str, str]]:
        yield from ((style, harmless(line)) for line in lines[:_MOST_LISTED])
        if len(lines) > _MOST_LISTED:
            yield style, f"... and {len(lines) - _MOST_LISTED} more: see {out / file}"

    marks, changes = published.marks, published.changes
    moved = [f"{c.student}: {c.before or '-'} -> {c.after or '-'}. {c.why}" for c in changes]
    ungraded = [f"Not graded: {m.student!r}. {m.reason}" for m in marks if m.status != "graded"]
    yield from listed("", moved, "changes.csv")
    yield from listed("bad", ungraded, "index.html")
    yield from listed("hint", published.warnings, "index.html")
    if awaiting := sum(bool(mark.awaiting) for mark in marks):
        yield "hint", f"Awaiting staff marks: {awaiting}. The sheets are in {out / 'staff'}"
    yield "", f"Graded {len(marks) - len(ungraded)} of {len(marks)} submissions."
    yield "dim", f"Questions run: {published.questions_run}. Marks moved: {len(changes)}."
    yield "", f"Marks:  {out / 'grades.csv'}\nReport: {out / 'index.html'}"


def load_grader(name: str, no_sandbox: bool) -> "Grader":
    from autograder.course.assignments import find_assignment
    from autograder.grading.grader import Grader
    from autograder.sandbox.launcher import Sandbox
    from autograder.suite.load import load_suite
    from autograder.suite.store import Store, default_home

    # A suite is many objects that live to the end, and searching them for garbage finds none.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    assignment = find_assignment(name)
    sandbox = Sandbox(assignment.allowed_imports, confined=not no_sandbox, wait=False)
    suite = load_suite(assignment, Store(default_home()), track)
    sandbox.wait_until_ready()
    return Grader(suite, sandbox)
