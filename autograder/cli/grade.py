"""`arad check` and `arad grade`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.course.folder import refuse_course_within

from .console import reports_errors, show, track
from .options import AssignmentName, NoSandbox

if TYPE_CHECKING:
    from autograder.classes.run import GradedClass
    from autograder.grading.grader import Grader

_CORES = os.cpu_count() or 1
_MOST_LISTED = 30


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
    result = load_grader(name, no_sandbox).grade_patiently(path.resolve().stem, path)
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
    from autograder.classes.run import Request, grade_class
    from autograder.course.assignments import find_assignment

    refuse_course_within(path)
    request = Request(
        download=path,
        out=out,
        roster=roster,
        column=column,
        jobs=jobs,
        scheduler=scheduler,
        fresh=fresh,
        confined=not no_sandbox,
    )
    graded = grade_class(find_assignment(name), request, track)
    show(_report_lines(graded, out))
    raise typer.Exit(int(any(mark.status == "error" for mark in graded.published.marks)))


def _report_lines(graded: "GradedClass", out: Path) -> Iterator[tuple[str, str]]:
    from autograder.portable.text import harmless
    from autograder.submissions.names import introduced

    def listed(style: str, lines: list[str], file: str) -> Iterator[tuple[str, str]]:
        yield from ((style, harmless(line)) for line in lines[:_MOST_LISTED])
        if len(lines) > _MOST_LISTED:
            yield style, f"... and {len(lines) - _MOST_LISTED} more: see {out / file}"

    published = graded.published
    marks, changes = published.marks, published.changes
    moved = [f"{c.student}: {c.before or '-'} -> {c.after or '-'}. {c.why}" for c in changes]
    ungraded = [
        f"Not graded: {introduced(m.student, m.name)}. {m.reason}"
        for m in marks
        if m.status != "graded"
    ]
    yield from listed("", moved, "changes.csv")
    yield from listed("bad", ungraded, "index.html")
    yield from listed("hint", published.warnings, "index.html")
    if awaiting := sum(bool(mark.awaiting) for mark in marks):
        yield "hint", f"Awaiting staff marks: {awaiting}. The sheets are in {out / 'staff'}"
    yield "", f"Graded {len(marks) - len(ungraded)} of {len(marks)} submissions."
    yield "dim", f"Questions run: {graded.questions_run}. Marks moved: {len(changes)}."
    yield "", f"Marks:  {out / 'grades.csv'}\nReport: {out / 'index.html'}"
    yield from (("hint", notice) for notice in graded.notices)


def load_grader(name: str, no_sandbox: bool) -> "Grader":
    from autograder.course.assignments import find_assignment
    from autograder.grading import grader

    return grader.load_grader(find_assignment(name), track, confined=not no_sandbox)
