"""Puts final marks into the file that a course platform takes back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.common.sheets import write_sheet
from autograder.intake.download import UPLOAD
from autograder.intake.platforms.columns import Column, find_column
from autograder.intake.platforms.roster import Person, Roster, read_roster, squashed
from autograder.intake.platforms.student_records import maximum_remedy, read_records
from autograder.portable.text import points

# Some versions of Moodle pass over a grade of 0. They take this one, and store it as 0.
_MOODLE_ZERO = "0.000001"
# The columns that say who a row is. Others are left out, so that an upload changes nothing else.
_IDENTITY = {
    "Canvas": "student lastname firstname id sisuserid sisloginid integrationid "
    "rootaccount section",
    "Moodle": "identifier fullname maximumgrade lastmodifiedgrade",
    "Blackboard": "lastname firstname username",
    "Brightspace": "orgdefinedid username",
}


@dataclass(frozen=True)
class Upload:
    path: Path | None = None
    notices: list[str] = field(default_factory=list)  # for staff to read before they upload


def write_gradebook(
    marks: Mapping[str, float | None],
    out: Path,
    gradebook: Path | Roster | None,
    *,
    title: str,
    max_score: float,
    column: str | Column | None = None,
) -> Upload:
    """Write `out/upload/PLATFORM.csv`, from a downloaded gradebook or any roster.

    This knows nothing of grading code, so it serves for question exams too. `marks` is keyed by any
    ID in the gradebook, or by name; None is no mark. The column is the one for `title`, unless
    `column` names another, and marks are scaled from `max_score` to its points.
    """
    if gradebook is None:
        return Upload()
    roster = read_roster(gradebook) if isinstance(gradebook, Path) else gradebook
    target = column if isinstance(column, Column) else find_column(roster, [title], column)
    scores, unmatched = _by_person(marks, roster)
    if remedy := maximum_remedy(roster, target):
        raise UsageError(f"{roster.source} gives no maximum for {target.heading!r}. {remedy}")
    for person, record in read_records(roster, target).items():
        if person in scores and (record.locked or (record.grade and record.points is None)):
            state = "a locked grade" if record.locked else repr(record.grade)
            unmatched.append(f"{person.key!r} has {state} in the gradebook, which is kept.")
            del scores[person]
    times = dict.fromkeys(scores, datetime.now().astimezone().isoformat(" ", "seconds"))
    upload = write_scores(scores, times, out, roster, target, max_score)
    return Upload(upload.path, unmatched + upload.notices)


def write_scores(
    scores: dict[Person, float],
    times: Mapping[Person, str],
    out: Path,
    roster: Roster,
    target: Column,
    max_score: float,
) -> Upload:
    """Do what `write_gradebook` does, for marks that are already matched to the roster."""
    notices = []
    scale = target.maximum / max_score if target.maximum and max_score else 1
    if scale != 1:
        notices.append(f"Marks out of {max_score:g} were scaled to {target.maximum:g}.")
    if roster.platform == "Moodle" and target.maximum:
        # Moodle would silently skip a grade above the maximum.
        over = [person for person, score in scores.items() if score > max_score]
        notices += [f"{person.key!r} was lowered to Moodle's maximum." for person in over]
        scores = scores | dict.fromkeys(over, max_score)
    cells = {person: points(score * scale) for person, score in scores.items()}
    if roster.platform == "Moodle":
        cells |= {person: _MOODLE_ZERO for person, cell in cells.items() if not float(cell)}
    path = out / UPLOAD / f"{roster.platform.lower() or 'roster'}.csv"
    if path.resolve() == Path(roster.source).resolve():
        raise UsageError(f"{path} would be overwritten. Keep the gradebook in another folder.")
    rows = _rows(roster, target, cells, times, max_score)
    write_sheet(path, rows, quoted=roster.platform == "Blackboard")
    notices.append(f"Marks in the column {target.heading!r} of {path.name}: {len(cells)}.")
    return Upload(path, notices)


def _by_person(
    marks: Mapping[str, float | None], roster: Roster
) -> tuple[dict[Person, float], list[str]]:
    claims: dict[Person, dict[str, float]] = defaultdict(dict)
    notices = []
    for student, score in marks.items():
        if score is None:
            continue
        people = roster.with_any_id(student) or roster.with_name(student)
        if len(people) == 1:
            claims[people[0]][student] = score
        else:
            rows = "several rows" if people else "no row"
            notices.append(f"{student!r} matches {rows} of {roster.source}: enter it by hand.")
    for person, claim in claims.items():
        if len(claim) > 1:
            notices.append(f"{list(claim)} all match {person.key!r}, who is left without a mark.")
    return {p: max(claim.values()) for p, claim in claims.items() if len(claim) == 1}, notices


def _rows(
    roster: Roster,
    target: Column,
    marks: dict[Person, str],
    times: Mapping[Person, str],
    max_score: float,
) -> list[list[str]]:
    place = len(roster.header) if target.place is None else target.place
    kept = sorted({*_identity_columns(roster), place})

    def row(cells: list[str], mark: str, end: str = "#") -> list[str]:
        filled = [mark if column == place else cells[column] for column in kept]
        return [*filled, end] if roster.platform == "Brightspace" else filled

    rows = [row(roster.header, target.heading, "End-of-Line Indicator")]
    if roster.platform == "Canvas":
        label = ["Points Possible"] + [""] * len(roster.header)
        if target.place is None or target.maximum is not None:
            rows.append(row(label, points(max_score if target.place is None else target.maximum)))
    # To a platform, a blank cell can erase a grade, so a student without a mark has no row.
    people = [person for person in roster.people if person in marks or not roster.platform]
    had = {p: p.cells[place] if target.place is not None else "" for p in people}
    modified = roster.last_modified_column
    for person in people:
        cells = list(person.cells)
        if modified is not None:  # Moodle skips a row whose grade it has changed since this time
            cells[modified] = times[person]
        rows.append(row(cells, marks.get(person, had[person])))
    return rows


def _identity_columns(roster: Roster) -> Sequence[int]:
    if roster.platform == "Blackboard" and roster.column("username") is None:
        return range(3)
    if not roster.platform or (roster.platform == "Moodle" and roster.column("identifier") is None):
        return range(len(roster.header))
    headings = _IDENTITY[roster.platform].split()
    return [place for place, cell in enumerate(roster.header) if squashed(cell) in headings]
