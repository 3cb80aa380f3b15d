"""Puts final marks into the file that a course platform takes back."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.errors import UsageError
from autograder.portable.text import points
from autograder.sheets import write_sheet
from autograder.submissions.names import LONGEST_NAME, words

from .roster import BLACKBOARD_COLUMN, Person, Roster, moodle_maximum_column, read_roster, squashed

UPLOAD = "upload"

_DECIMAL = re.compile(r"\d[\d.,]*")
_TITLES = {
    "Canvas": re.compile(r"(.*?)\s*\(\d+\)()"),
    "Blackboard": BLACKBOARD_COLUMN,
    "Brightspace": re.compile(r"(.*?)\s+Points Grade\s*(?:<(.*)>)?", re.IGNORECASE),
}
# The columns that say who a row is. Others are left out, so that an upload changes nothing else.
_IDENTITY = {
    "Canvas": "student lastname firstname id sisuserid sisloginid integrationid "
    "rootaccount section",
    "Moodle": "identifier fullname maximumgrade lastmodifiedgrade",
    "Blackboard": "lastname firstname username",
    "Brightspace": "orgdefinedid username",
}


@dataclass(frozen=True)
class Column:
    heading: str
    place: int | None = None  # None for one that the gradebook does not have yet
    maximum: float | None = None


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

    This knows nothing of grading code, so it serves for paper exams too. `marks` is keyed by any
    ID in the gradebook, or by name; None is no mark. The column is the one for `title`, unless
    `column` names another, and marks are scaled from `max_score` to its points.
    """
    if gradebook is None:
        return Upload()
    roster = read_roster(gradebook) if isinstance(gradebook, Path) else gradebook
    target = column if isinstance(column, Column) else find_column(roster, [title], column)
    scores, unmatched = _by_person(marks, roster)
    upload = write_scores(scores, out, roster, target, max_score)
    return Upload(upload.path, unmatched + upload.notices)


def write_scores(
    scores: dict[Person, float], out: Path, roster: Roster, target: Column, max_score: float
) -> Upload:
    """As `write_gradebook`, once it is known whose each mark is."""
    notices = []
    scale = target.maximum / max_score if target.maximum and max_score else 1
    if scale != 1:
        notices.append(f"Marks out of {max_score:g} were scaled to {target.maximum:g}.")
    if roster.platform == "Moodle" and target.maximum:
        # Moodle would silently skip a grade above the maximum.
        over = [person for person, score in scores.items() if score > max_score]
        notices += [f"{person.key!r} was held to Moodle's maximum." for person in over]
        scores = scores | dict.fromkeys(over, max_score)
    cells = {person: points(score * scale) for person, score in scores.items()}
    path = out / UPLOAD / f"{roster.platform.lower() or 'roster'}.csv"
    if path.resolve() == Path(roster.source).resolve():
        raise UsageError(f"{path} would be overwritten. Keep the gradebook in another folder.")
    rows = _rows(roster, target, cells, max_score)
    write_sheet(path, rows, quoted=roster.platform == "Blackboard")
    notices.append(f"Marks in the column {target.heading!r} of {path.name}: {len(cells)}.")
    return Upload(path, notices)


def find_column(roster: Roster, titles: Sequence[str], chosen: str | None = None) -> Column:
    """The column for the marks. One that already holds marks is never picked on a guess."""
    if roster.platform == "Moodle":
        return _moodle_column(roster)
    if not roster.platform:
        heading = chosen or titles[0]
        return Column(heading, roster.column(squashed(heading)))
    columns = _grade_columns(roster)
    wanted = [words(title) for title in ([chosen] if chosen else titles)]
    exact = [c for c, title in columns.items() if words(title) in wanted or c.heading == chosen]
    similar = [c for c in columns if any(set(w) <= set(words(c.heading)) for w in wanted)]
    found = exact or similar or ([] if chosen else list(columns))
    if len(found) == 1 and (exact or chosen or _is_empty(roster, found[0])):
        return found[0]
    listed = ", ".join(repr(column.heading) for column in columns)
    advice = f"Add it in {roster.platform}, and download the gradebook again."
    if columns:
        advice = f"Choose with --column from {listed}."
    raise UsageError(f"{roster.source} has no one column for {chosen or titles[0]!r}. {advice}")


def _is_empty(roster: Roster, column: Column) -> bool:
    return not any(re.search(r"\d", person.cells[column.place or 0]) for person in roster.people)


def _grade_columns(roster: Roster) -> dict[Column, str]:
    columns = {}
    for place, heading in enumerate(roster.header):
        if match := _TITLES[roster.platform].fullmatch(heading[:LONGEST_NAME]):
            details = roster.points_possible[place] if roster.points_possible else match[2]
            columns[Column(heading, place, _number(details or ""))] = match[1]
    return columns


def _moodle_column(roster: Roster) -> Column:
    if roster.column("scale") is not None:
        raise UsageError(f"{roster.source} is graded on a scale. Set the assignment to points.")
    rows = [person.cells for person in roster.people]
    maximum = roster.column("maximumgrade") or moodle_maximum_column(rows)
    place = roster.column("grade")
    if place is None:
        place = (maximum or 1) - 1
    if not maximum:
        return Column(roster.header[place], place)
    maxima = {_number(row[maximum]) if _DECIMAL.fullmatch(row[maximum]) else None for row in rows}
    if len(maxima) > 1 or None in maxima:
        heading = roster.header[maximum]
        raise UsageError(f"{roster.source}: {heading} must be one plain number on every row.")
    return Column(roster.header[place], place, maxima.pop())


def _number(text: str) -> float | None:
    """The first number in `text`. A mark before exactly three digits separates thousands."""
    match = re.search(r"(\d+(?:[.,]\d{3}(?!\d))*)(?:[.,](\d+))?", text)
    return float(f"{re.sub('[.,]', '', match[1])}.{match[2] or 0}") if match else None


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
            notices.append(f"{list(claim)} are all {person.key!r}, who was left without a mark.")
    return {p: max(claim.values()) for p, claim in claims.items() if len(claim) == 1}, notices


def _rows(
    roster: Roster, target: Column, marks: dict[Person, str], max_score: float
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
    return rows + [row(person.cells, marks.get(person, had[person])) for person in people]


def _identity_columns(roster: Roster) -> Sequence[int]:
    if roster.platform == "Blackboard" and roster.column("username") is None:
        return range(3)
    if not roster.platform or (roster.platform == "Moodle" and roster.column("identifier") is None):
        return range(len(roster.header))
    headings = _IDENTITY[roster.platform].split()
    return [place for place, cell in enumerate(roster.header) if squashed(cell) in headings]
