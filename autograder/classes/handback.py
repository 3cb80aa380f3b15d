"""The files that go back to the course platform, made from the final marks."""

import zipfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from autograder.feedback.records import Summary
from autograder.platforms.gradebook import UPLOAD, Upload, write_scores
from autograder.platforms.intake import Intake
from autograder.platforms.roster import Person
from autograder.portable.text import harmless
from autograder.sheets import write_sheet
from autograder.submissions.entries import Entry
from autograder.submissions.names import introduced, safe_id

FEEDBACK_ZIP = "moodle-feedback.zip"
MAX_SHOWN = 15

_WITHOUT_GRADEBOOK = {
    "Canvas": "Canvas takes canvas.csv as a new assignment unless one has just that title.",
    "Moodle": "moodle.csv is in English, unscaled, and not for team submissions.",
    "Blackboard": "Blackboard takes blackboard.csv as a new text column, worth nothing.",
    "Brightspace": "Brightspace's download has no usernames, so there is no file to upload.",
}


def hand_back(intake: Intake, marks: Sequence[Summary], out: Path) -> list[str]:
    """Write `submissions.csv` and `upload/`. Returns what to tell staff."""
    write_sheet(out / "submissions.csv", _listing(intake))
    final = {mark.student: mark for mark in marks if not mark.awaiting}
    upload = _upload(intake, final, marks[0].max_score, out)
    written = [path for path in (upload.path, _feedback_zip(intake, final, out)) if path]
    _remove_stale(out, written)

    notices = _notes(intake.entries, out)
    if written and len(final) < len(marks):
        notices.append(f"Left out until staff have marked them: {len(marks) - len(final)}.")
    notices += upload.notices
    if intake.platform and intake.made_up:
        advice = "For an exact fit, pass the gradebook that it exports as --roster."
        notices.append(f"{_WITHOUT_GRADEBOOK[intake.platform]} {advice}")
    return [*map(harmless, notices), *(f"Upload: {path}" for path in written)]


def _upload(intake: Intake, final: Mapping[str, Summary], max_score: float, out: Path) -> Upload:
    if not intake.roster or not intake.column:
        return Upload()
    scores = {
        person: mark.score
        for entry, person in intake.enrolled
        if person and (mark := final.get(entry.student)) and mark.score is not None
    }
    return write_scores(scores, out, intake.roster, intake.column, max_score)


def _listing(intake: Intake) -> Iterator[list[str]]:
    yield ["student", "name", "roster_id", "team", "submitted_at", "problem", "notes"]
    for entry, person in intake.enrolled:
        time = entry.submitted_at.isoformat(" ") if entry.submitted_at else ""
        problem = entry.problem or ("Nothing was handed in." if entry.missing else "")
        who = [entry.student, entry.name, person.key if person else "", entry.team]
        yield [*who, time, problem, " ".join(entry.notes)]


def _notes(entries: Sequence[Entry], out: Path) -> list[str]:
    notes = [f"{introduced(e.student, e.name)}: {' '.join(e.notes)}" for e in entries if e.notes]
    if (more := len(notes) - MAX_SHOWN) > 0:
        notes[MAX_SHOWN:] = [f"Notes on {more} more are in {out / 'submissions.csv'}."]
    return notes


def _remove_stale(out: Path, written: Collection[Path]) -> None:
    """An earlier run's file, if uploaded, would put back its outdated marks."""
    names = [f"{name.lower()}.csv" for name in (*_WITHOUT_GRADEBOOK, "roster")]
    for path in (out / UPLOAD / name for name in (*names, FEEDBACK_ZIP)):
        if path not in written:
            path.unlink(missing_ok=True)


def _feedback_zip(intake: Intake, final: Mapping[str, Summary], out: Path) -> Path | None:
    if "Moodle" not in (intake.platform, intake.roster and intake.roster.platform):
        return None
    path, draft = out / UPLOAD / FEEDBACK_ZIP, out / UPLOAD / f".{FEEDBACK_ZIP}"
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for entry, person in intake.enrolled:
            number, mark = _participant(intake, entry, person), final.get(entry.student)
            if number.isdecimal() and mark and mark.status in ("graded", "refused"):
                name = safe_id(entry.name or "Participant").replace("_", " ").lstrip("~")
                page = out / "students" / entry.student / "feedback.html"
                archive.write(page, f"{name}_{number}_assignsubmission_file/feedback.html")
    return draft.replace(path)


def _participant(intake: Intake, entry: Entry, person: Person | None) -> str:
    """A student's number in Moodle. Without the worksheet, a team's members have none."""
    if not person or not intake.roster:
        return ""
    if intake.roster.platform == "Moodle":
        return person.key
    return "" if entry.team else entry.student
