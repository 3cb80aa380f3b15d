"""Marks everyone who sat an exam."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from autograder.platforms.columns import find_column
from autograder.platforms.gradebook import UPLOAD, Upload, write_gradebook
from autograder.platforms.roster import read_roster

from .marking import Marked, mark_script, paper_reader
from .reports import claim, write_class, write_student
from .scripts import read_scripts
from .stored import check_paper, read_record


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
    scripts = read_scripts(record, sheets)
    roster = read_roster(gradebook) if gradebook else None
    target = find_column(roster, [title], column) if roster else None
    read = paper_reader(folder)
    for issued in record.papers:
        check_paper(folder, record, issued, read(issued))
    claim(out)
    everyone = []
    explained: dict[int, dict[str, str]] = defaultdict(dict)
    for script in scripts:
        marked = mark_script(script, record, read)
        paper = read(script.paper) if script.paper and marked.questions else None
        for number, question in enumerate(paper.questions if paper else (), 1):
            explained[number] |= question.problem.misconceptions
        write_student(marked, paper, record, out)
        everyone.append(marked)
    write_class(everyone, record, explained, out)
    marks = {marked.script.student: marked.score for marked in everyone}
    upload = write_gradebook(
        marks, out, roster, title=title, max_score=record.points, column=target
    )
    upload.notices.extend(
        f"{path} is from an earlier run. Give --gradebook to bring it up to date."
        for path in sorted((out / UPLOAD).glob("*.csv"))
        if path != upload.path
    )
    return everyone, upload
