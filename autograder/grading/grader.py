"""One submission, from its files to its result."""

import atexit
import gc
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from traceback import format_exc
from typing import TYPE_CHECKING

from autograder.course.assignment import Assignment
from autograder.course.package import worker_sources
from autograder.intake.files import Files, Refused, read_files
from autograder.intake.matching import Matcher
from autograder.portable.loader import CompiledModule
from autograder.portable.marking import mark
from autograder.portable.question import GraderError
from autograder.portable.results import Result
from autograder.portable.student_code import SourceFile, StudentCode
from autograder.sandbox.interface import JobRunner, SandboxKind
from autograder.suite.case_store import CaseStore, default_home
from autograder.suite.load import Suite, Track, load_suite

from .digests import program_digest
from .newer_python import with_newer_python
from .sandboxes import newer_sandbox, start_sandbox
from .unread import with_unread_files

if TYPE_CHECKING:
    from autograder.suite.locating import FaultFinder, Solutions

    from .written import WrittenQuestions

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def _written_questions(assignment: Assignment) -> "WrittenQuestions | None":
    if not assignment.written:
        return None
    from .written import WrittenQuestions  # the bank is slow to import

    return WrittenQuestions(assignment)


class Grader:
    """Warm, and good for any number of submissions, one at a time."""

    def __init__(self, suite: Suite, sandbox: JobRunner) -> None:
        self.suite = suite
        self.sandbox = sandbox
        self.matcher = Matcher(suite.assignment)
        self.locates = suite.assignment.locate != "nowhere"
        self.written = _written_questions(suite.assignment)

    @cached_property
    def given(self) -> dict[str, CompiledModule]:
        """The pristine modules, compiled for the Python of this sandbox's workers."""
        return self.sandbox.compile_given(worker_sources(self.suite.assignment))

    @cached_property
    def newer(self) -> "Grader | None":
        """The grader for code that needs a newer Python than this sandbox has."""
        sandbox = newer_sandbox(self.sandbox, self.suite.assignment.allowed_imports)
        return Grader(self.suite, sandbox) if sandbox else None

    def student_code(self, sources: Mapping[str, SourceFile]) -> StudentCode:
        return StudentCode(self.suite.assignment.name, self.given, sources, self.sandbox.run)

    def grade(self, student: str, work: Path | Files, skip: Container[str] = ()) -> Result:
        """Mark one submission, and locate its faults with the reference alone to borrow from."""
        return replace(self.locate(work, self.attempt(work, skip), {}), student=student)

    def attempt(self, work: Path | Files, skip: Container[str] = ()) -> Result:
        """Never raises: whatever goes wrong is in the result's status.

        `skip` names questions whose results the caller already has; they are left out.
        """
        return self._guarded(work, lambda files: self._attempt(files, skip))

    def locate(self, work: Path | Files, marked: Result, right: "Solutions") -> Result:
        """`marked`, with the faults of its failing questions. It never raises."""

        def with_faults(files: Files) -> Result:
            student_code = self.student_code(self.matcher.match(files).sources)
            return self._finder.with_faults(marked, student_code, right)

        failing = any(question.may_have_fault for question in marked.questions)
        return self._guarded(work, with_faults) if failing and self.locates else marked

    @cached_property
    def _finder(self) -> "FaultFinder":
        from autograder.suite.locating import FaultFinder  # right answers never need it

        return FaultFinder(self.suite, self.given, self.sandbox.run)

    def _guarded(self, work: Path | Files, step: Callable[[Files], Result]) -> Result:
        try:
            return step(read_files(work) if isinstance(work, Path) else work)
        except Refused as error:
            return self.blank("refused", str(error))
        except (GraderError, OSError) as error:
            return self.blank("error", f"The grader failed. {error}")
        except Exception:
            return self.blank("error", f"The grader failed.\n{format_exc()}")

    def _attempt(self, files: Files, skip: Container[str]) -> Result:
        submission = self.matcher.match(files)
        student_code = self.student_code(submission.sources)
        questions = [
            mark(prepared, student_code, with_runs=self.locates)
            for prepared in self.suite.questions
            if prepared.name not in skip
        ]
        questions, on_code, in_doubt = with_newer_python(
            questions, student_code, self.sandbox.python
        )
        if in_doubt and self.newer:
            return self.newer._attempt(files, skip)
        questions = [with_unread_files(question, submission) for question in questions]
        kit_names = self.matcher.kit_names
        written, on_written = self.written.mark(files, kit_names) if self.written else ([], [])
        return replace(
            self.blank(),
            questions=questions + written,
            notes=submission.notes + on_code + on_written,
            sheet_notes=tuple(on_written),
            program=program_digest(submission),
        )

    def points_by_item(self) -> dict[str, float]:
        """Return what each question is worth, and each of its lines, as `QUESTION.LINE`."""
        rubrics = {
            question.name: {line.name: line.points for line in question.lines}
            for question in self.suite.questions
        }
        items = {}
        for name, lines in (rubrics | (self.written.line_points() if self.written else {})).items():
            items[name] = round(sum(lines.values()), 6)
            items |= {f"{name}.{line}": points for line, points in lines.items()}
        # A question's versions have different lines, so it is not worth the sum of them all.
        return items | {each.name: each.points for each in self.suite.assignment.written}

    def blank(self, status: str = "graded", reason: str = "") -> Result:
        assignment = self.suite.assignment
        return Result(
            "", assignment.name, assignment.points, status, reason, title=assignment.title
        )


def load_grader(assignment: Assignment, track: Track, sandbox: SandboxKind = "auto") -> Grader:
    """Load a grader with the hidden suite. The sandbox starts while the suite loads."""
    # A suite is many objects that live to the end, and searching them for garbage finds none.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    when_ready = start_sandbox(sandbox, assignment.allowed_imports, track)
    suite = load_suite(assignment, CaseStore(default_home()), track)
    return Grader(suite, when_ready())
