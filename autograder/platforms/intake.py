"""A class on its way in from a platform, and its marks on their way back."""

import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.assignment.model import Assignment
from autograder.errors import UsageError
from autograder.feedback.records import Summary
from autograder.portable.text import harmless
from autograder.sheets import write_sheet
from autograder.submissions.classes import Entry, kept_apart
from autograder.submissions.matching import Matcher
from autograder.submissions.names import safe_id

from .downloads import read_download
from .enrolment import Enrolled, enrol
from .gradebook import UPLOAD, Column, Upload, find_column, write_gradebook
from .roster import Roster, read_roster, roster_of
from .similarity import write_similarity

FEEDBACK_ZIP = "moodle-feedback.zip"
MAX_SHOWN = 15

_WITHOUT_GRADEBOOK = {
    "Canvas": "Canvas takes canvas.csv as a new assignment unless one has just that title.",
    "Moodle": "moodle.csv is in English, unscaled, and not for team submissions.",
    "Blackboard": "Blackboard takes blackboard.csv as a new text column, worth nothing.",
    "Brightspace": "Brightspace's download has no usernames, so there is no file to upload.",
}


@dataclass(frozen=True)
class Intake:
    assignment: Assignment
    platform: str  # "" for a plain class
    enrolled: Enrolled
    roster: Roster | None
    column: Column | None
    made_up: bool  # whether `roster` was made from the download's names, for want of one

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry, _ in self.enrolled]

    def hand_back(self, marks: Sequence[Summary], out: Path) -> list[str]:
        """Write all that leaves Arad, from the final marks. Returns what to tell staff."""
        write_sheet(out / "submissions.csv", self._listing())
        notices = [f"{e.student!r}: {' '.join(e.notes)}" for e in self.entries if e.notes]
        if len(notices) > MAX_SHOWN:
            more = len(notices) - MAX_SHOWN
            notices[MAX_SHOWN:] = [f"Notes on {more} more are in {out / 'submissions.csv'}."]
        final = {mark.student: mark for mark in marks if not mark.awaiting}
        upload = self._gradebook(final, marks[0].max_score, out)
        written = [path for path in (upload.path, self._feedback_zip(final, out)) if path]
        self._remove_stale(out, written)
        if written and len(final) < len(marks):
            notices.append(f"Left out until staff have marked them: {len(marks) - len(final)}.")
        notices += upload.notices
        if self.platform and (self.made_up or not self.roster):
            advice = "For an exact fit, pass the gradebook that it exports as --roster."
            notices.append(f"{_WITHOUT_GRADEBOOK[self.platform]} {advice}")
        write_similarity(Matcher(self.assignment), self.entries, out / "similarity")
        return [*map(harmless, notices), *(f"Upload: {path}" for path in written)]

    def _gradebook(self, final: Mapping[str, Summary], max_score: float, out: Path) -> Upload:
        scores = {
            person.key: final[entry.student].score
            for entry, person in self.enrolled
            if person and entry.student in final
        }
        title = self.assignment.title
        return write_gradebook(
            scores, out, self.roster, title=title, max_score=max_score, column=self.column
        )

    def _remove_stale(self, out: Path, written: list[Path]) -> None:
        """An earlier run's file, if uploaded, would put back its outdated marks."""
        names = [f"{name.lower()}.csv" for name in (*_WITHOUT_GRADEBOOK, "roster")]
        for path in (out / UPLOAD / name for name in (*names, FEEDBACK_ZIP)):
            if path not in written:
                path.unlink(missing_ok=True)

    def _listing(self) -> Iterator[list[str]]:
        yield ["student", "name", "roster_id", "team", "submitted_at", "problem", "notes"]
        for entry, person in self.enrolled:
            time = entry.submitted_at.isoformat(" ") if entry.submitted_at else ""
            problem = entry.problem or ("Nothing was handed in." if entry.missing else "")
            who = [entry.student, entry.name, person.key if person else "", entry.team]
            yield [*who, time, problem, " ".join(entry.notes)]

    def _feedback_zip(self, final: Mapping[str, Summary], out: Path) -> Path | None:
        worksheet = self.roster and self.roster.platform == "Moodle"
        if not worksheet and self.platform != "Moodle":
            return None
        path, draft = out / UPLOAD / FEEDBACK_ZIP, out / UPLOAD / f".{FEEDBACK_ZIP}"
        path.parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for entry, person in self.enrolled:
                # Without the worksheet, a team's members have no participant numbers.
                number = person.key if worksheet and person else "" if entry.team else entry.student
                page = out / "students" / entry.student / "feedback.html"
                mark = final.get(entry.student)
                if person and number.isdecimal() and mark and mark.status in ("graded", "refused"):
                    name = safe_id(entry.name or "Participant").replace("_", " ").lstrip("~")
                    archive.write(page, f"{name}_{number}_assignsubmission_file/feedback.html")
        return draft.replace(path)


def read_intake(
    assignment: Assignment,
    path: Path,
    roster_path: Path | None = None,
    column: str | None = None,
    out: Path | None = None,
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
        enrolled = enrol(platform, entries, roster)
    elif roster := _roster_from(platform, entries):
        rows = {person.row: person for person in roster.people}
        enrolled = [(entry, rows.get(row)) for row, entry in enumerate(entries)]
        target = Column("Grade", 1) if platform == "Moodle" else Column(assignment.title)
    enrolled += [(stray, None) for stray in kept_apart(strays, (entry for entry, _ in enrolled))]
    return Intake(assignment, platform, enrolled, roster, target, not roster_path)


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
