"""One run of `arad grade`: check what staff typed, run what changed, publish."""

from collections import Counter
from collections.abc import Sequence

from autograder.course.assignments import BUNDLED
from autograder.course.folder import find_course
from autograder.errors import UsageError
from autograder.submissions.classes import Entry
from autograder.suite.load import Track, untracked
from autograder.suite.store import Store, default_home
from autograder.term.staff import Staff

from .batch import Batch
from .folder import OutputFolder
from .grader import Grader
from .pool import Pool
from .publish import Published, Publisher


def grade_class(
    grader: Grader,
    entries: Sequence[Entry],
    folder: OutputFolder,
    pool: Pool,
    *,
    fresh: bool = False,
    track: Track = untracked,
) -> Published:
    students = [entry.student for entry in entries]
    for student, count in Counter(students).items():
        if count > 1:
            raise UsageError(f"{count} entries have the ID {student!r}.")
    _claim(folder, grader)
    staff = Staff(folder.staff, _items(grader), students)
    batch = Batch(grader, folder.ledger, fresh=fresh)
    batch.run(track(entries, "Grading"), pool)
    return Publisher(folder, batch, staff, seed_name(grader)).publish(entries, track)


def seed_name(grader: Grader) -> str:
    """Names the secret that the cases were drawn from. No case can be drawn from the name."""
    return Store(default_home()).seed(grader.suite.assignment.name, "name", "of the seed")[:24]


def _claim(folder: OutputFolder, grader: Grader) -> None:
    assignment = grader.suite.assignment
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
