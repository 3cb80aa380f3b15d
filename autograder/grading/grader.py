"""One submission, from its files to its result."""

from dataclasses import replace
from pathlib import Path
from traceback import format_exc

from autograder.portable.candidate import Candidate
from autograder.portable.marking import mark
from autograder.portable.paper import GraderError
from autograder.portable.results import Result
from autograder.sandbox.launcher import Sandbox
from autograder.submissions.files import Refused, read_files
from autograder.submissions.matching import Matcher
from autograder.suite.load import Suite


class Grader:
    """Warm, and good for any number of submissions, one at a time."""

    def __init__(self, suite: Suite, sandbox: Sandbox) -> None:
        self.suite = suite
        self.sandbox = sandbox
        self.matcher = Matcher(suite.assignment)

    def grade(self, student: str, path: Path) -> Result:
        """Never raises: whatever goes wrong is in the result's status."""
        assignment = self.suite.assignment
        blank = Result(student, assignment.name, assignment.points)
        self.sandbox.doubtful_timeouts = 0
        try:
            submission = self.matcher.match(read_files(path))
            given, sources = self.suite.given, submission.sources
            candidate = Candidate(assignment.name, given, sources, self.sandbox.run)
            questions = [mark(paper, candidate) for paper in self.suite.papers]
        except Refused as error:
            return replace(blank, status="refused", reason=str(error))
        except (GraderError, OSError) as error:
            return replace(blank, status="error", reason=f"The grader failed. {error}")
        except Exception:
            return replace(blank, status="error", reason=f"The grader failed.\n{format_exc()}")
        return replace(blank, questions=questions, notes=submission.notes + candidate.notes)

    @property
    def deserves_retry(self) -> bool:
        """Whether the last submission timed out while the machine was busy."""
        return self.sandbox.doubtful_timeouts > 0
