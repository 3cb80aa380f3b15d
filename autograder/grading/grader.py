"""One submission, from its files to its result."""

import atexit
import gc
from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from traceback import format_exc
from typing import TYPE_CHECKING

from autograder.assignment.model import Assignment
from autograder.portable.candidate import Candidate
from autograder.portable.marking import mark
from autograder.portable.paper import GraderError, Paper
from autograder.portable.results import QuestionResult, Result
from autograder.sandbox.launcher import Sandbox
from autograder.submissions.files import Files, Refused, read_files
from autograder.suite.load import Suite, Track, load_suite
from autograder.suite.store import Store, default_home

from .matching import Matcher

if TYPE_CHECKING:
    from autograder.written import WrittenQuestions

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def _written_questions(assignment: Assignment) -> "WrittenQuestions | None":
    if not assignment.written:
        return None
    from autograder.written import WrittenQuestions  # the bank is slow to import

    return WrittenQuestions(assignment)


class Grader:
    """Warm, and good for any number of submissions, one at a time."""

    def __init__(self, suite: Suite, sandbox: Sandbox) -> None:
        self.suite = suite
        self.sandbox = sandbox
        self.matcher = Matcher(suite.assignment)
        self.written = _written_questions(suite.assignment)
        # The last submission's questions that timed out while the machine was busy.
        self.doubtful: set[str] = set()

    def grade(self, student: str, work: Path | Files, skip: Container[str] = ()) -> Result:
        """Never raises: whatever goes wrong is in the result's status.

        `skip` names papers whose results the caller already has; they are left out.
        """
        assignment = self.suite.assignment
        blank = Result(student, assignment.name, assignment.points)
        self.doubtful = set()
        try:
            files = read_files(work) if isinstance(work, Path) else work
            submission = self.matcher.match(files)
            given, sources = self.suite.given, submission.sources
            candidate = Candidate(assignment.name, given, sources, self.sandbox.run)
            papers = [paper for paper in self.suite.papers if paper.name not in skip]
            questions = [self._mark(paper, candidate) for paper in papers]
            written, notes = self.written.mark(files) if self.written else ([], [])
        except Refused as error:
            return replace(blank, status="refused", reason=str(error))
        except (GraderError, OSError) as error:
            return replace(blank, status="error", reason=f"The grader failed. {error}")
        except Exception:
            return replace(blank, status="error", reason=f"The grader failed.\n{format_exc()}")
        notes = submission.notes + candidate.notes + notes
        return replace(blank, questions=questions + written, notes=notes)

    def grade_patiently(self, student: str, work: Path | Files) -> Result:
        """With a second try, if it timed out while the machine was busy."""
        result = self.grade(student, work)
        return self.grade(student, work) if self.doubtful else result

    def _mark(self, paper: Paper, candidate: Candidate) -> QuestionResult:
        self.sandbox.doubtful_timeouts = 0
        result = mark(paper, candidate)
        if self.sandbox.doubtful_timeouts:
            self.doubtful.add(paper.name)
        return result


def load_grader(assignment: Assignment, track: Track, *, confined: bool) -> Grader:
    """The grader of a command, on the hidden suite. The sandbox starts while the suite loads."""
    # A suite is many objects that live to the end, and searching them for garbage finds none.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    sandbox = Sandbox(assignment.allowed_imports, confined=confined, wait=False)
    suite = load_suite(assignment, Store(default_home()), track)
    sandbox.wait_until_ready()
    return Grader(suite, sandbox)
