"""A class on its way in: who is in it, what each handed in, and where their marks will go."""

from dataclasses import dataclass, replace
from pathlib import Path

from autograder.assignment.model import Assignment
from autograder.errors import UsageError
from autograder.submissions.entries import Entry, kept_apart

from .downloads import read_download
from .enrolment import Enrolled, enrol
from .gradebook import UPLOAD, Column, find_column
from .roster import Roster, read_roster, roster_of


@dataclass(frozen=True)
class Intake:
    platform: str  # "" for a plain class
    enrolled: Enrolled
    roster: Roster | None
    column: Column | None
    made_up: bool  # whether `roster` was made from the download's names, for want of one

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry, _ in self.enrolled]

    @property
    def students(self) -> dict[str, tuple[str, ...]]:
        """Each student's ID in Arad, and those that the roster has for them."""
        return {entry.student: person.ids if person else () for entry, person in self.enrolled}


def read_intake(
    assignment: Assignment,
    path: Path,
    roster_path: Path | None = None,
    column: str | None = None,
    out: Path | None = None,
    day_first: bool | None = None,
) -> Intake:
    """Every fault in the roster is found here, before any grading."""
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
    elif roster := _roster_from(platform, entries):
        rows = {person.row: person for person in roster.people}
        enrolled = [(entry, rows.get(row)) for row, entry in enumerate(entries)]
        target = Column("Grade", 1) if platform == "Moodle" else Column(assignment.title)
    enrolled += [(stray, None) for stray in kept_apart(strays, (entry for entry, _ in enrolled))]
    return Intake(platform, enrolled, roster, target, not roster_path)


def _roster_from(platform: str, entries: list[Entry]) -> Roster | None:
    """The least gradebook that the platform takes."""
    numbered = {row: entry for row, entry in enumerate(entries) if entry.student.isdecimal()}
    if platform == "Canvas":
        header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows = {row: [e.name, e.student, "", "", ""] for row, e in numbered.items() if e.name}
    elif platform == "Moodle":
        header = ["Identifier", "Grade", "Last modified (grade)"]
        rows = {row: [f"Participant {e.student}", "", "-"] for row, e in numbered.items()}
    elif platform == "Blackboard":
        header, rows = ["Username"], {row: [e.student] for row, e in enumerate(entries)}
    else:
        return None
    return replace(roster_of("the download", header, rows), platform=platform) if rows else None
