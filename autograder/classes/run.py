"""One run of `arad grade`. `grade_class` is the whole path from a download to its marks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from autograder.assignment.model import Assignment
from autograder.course.assignments import BUNDLED
from autograder.course.folder import find_course
from autograder.errors import UsageError
from autograder.grading.batch import Batch
from autograder.grading.grader import Grader, load_grader
from autograder.grading.pool import LocalPool, Pool
from autograder.platforms.intake import read_intake
from autograder.submissions.entries import Entry
from autograder.suite.load import Track
from autograder.suite.store import Store, default_home
from autograder.term.policy import POLICY, read_policy
from autograder.term.staff import Staff

from .folder import STAFF, OutputFolder, open_output
from .handback import hand_back
from .publish import Published, Publisher
from .similarity import write_similarity


@dataclass(frozen=True, kw_only=True)
class Request:
    """The arguments of `arad grade`."""

    download: Path
    out: Path
    roster: Path | None
    column: str | None
    jobs: int
    scheduler: str | None
    fresh: bool
    confined: bool


@dataclass(frozen=True)
class GradedClass:
    published: Published
    notices: list[str]  # on the download and the upload
    questions_run: int  # over all submissions; the rest had results that still held


def grade_class(assignment: Assignment, request: Request, track: Track) -> GradedClass:
    """Check all that staff gave, run what has changed, and write everything out."""
    out = request.out
    if request.download.resolve() in (out.resolve(), out.resolve() / "students"):
        raise UsageError(
            "The results would be written among the submissions. Choose another --out."
        )
    policy = read_policy(out / STAFF / POLICY)
    intake = read_intake(
        assignment, request.download, request.roster, request.column, out, policy.day_first
    )
    entries = intake.entries
    _require_distinct(entries)
    grader = load_grader(assignment, track, confined=request.confined)
    with open_output(out) as folder:
        _claim(folder, assignment)
        staff = Staff(folder.staff, policy, _items(grader), intake.students)
        batch = Batch(grader, folder.ledger, fresh=request.fresh)
        with closing(_pool(grader, request)) as pool:
            batch.run(track(entries, "Grading"), pool)
        publisher = Publisher(folder, batch, staff, intake.records, seed_name(assignment))
        published = publisher.publish(entries, track)
        notices = hand_back(intake, published.marks, out, publisher.team_page)
        write_similarity(folder, batch, entries)
    return GradedClass(published, notices, batch.questions_run)


def _require_distinct(entries: Sequence[Entry]) -> None:
    for student, count in Counter(entry.student for entry in entries).items():
        if count > 1:
            raise UsageError(f"{count} entries have the ID {student!r}.")


def _pool(grader: Grader, request: Request) -> Pool:
    if request.scheduler is None:
        return LocalPool(grader, request.jobs)
    if not find_spec("distributed"):
        raise UsageError("--scheduler needs Dask. Install Arad with its `cluster` extra.")
    from autograder.grading.cluster import ClusterPool

    return ClusterPool(grader, request.scheduler)


def seed_name(assignment: Assignment) -> str:
    """Names the secret that the cases were drawn from. No case can be drawn from the name."""
    return Store(default_home()).seed(assignment.name, "name", "of the seed")[:24]


def _claim(folder: OutputFolder, assignment: Assignment) -> None:
    holder = folder.ledger.fact("assignment")
    if holder and holder != assignment.name:
        raise UsageError(f"{folder.path} holds the marks for {holder}. Choose another --out.")
    folder.ledger.set_fact("assignment", assignment.name)
    # For `arad replay`. A name still finds the assignment on a colleague's machine; a path may not.
    course = find_course()
    by_name = assignment.folder.parent in (BUNDLED, course and course.assignments)
    folder.ledger.set_fact("source", assignment.folder.name if by_name else str(assignment.folder))


def _items(grader: Grader) -> dict[str, float]:
    """What each question, and each of its lines, is worth."""
    items = {}
    for paper in grader.suite.papers:
        items[paper.name] = paper.points
        items |= {f"{paper.name}.{line.name}": line.points for line in paper.lines}
    for question in grader.grade("", {}, skip=items).questions:  # the written ones, unanswered
        items[question.name] = question.max_score
        items |= {f"{question.name}.{line.name}": line.max_score for line in question.lines}
    return items
