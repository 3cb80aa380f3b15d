"""One run of `arad grade`. `grade_class` is the whole path from a download to its marks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from autograder.course.folder import find_course
from autograder.course.lookup import BUNDLED
from autograder.grading.batch import Batch
from autograder.grading.grader import Grader, load_grader
from autograder.grading.pool import LocalPool, Pool
from autograder.grading.public_runs import open_at_faults
from autograder.intake.download import read_intake
from autograder.intake.entries import Entry
from autograder.sandbox.interface import SandboxKind
from autograder.similarity.output import write_similarity
from autograder.suite.case_store import CaseStore, default_home
from autograder.suite.load import Track
from problem_bank.errors import require_extra

from .confirm import refuse_dropping_most, refuse_other_secret
from .folder import STAFF, OutputFolder, open_output
from .handback import hand_back
from .policy import POLICY, read_policy
from .publish import GradedClass, Publisher
from .slip_days import SlipDays
from .snapshot import save_snapshot
from .staff import Staff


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
    sandbox: SandboxKind
    drop_students: bool = False
    new_secret: bool = False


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
    slip_days = SlipDays(out, policy, intake)
    if request.fresh:
        CaseStore(default_home()).cases_file(assignment).unlink(missing_ok=True)
    grader = load_grader(assignment, track, request.sandbox)
    with open_output(out) as folder:
        _claim(folder, assignment)
        folder.recover_changes()
        seed = seed_name(assignment)
        if not request.new_secret:
            refuse_other_secret(folder, seed)
        if not request.drop_students:
            refuse_dropping_most(folder, entries)
        items = grader.points_by_item()
        items |= folder.result_store.earlier_lines(assignment.written, items)
        staff = Staff(folder.staff, policy, items, intake.students)
        batch = Batch(grader, folder.result_store, fresh=request.fresh)
        with closing(_pool(grader, request)) as pool:
            batch.run(entries, pool, track)
        run_public = partial(_run_public_tests, batch, request, track)
        publisher = Publisher(
            folder, batch, staff, intake.records, slip_days, seed, run_public, request.jobs
        )
        published = publisher.publish(entries, track)
        save_snapshot(folder.result_store, assignment.title, items, intake, slip_days)
        notices = hand_back(intake, published.marks, out, publisher.team_page)
        notices += write_similarity(folder, batch, entries, policy.earlier_terms)
    return replace(published, notices=published.notices + notices)


def _run_public_tests(hidden: Batch, request: Request, track: Track, entries: list[Entry]) -> Batch:
    """Run the tests of the students' kit, in workers that meet no hidden case."""
    from autograder.release.questions import students_suite

    suite = hidden.grader.suite
    grader = Grader(students_suite(suite.assignment, suite.studies), hidden.grader.sandbox)
    batch = Batch(grader, hidden.result_store.for_public_tests(), fresh=request.fresh, locate=False)
    batch.run(entries, LocalPool(grader, request.jobs), track)
    open_at_faults(batch, hidden)
    return batch


def _require_distinct(entries: Sequence[Entry]) -> None:
    for student, count in Counter(entry.student for entry in entries).items():
        if count > 1:
            raise UsageError(f"{count} entries have the ID {student!r}.")


def _pool(grader: Grader, request: Request) -> Pool:
    if request.scheduler is None:
        return LocalPool(grader, request.jobs)
    require_extra("cluster", "--scheduler", "distributed")
    from autograder.grading.cluster import ClusterPool

    return ClusterPool(grader, request.scheduler)


def seed_name(assignment: Assignment) -> str:
    """Return a digest that identifies the secret, but from which no case can be drawn."""
    return CaseStore(default_home()).seed(assignment.name, "name", "of the seed")[:24]


def _claim(folder: OutputFolder, assignment: Assignment) -> None:
    holder = folder.result_store.fact("assignment")
    if holder and holder != assignment.name:
        raise UsageError(f"{folder.path} holds the marks for {holder}. Choose another --out.")
    folder.result_store.set_fact("assignment", assignment.name)
    # For `arad replay`. A name still finds the assignment on a colleague's machine; a path may not.
    course = find_course()
    by_name = assignment.folder.parent in (BUNDLED, course and course.assignments)
    folder.result_store.set_fact(
        "source", assignment.folder.name if by_name else str(assignment.folder)
    )
