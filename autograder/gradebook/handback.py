"""The files that go back to the course platform, made from the final marks."""

import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from autograder.common.disk import drafting
from autograder.common.sheets import write_sheet
from autograder.intake.download import UPLOAD, Intake
from autograder.intake.entries import Entry
from autograder.intake.names import introduced, safe_id
from autograder.intake.platforms.roster import Person
from autograder.portable.text import harmless

from . import canvas_feedback
from .grades import Grade
from .uploads import Upload, write_scores

MOODLE_ZIP, CANVAS_ZIP = "moodle-feedback.zip", "canvas-feedback.zip"
MAX_SHOWN = 15

_WITHOUT_GRADEBOOK = {
    "Canvas": "Canvas takes canvas.csv as a new assignment unless one has just that title.",
    "Moodle": "No marks can be uploaded, since Moodle's download does not give their maximum.",
    "Blackboard": "No marks can be uploaded, since Blackboard's download names no column.",
    "Brightspace": "No marks can be uploaded, since Brightspace's download has no usernames.",
}

TeamPage = Callable[[Sequence[Entry]], bytes]


def hand_back(intake: Intake, marks: Sequence[Grade], out: Path, team_page: TeamPage) -> list[str]:
    """Write `submissions.csv` and `upload/`. Returns what to tell staff."""
    write_sheet(out / "submissions.csv", _listing(intake))
    final = {grade.student: grade for grade in marks if grade.status != "held"}
    upload = _upload(intake, final, marks[0].result.max_score, out)
    ready = {student for student, grade in final.items() if grade.status in ("graded", "refused")}
    moodle = _moodle_zip(intake, ready, out, team_page)
    canvas = _canvas_zip(intake, ready, out, team_page)
    written = [path for path in (upload.path, moodle, canvas.path) if path]
    _remove_stale(out, written)

    notices = _notes(intake.entries, out) + upload.notices + canvas.notices
    if intake.platform == "Gradescope" and intake.made_up:
        notices.append("Gradescope takes no marks back. Pass your own gradebook as --roster.")
    elif intake.platform and intake.made_up:
        advice = f"Pass the gradebook that {intake.platform} exports as --roster."
        notices.append(f"{_WITHOUT_GRADEBOOK[intake.platform]} {advice}")
    return [*map(harmless, notices), *(f"Upload: {path}" for path in written)]


def _upload(intake: Intake, final: Mapping[str, Grade], max_score: float, out: Path) -> Upload:
    if not intake.roster or not intake.column:
        return Upload()
    marks = {p: final[e.student] for e, p in intake.enrolled if p and e.student in final}
    scores = {person: grade.score for person, grade in marks.items() if grade.score is not None}
    times = {person: grade.since for person, grade in marks.items()}
    return write_scores(scores, times, out, intake.roster, intake.column, max_score)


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
    """Remove the uploads of earlier runs, so that nobody uploads outdated marks."""
    names = [f"{name.lower()}.csv" for name in (*_WITHOUT_GRADEBOOK, "roster")]
    for path in (out / UPLOAD / name for name in (*names, MOODLE_ZIP, CANVAS_ZIP)):
        if path not in written:
            path.unlink(missing_ok=True)


def _canvas_zip(intake: Intake, ready: set[str], out: Path, team_page: TeamPage) -> Upload:
    """Write the zip of feedback for Canvas, for the students whose marks are `ready`.

    A team waits for all its members: each of them sees the comment, and it cannot be taken back.
    """
    if intake.platform != "Canvas":
        return Upload()
    authors: dict[str, list[Entry]] = defaultdict(list)
    unreached = []
    for entry in intake.entries:
        if name := canvas_feedback.best_name(entry.canvas_files):
            authors[name].append(entry)
        elif entry.student in ready and entry.late is not None:  # so Canvas named it
            unreached.append(introduced(entry.student, entry.name))
    pages = (
        (name, team_page(members) if members[0].team else _own_page(out, members[0]))
        for name, members in authors.items()
        if ready.issuperset(member.student for member in members)
    )
    canvas_feedback.write_zip(path := out / UPLOAD / CANVAS_ZIP, pages)
    notice = (
        f"{CANVAS_ZIP} has nothing for {len(unreached)} student(s) who uploaded no file of a type "
        f"that can carry feedback: {', '.join(unreached[:MAX_SHOWN])}."
    )
    return Upload(path, [notice] if unreached else [])


def _own_page(out: Path, entry: Entry) -> bytes:
    return (out / "students" / entry.student / "feedback.html").read_bytes()


def _moodle_zip(intake: Intake, ready: set[str], out: Path, team_page: TeamPage) -> Path | None:
    if "Moodle" not in (intake.platform, intake.roster and intake.roster.platform):
        return None
    path = out / UPLOAD / MOODLE_ZIP
    with drafting(path) as draft, zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, number, page in _moodle_pages(intake, ready, out, team_page):
            folder = safe_id(name or "Participant").replace("_", " ").lstrip("~")
            archive.writestr(f"{folder}_{number}_assignsubmission_file/feedback.html", page)
    return path


def _moodle_pages(
    intake: Intake, ready: Collection[str], out: Path, team_page: TeamPage
) -> Iterator[tuple[str, str, bytes]]:
    """Yield each page with the name and the number that its folder must have.

    For team submissions, Moodle reads every number as a group's, and gives the page to all in it.
    """
    teams = defaultdict(list)
    for entry in intake.entries:
        if entry.group_number:
            teams[entry.group_number].append(entry)
    for number, members in teams.items():
        if any(member.student in ready for member in members):
            yield members[0].team, number, team_page(members)
    for entry, person in [] if teams else intake.enrolled:
        if entry.student in ready and (number := _number(intake, entry, person)).isdecimal():
            yield entry.name, number, _own_page(out, entry)


def _number(intake: Intake, entry: Entry, person: Person | None) -> str:
    """A student's number in Moodle. Without the worksheet, only the download can give it."""
    if intake.roster and intake.roster.platform == "Moodle":
        return person.key if person else ""
    return "" if entry.team or entry.missing or entry.unclaimed else entry.student
