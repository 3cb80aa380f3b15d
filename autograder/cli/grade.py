"""`arad check` and `arad grade`."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.common.cores import CORES
from autograder.course.folder import refuse_course_within

from .console import show, track
from .options import AssignmentName, Jobs, NoSandbox, SandboxChoice, sandbox_kind

if TYPE_CHECKING:
    from autograder.gradebook.grades import Grade
    from autograder.gradebook.publish import GradedClass
    from autograder.grading.grader import Grader
    from autograder.sandbox.interface import SandboxKind

_MOST_LISTED = 30
_MOST_NAMED = 5


def check(
    name: AssignmentName,
    path: Annotated[Path, typer.Argument(exists=True, help="A kit's folder, a zip or a file.")],
    html: Annotated[Path | None, typer.Option(help="Also write the feedback as a page.")] = None,
    sandbox: SandboxChoice = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade one submission, with feedback in the terminal."""
    from autograder.portable.text import result_lines

    refuse_course_within(path)
    grader = load_grader(name, sandbox_kind(sandbox, no_sandbox))
    result = grader.grade(path.resolve().stem, path)
    show(result_lines(result))
    if html:
        from autograder.gradebook.code import readable_code
        from autograder.gradebook.pages.rendering import render
        from autograder.intake.files import read_files

        code = readable_code(grader.matcher, read_files(path)) if result.questions else {}
        html.write_bytes(render("feedback.html", result=result, code=code))
    raise typer.Exit({"graded": 0, "error": 1, "refused": 2}[result.status])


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
    jobs: Jobs = CORES,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Grade on this Dask cluster.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Rerun even what is unchanged.")] = False,
    drop_students: Annotated[
        bool,
        typer.Option("--drop-students", help="Accept a download that lacks most of the class."),
    ] = False,
    new_secret: Annotated[
        bool, typer.Option("--new-secret", help="Regrade marks that came from another secret.")
    ] = False,
    sandbox: SandboxChoice = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Grade a class. Run it again to resume, or to take in any change."""
    from autograder.course.lookup import find_assignment
    from autograder.gradebook.run import Request, grade_class

    refuse_course_within(path)
    request = Request(
        download=path,
        out=out,
        roster=roster,
        column=column,
        jobs=jobs,
        scheduler=scheduler,
        fresh=fresh,
        drop_students=drop_students,
        new_secret=new_secret,
        sandbox=sandbox_kind(sandbox, no_sandbox),
    )
    graded = grade_class(find_assignment(name), request, track)
    show(_report_lines(graded, out))
    raise typer.Exit(int(any(mark.status == "error" for mark in graded.marks)))


def _report_lines(graded: "GradedClass", out: Path) -> Iterator[tuple[str, str]]:
    from autograder.intake.names import introduced
    from autograder.portable.text import harmless

    def listed(style: str, lines: list[str], file: str) -> Iterator[tuple[str, str]]:
        yield from ((style, harmless(line)) for line in lines[:_MOST_LISTED])
        if len(lines) > _MOST_LISTED:
            yield style, f"... and {len(lines) - _MOST_LISTED} more: see {out / file}"

    marks, changes = graded.marks, graded.changes
    moved = [f"{c.student}: {c.before or '-'} -> {c.after or '-'}. {c.why}" for c in changes]
    ungraded = [
        f"Not graded: {introduced(m.student, m.name)}. {m.result.reason}"
        for m in marks
        if m.score is None
    ]
    yield from listed("", moved, "changes.csv")
    yield from listed("bad", ungraded, "index.html")
    yield from listed("hint", graded.warnings, "index.html")
    yield from listed("dim", list(_hold_lines(marks, released=True)), "index.html")
    if held := sum(mark.status == "held" for mark in marks):
        yield "bad", f"Needs attention. Marks that are held, and so are in no upload: {held}."
        yield from listed("hint", list(_hold_lines(marks, released=False)), "index.html")
    if any(hold.releasable for mark in marks for hold in mark.holds):
        sheet = out / "staff" / "marks.csv"
        yield "hint", f"To accept a mark as it is, add the row ID,release,,REASON to {sheet}."
        yield (
            "hint",
            "The student sees the reason. For a later doubt, add a row with another reason.",
        )
    yield "", f"Graded {len(marks) - len(ungraded)} of {len(marks)} submissions."
    yield "dim", f"Questions run: {graded.questions_run}. Marks moved: {len(changes)}."
    yield "", f"Marks:  {out / 'grades.csv'}\nReport: {out / 'index.html'}"
    yield from (("hint", notice) for notice in graded.notices)


def _hold_lines(marks: list["Grade"], *, released: bool) -> Iterator[str]:
    """Yield a line for each doubt, naming the students whom it concerns."""
    from autograder.intake.names import introduced

    students = defaultdict(list)
    for mark in marks:
        for hold in mark.released if released else mark.holds:
            students[hold].append(introduced(mark.student, mark.name))
    for hold, names in students.items():
        more = len(names) - _MOST_NAMED
        who = ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
        yield f"Released: {who}. {hold}" if released else f"Held: {who}. {hold} {hold.remedy}"


def load_grader(name: str, sandbox: "SandboxKind" = "auto") -> "Grader":
    from autograder.course.lookup import find_assignment
    from autograder.grading import grader

    return grader.load_grader(find_assignment(name), track, sandbox)
