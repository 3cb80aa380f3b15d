"""`arad exam` and `arad mark`."""

from dataclasses import replace as changed
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.common.cores import CORES
from autograder.common.errors import UsageError

from .console import note, say, track
from .options import ExamFolder, Jobs, NewSeed

if TYPE_CHECKING:
    from autograder.exams.marking import Marked

JOBS = min(CORES, 3)  # each typesetter has its own memory


def exam(
    name: Annotated[
        str, typer.Argument(metavar="EXAM", help="midterm, final, or your own exam file.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="The folder to write. By default, the exam's name.")
    ] = None,
    versions: Annotated[
        int | None, typer.Option(min=1, max=5000, help="How many different papers.")
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A class list: a paper for each student."),
    ] = None,
    copies: Annotated[
        int,
        typer.Option(
            min=0, max=5000, help="Put this many numbered copies of the versions in print.pdf."
        ),
    ] = 0,
    form: Annotated[
        bool, typer.Option("--form", help="Add an answer form of bubbles, for `arad scan`.")
    ] = False,
    seed: NewSeed = None,
    code: Annotated[
        str | None,
        typer.Option(help="Print again the paper with this code. EXAM may be the exam's folder."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the different exam that is in the folder.")
    ] = False,
    jobs: Jobs = JOBS,
) -> None:
    """Print an exam: a paper for each version or student, with keys and worked solutions."""
    from autograder.course.folder import course_kinds
    from autograder.exams.papers import roster_seats, version_seats
    from autograder.exams.plan import find_plan, read_plan
    from autograder.exams.printing import Press, numbered_copies, open_bank, print_exam, with_seed
    from autograder.intake.platforms.roster import read_roster
    from autograder.suite.case_store import CaseStore, default_home

    if sum(option is not None for option in (versions, roster, code)) > 1:
        raise UsageError("Give only one of --versions, --roster and --code.")
    if code is not None:
        _print_again(name, code, out or Path())
        return
    kinds = tuple(course_kinds())
    plan = read_plan(find_plan(name), open_bank(kinds))
    plan = plan if seed is None else changed(plan, seed=seed)
    plan = changed(plan, heading=changed(plan.heading, form=True)) if form else plan
    store, out = CaseStore(default_home()), out or Path(plan.name)
    if plan.seed is not None:
        note([f"The seed {plan.seed!r} always gives these problems. Leave it out for new ones."])
    plan = with_seed(plan, out, store)
    if not versions and (roster := roster or plan.roster):
        seats = roster_seats(plan, read_roster(roster), store)
    else:
        seats = version_seats(plan, versions or plan.versions, store)
    press = Press(plan, store, kinds, copies=numbered_copies(seats, copies))
    note(print_exam(press, seats, out, jobs=jobs, replace=replace, track=track))
    total = sum(slot.points for slot in plan.slots)
    say(
        f"Papers: {len(seats)}. Questions: {len(plan.slots)}. Points: {total:g}.",
        f"To print:  {out / 'print.pdf'}, or singly from {out / 'papers'}",
        f"For staff: {out / 'keys'} and {out / 'solutions'}",
        f"To mark:   fill in {out / 'answers.xlsx'}, then run `arad mark {out}`",
        f"           Marks that you give by question go in {out / 'scores.csv'}",
        f"To scan:   run `arad scan {out} FILES` in place of typing",
    )
    if seats[0].version and not copies:
        note(["If you will scan, add --copies N. Numbered pages can be scanned in any order."])


def mark(
    folder: ExamFolder,
    sheets: Annotated[
        list[Path] | None,
        typer.Argument(
            exists=True,
            dir_okay=False,
            metavar="[ANSWERS]...",
            help="CSV or XLSX files of answers, of marks by question, or of Gradescope's scores. "
            "By default, the sheets in the exam's folder.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The folder to write. By default, EXAM/marks.")
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(
            "--gradebook",
            "--roster",
            exists=True,
            dir_okay=False,
            help="A gradebook from your course platform, to be filled in for upload.",
        ),
    ] = None,
    column: Annotated[str | None, typer.Option(help="The gradebook's column for it.")] = None,
) -> None:
    """Mark an exam from sheets of answers or marks: totals, feedback and item statistics."""
    from autograder.exams.blank_sheet import SHEETS
    from autograder.exams.results import mark_exam

    out = out or folder / "marks"
    sheets = sheets or [folder / name for name in SHEETS if (folder / name).exists()]
    everyone, upload = mark_exam(folder, sheets or [folder / SHEETS[0]], out, gradebook, column)
    _summarise(everyone, out)
    say(*upload.notices, style="hint")
    say(f"Marks:  {out / 'grades.csv'}", f"Report: {out / 'index.html'}")
    if upload.path:
        say(f"Upload: {upload.path}")


def _summarise(everyone: "list[Marked]", out: Path) -> None:
    from autograder.exams.review import tasks

    note(
        [
            f"{q.box} ({len(scripts)} students): {q.why[:300]}"
            if len(scripts) > 1
            else f"{q.where}, {q.box} ({scripts[0].student}): {q.typed[:60]!r}. {q.why[:300]}"
            for q, scripts in tasks(everyone)
        ]
    )
    statuses = [marked.status for marked in everyone]
    say(f"Marked {statuses.count('graded')} of {len(statuses)} students.")
    if missing := statuses.count("missing"):
        say(f"Students with no answers, and so no mark: {missing}.")
    if waiting := statuses.count("review"):
        say(f"Students with no mark until you settle {out / 'review.csv'}: {waiting}.")


def _print_again(name: str, code: str, out: Path) -> None:
    from autograder.course.folder import course_kinds
    from autograder.exams.papers import redraw
    from autograder.exams.plan import find_plan, read_plan
    from autograder.exams.printing import open_bank, reprint
    from autograder.exams.stored import RECORD, find_paper, read_paper, read_record
    from autograder.suite.case_store import CaseStore, default_home

    folder = Path(name)
    record = read_record(folder) if (folder / RECORD).is_file() else None
    if record and (issued := record.with_code(code)):
        paper, heading = read_paper(folder, issued), record.heading
    else:
        try:
            path = find_plan(name)
        except UsageError:
            if record:
                raise UsageError(f"No paper in {folder} has the code {code}.") from None
            raise
        bank = open_bank(tuple(course_kinds()))
        plan = read_plan(path, bank)
        try:
            paper, heading = redraw(plan, code, bank, CaseStore(default_home())), plan.heading
        except UsageError:
            nearby = (found for place in (Path(), path.parent) for found in place.glob("*/"))
            if not (stored := find_paper(nearby, code)):
                raise
            paper, heading = stored
    say(*map(str, reprint(paper, heading, out, folder if record else None)))
