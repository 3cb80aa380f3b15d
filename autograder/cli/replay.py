"""`arad replay`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .console import show
from .grade import load_grader
from .options import MarksFolder, NoSandbox, SandboxChoice, sandbox_kind

if TYPE_CHECKING:
    from autograder.gradebook.changes import GradeRecord
    from autograder.gradebook.replay import Replay


def replay(
    out: MarksFolder,
    student: Annotated[str, typer.Argument(help="The student's ID, or any on the roster.")],
    assignment: Annotated[
        str | None, typer.Option(help="The assignment's folder, if it has moved, or an older copy.")
    ] = None,
    sandbox: SandboxChoice = None,
    no_sandbox: NoSandbox = False,
) -> None:
    """Run a disputed mark's files again, and compare with the record. It changes nothing."""
    from autograder.gradebook import replay as replays
    from autograder.portable.text import result_lines

    disputed = replays.look_up(out, student)
    grader = load_grader(assignment or disputed.assignment, sandbox_kind(sandbox, no_sandbox))
    done = replays.replay(grader, disputed)
    show(result_lines(done.result))
    page = out / "students" / disputed.student / "feedback.html"
    show(_comparison(done, disputed.grade_record, page))
    raise typer.Exit(int(bool(done.differences)))


def _comparison(
    done: "Replay", grade_record: "GradeRecord", page: Path
) -> Iterator[tuple[str, str]]:
    from autograder.portable.text import points

    yield "dim", f"Submission {grade_record.submission}, seed {grade_record.seed}."
    yield from (("bad", difference) for difference in done.differences)
    if done.changed_tests:
        changed = ", ".join(done.changed_tests)
        if not done.differences:
            yield "", "Today's tests give the same marks."
        yield "hint", "This is not the run that gave the mark, and its feedback may differ."
        yield "hint", f"The tests or the version of Arad have changed since, for: {changed}."
        yield "hint", f"What the student saw is in {page}. --assignment takes an older copy."
    elif not done.differences and done.result.status == "graded":
        yield "good", "The tests give the recorded mark for every question."
    if grade_record.score != done.result.score:
        parts = ["the recorded results"]
        parts += (
            [f"a late penalty of {points(grade_record.penalty)}"] if grade_record.penalty else []
        )
        parts += [f"the staff's {item}" for item in grade_record.staff]
        yield "", f"The published mark is {grade_record}, from {', '.join(parts)}."
