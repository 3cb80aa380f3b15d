"""`arad scan`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from autograder.common.cores import CORES
from autograder.common.errors import UsageError
from problem_bank.errors import require_extra

from .console import note, say, track
from .options import ExamFolder, Jobs

if TYPE_CHECKING:
    from autograder.exams.scanning.placing import Scans

JOBS = min(CORES, 4)  # each reader has its own memory


def scan(
    folder: ExamFolder,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            exists=True,
            metavar="[FILES]...",
            help="PDFs, pictures or folders of them. Give none to see what is left to do.",
        ),
    ] = None,
    roster: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A class list, to check the filled-in IDs."),
    ] = None,
    in_order: Annotated[
        bool,
        typer.Option(
            "--in-order",
            help="Each script was scanned whole and in order. For copies that are not numbered.",
        ),
    ] = False,
    in_pen: Annotated[
        bool,
        typer.Option("--in-pen", help="Nobody used pencil, so black-and-white scans are safe."),
    ] = False,
    jobs: Jobs = JOBS,
) -> None:
    """Read an exam's scanned scripts, and add them to those that were read before."""
    require_extra("scan", "Scanning", "cv2", "numpy", "pypdfium2", "PIL")
    from autograder.exams.scanning.placing import Scans
    from autograder.exams.scanning.reading import read_files
    from autograder.exams.stored import LAYOUTS, read_record
    from autograder.intake.platforms.roster import read_roster

    scans = Scans(folder, read_record(folder))
    if not (folder / LAYOUTS).is_dir():
        raise UsageError(
            f"The papers in {folder} were printed without page codes, so they cannot be scanned. "
            f"Type their answers into {folder / 'answers.xlsx'}."
        )
    if roster:
        scans.store.set_class_list({p.key: p.name for p in read_roster(roster).people})
    new, known, errors = read_files(
        folder, files or [], in_order=in_order, in_pen=in_pen, jobs=jobs, track=track
    )
    say(f"Pages read: {new}." + (f" Already read before: {known}." if known else ""))
    _summarise(scans, folder)
    if errors:
        note(list(dict.fromkeys(errors)))
        raise UsageError(
            f"Files or pages that could not be read: {len(errors)}. The rest are kept."
        )


def _summarise(scans: "Scans", folder: Path) -> None:
    from autograder.exams.scanning.rows import write_report

    placed = scans.place()
    report, doubtful, written = write_report(scans, placed)
    sources: dict[str, list[str]] = {}
    for pages, why, _ in placed.unplaced:
        sources.setdefault(why, []).extend(page.source for page in pages)
    note(
        [
            f"{first}{f' and {len(more)} more' if more else ''}: {why}"
            for why, (first, *more) in sources.items()
        ]
    )
    counts = {
        "Scripts with a page missing": sum(bool(b.missing) for b in placed.scripts.values()),
        "Pages without a student": sum(map(len, sources.values())),
        "Boxes in doubt": doubtful,
        "Written boxes to mark": written,
    }
    say(f"Students with a script: {len(placed.scripts)}.")
    say(*(f"{what}: {count}." for what, count in counts.items() if count))
    if any(counts.values()):
        say(f"To check: {report}", f"Next:     arad review {folder}")
    elif placed.scripts:
        say(f"Next: arad mark {folder}")
