"""A class on its way in: who is in it, what each handed in, and where their marks will go."""

from dataclasses import dataclass, replace
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment

from .entries import Entry, kept_apart
from .platforms.columns import Column, find_column
from .platforms.downloads import read_download
from .platforms.enrolment import Enrolled, enrol
from .platforms.record import NO_RECORD, PlatformRecord
from .platforms.roster import Roster, read_roster, roster_of
from .platforms.student_records import read_records

UPLOAD = "upload"


@dataclass(frozen=True)
class Intake:
    platform: str  # "" for a plain class
    enrolled: Enrolled
    roster: Roster | None
    column: Column | None
    made_up: bool  # whether `roster` was made from the download, as none was given

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry, _ in self.enrolled]

    @property
    def students(self) -> dict[str, tuple[str, ...]]:
        """Return each student's ID in Arad, and those that the roster has for them."""
        return {
            entry.student: person.ids if person else entry.ids for entry, person in self.enrolled
        }

    @property
    def sections(self) -> list[str]:
        """Return each entry's section, where the roster has a column for that."""
        headings = ["section", "sections", "labsection", "lab", "tutorial", "group", "groups"]
        place = self.roster.column(*headings) if self.roster else None
        return ["" if place is None or not who else who.cells[place] for _, who in self.enrolled]

    @property
    def records(self) -> dict[str, PlatformRecord]:
        """Return what the download and the gradebook say about each student, by ID."""
        known = read_records(self.roster, self.column) if self.roster and self.column else {}
        has_due_date = any(entry.late for entry in self.entries)
        records = {}
        for entry, person in self.enrolled:
            record = known.get(person, NO_RECORD) if person else NO_RECORD
            if entry.late is not None:
                record = replace(record, late=entry.late, has_due_date=has_due_date)
            records[entry.student] = record
        return records


def read_intake(
    assignment: Assignment,
    path: Path,
    roster_path: Path | None = None,
    column: str | None = None,
    out: Path | None = None,
    day_first: bool | None = None,
) -> Intake:
    """Read the download and the roster, and raise any error in them before grading starts."""
    roster = read_roster(roster_path) if roster_path else None
    if column and not roster:
        raise UsageError("--column names a column of a gradebook, so it needs --roster.")
    if roster_path and out and roster_path.resolve().parent == out.resolve() / UPLOAD:
        raise UsageError(f"{roster_path} is among the files that Arad writes. Move it elsewhere.")
    titles = [assignment.title, assignment.name]
    target = find_column(roster, titles, column) if roster else None
    expected = {Path(name).stem for name in assignment.student_files} | {assignment.name, "answers"}
    known = {person.key for person in roster.people} if roster else set()
    ignored = [other for other in (out, roster_path) if other]
    platform, entries, strays = read_download(path, expected, known, ignored)
    enrolled: Enrolled = [(entry, None) for entry in entries]
    if roster:
        enrolled = enrol(platform, entries, roster, day_first)
    elif platform == "Canvas" and (roster := _canvas_roster(entries)):
        rows = {person.row: person for person in roster.people}
        enrolled = [(entry, rows.get(row)) for row, entry in enumerate(entries)]
        target = Column(assignment.title)
    enrolled += [(stray, None) for stray in kept_apart(strays, (entry for entry, _ in enrolled))]
    return Intake(platform, enrolled, roster, target, not roster_path)


def _canvas_roster(entries: list[Entry]) -> Roster | None:
    """Make a gradebook from the download. Only Canvas's can state what its marks are out of."""
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    rows = {
        row: [entry.name, entry.student, "", "", ""]
        for row, entry in enumerate(entries)
        if entry.name and entry.student.isdecimal()
    }
    return replace(roster_of("the download", header, rows), platform="Canvas") if rows else None
