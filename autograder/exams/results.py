"""Marks everyone who sat an exam."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.gradebook.uploads import Upload, write_gradebook
from autograder.intake.download import UPLOAD
from autograder.intake.platforms.columns import find_column
from autograder.intake.platforms.roster import read_roster
from problem_bank.errors import BankError

from .blank_sheet import is_filled_in
from .marking import Marked, mark_script, paper_reader
from .reports import claim, write_class, write_student
from .scanning.pictures import marked_pages
from .scanning.placing import Placed, Scans
from .scanning.rows import scanned_rows
from .scripts import Script, read_scripts
from .stored import read_record


def mark_exam(
    folder: Path,
    sheets: Sequence[Path],
    out: Path,
    gradebook: Path | None = None,
    column: str | None = None,
) -> tuple[list[Marked], Upload]:
    """Write marks, feedback and statistics into `out`. Every input is checked first."""
    record = read_record(folder)
    title = record.heading.title
    scans = Scans(folder, record)
    placed = scans.place()
    if placed.unplaced and not placed.scripts and not any(is_filled_in(s, record) for s in sheets):
        raise UsageError(f"No scanned page has a student yet. Run `arad review {folder}`.")
    scripts = read_scripts(record, sheets, scanned_rows(scans, placed))
    roster = read_roster(gradebook) if gradebook else None
    target = find_column(roster, [title], column) if roster else None
    # A stored paper may turn out to be damaged, so nothing reaches `out` until all are read.
    with tempfile.TemporaryDirectory() as draft:
        everyone, titles, explained = _mark_scripts(scripts, scans, placed, Path(draft))
        claim(out)
        shutil.copytree(Path(draft, "students"), out / "students", dirs_exist_ok=True)
    write_class(everyone, record, titles, explained, out)
    marks = {marked.script.student: marked.score for marked in everyone}
    upload = write_gradebook(
        marks, out, roster, title=title, max_score=record.points, column=target
    )
    upload.notices.extend(
        f"{path} is from an earlier run. Give --gradebook to bring it up to date."
        for path in sorted((out / UPLOAD).glob("*.csv"))
        if path != upload.path
    )
    if unplaced := sum(len(listed.pages) for listed in placed.unplaced):
        advice = f"They are not in these marks. Run `arad review {folder}`."
        upload.notices.append(f"Scanned pages without a student: {unplaced}. {advice}")
    return everyone, upload


def _mark_scripts(
    scripts: Sequence[Script], scans: Scans, placed: Placed, out: Path
) -> tuple[list[Marked], dict[int, str], dict[int, dict[str, str]]]:
    """Write each student's pages. Return their marks, and each question's title and mistakes."""
    folder, record = scans.store.exam, scans.record
    bundles = {student.casefold(): bundle for student, bundle in placed.scripts.items()}
    read = paper_reader(folder, record)
    sat = {script.paper for script in scripts if not script.is_blank}
    for issued in record.papers:
        if issued not in sat:
            read(issued)  # so that damage to it is noticed too
    titles = {n: q.problem.title for n, q in enumerate(read(record.papers[0]).questions, 1)}
    everyone = []
    explained: dict[int, dict[str, str]] = defaultdict(dict)
    for script in scripts:
        try:
            marked = mark_script(script, record, read)
        except BankError as error:
            raise UsageError(f"{folder} holds a problem that cannot be marked. {error}") from None
        paper = read(script.paper) if script.paper and marked.questions else None
        for number, question in enumerate(paper.questions if paper else (), 1):
            explained[number] |= question.problem.misconceptions
        bundle = bundles.get(script.student.casefold()) if paper else None
        boxes = [box for question in marked.questions for box in question]
        pages = list(marked_pages(scans.store, bundle, boxes)) if bundle else []
        write_student(marked, paper, record, titles, out, pages)
        everyone.append(marked)
    return everyone, titles, explained
