"""Puts Arad's marks and feedback where `nbgrader autograde` would put its own."""

import contextlib
import os
import shutil
import sysconfig
import warnings
from collections.abc import Iterator
from html import escape
from pathlib import Path
from types import SimpleNamespace

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.apps.baseapp import NbGrader
from nbgrader.preprocessors import AssignLatePenalties
from nbgrader.utils import parse_utc

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from autograder.intake.entries import Entry
from autograder.intake.files import Refused
from autograder.intake.notebooks.submitted import NotebookReader
from autograder.portable.results import QuestionResult, Result
from autograder.portable.text import harmless
from autograder.release.kit.notebook_display import output
from autograder.release.notebook_layout import Json, answer_id, cell, cell_id, check_id, dumps

from .source import CONFIG, configure, points_by_question, source_document

# What nbgrader needs beside a notebook to send its feedback back to the student.
_RECEIPTS = ("timestamp.txt", "submission_secret.txt")


class NbgraderAssignment:
    """One assignment in an nbgrader course. Use it with the course's folder as the current one."""

    def __init__(self, assignment: Assignment) -> None:
        if not Path(CONFIG).is_file():
            raise UsageError(f"{Path.cwd()} has no {CONFIG}. Run `arad nbgrader add` first.")
        self.assignment, self.name = assignment, assignment.name
        # nbgrader runs `alembic` by name, and our environment may not be the active one.
        os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
        warnings.filterwarnings("ignore", module="nbgrader")  # on its own use of SQLAlchemy
        self.app = NbGrader(log_level="ERROR")
        self.app.initialize([])
        self.folders = self.app.coursedir
        self.reader = NotebookReader(assignment)
        self.template = source_document(assignment)
        self._require_registered()
        configure(assignment, Path(CONFIG))  # an earlier version of Arad added less

    def _gradebook(self) -> Gradebook:
        return Gradebook(self.folders.db_url, self.folders.course_id or "default_course")

    def _require_registered(self) -> None:
        with self._gradebook() as book:
            try:
                notebook = book.find_notebook(self.name, self.name)
            except MissingEntry as error:
                raise UsageError(
                    f"Run `nbgrader generate_assignment {self.name}` first."
                ) from error
            known = {c.name: c.max_score for c in [*notebook.grade_cells, *notebook.task_cells]}
        points = {cell_id(name): n for name, n in points_by_question(self.assignment).items()}
        if changed := sorted({name for name, _ in known.items() ^ points.items()}):
            raise UsageError(
                f"The gradebook and the assignment differ on the points for {', '.join(changed)}. "
                f"Remove source/{self.name}, then run `arad nbgrader add {self.name}` and "
                f"`nbgrader generate_assignment {self.name} --force`."
            )

    def _folder(self, step: str, student: str) -> Path:
        return Path(self.folders.format_path(step, student, self.name))

    def entries(self) -> list[Entry]:
        top = Path(self.folders.root, self.folders.submitted_directory)
        folders = {
            path.name: self._folder(self.folders.submitted_directory, path.name)
            for path in sorted(top.glob("[!.]*"))
        }
        entries = [_entry(student, path) for student, path in folders.items() if path.is_dir()]
        if not entries:
            raise UsageError(f"{top} holds no submission. Run `nbgrader collect {self.name}`.")
        return entries

    def record(self, entry: Entry, result: Result) -> None:
        """Store a result as nbgrader's automatic marks.

        Staff's marks and comments still override it.
        """
        when = {"timestamp": entry.submitted_at} if entry.submitted_at else {}
        with self._gradebook() as book:
            book.update_or_create_student(entry.student)
            book.update_or_create_submission(self.name, entry.student, **when)
            questions = {question.name: question for question in result.questions}
            for name in points_by_question(self.assignment):
                place = cell_id(name), self.name, self.name, entry.student
                grade, question = book.find_grade(*place), questions.get(name)
                grade.auto_score = question.score if question else None
                unsettled = not question or needs_a_person(question)
                grade.needs_manual_grade = unsettled and grade.manual_score is None
                said = "\n".join(_comment(question)) if question else _not_graded(result)
                book.find_comment(*place).auto_comment = _as_text(said)
            book.db.commit()
        self._apply_late_policy(entry.student)
        self._write_autograded(entry, result)

    def _apply_late_policy(self, student: str) -> None:
        about = {"notebook": self.name, "assignment": self.name, "student": student}
        resources = {"nbgrader": about | {"db_url": self.folders.db_url}}
        AssignLatePenalties(parent=self.app).preprocess(SimpleNamespace(cells=[]), resources)

    def _write_autograded(self, entry: Entry, result: Result) -> None:
        """Write the notebook from which nbgrader makes the feedback page."""
        assert entry.path
        folder = self._folder(self.folders.autograded_directory, entry.student)
        folder.mkdir(parents=True, exist_ok=True)
        for name in _RECEIPTS:
            if (entry.path / name).is_file() and not (entry.path / name).is_symlink():
                shutil.copyfile(entry.path / name, folder / name)
        document = self.template | {"cells": list(self._cells(entry, result))}
        path = folder / f"{self.name}.ipynb"
        path.unlink(missing_ok=True)  # nbgrader leaves its own read-only
        path.write_text(dumps(document), "utf-8")

    def _cells(self, entry: Entry, result: Result) -> Iterator[Json]:
        """Make cells for each answer and its feedback. The rest of the notebook is not trusted."""
        released = {each["id"]: each for each in self.template["cells"]}
        answers = self._answers(entry)
        yield cell("markdown", "title", f"# {self.assignment.title}")
        if notes := result.notes if result.status == "graded" else [_not_graded(result)]:
            yield _showing(cell("code", "notes", "# Notes"), output([], notes, ""))
        questions = {question.name: question for question in result.questions}
        for name in points_by_question(self.assignment):
            answer = released[answer_id(name)]
            if answer["cell_type"] == "code":
                answer = answer | {"source": answers.get(name, "# Not in the notebook.")}
            yield answer
            if name in questions:
                feedback = cell("code", check_id(name), f"# Feedback on {name}")
                yield _showing(feedback, output([questions[name]], [], ""))

    def _answers(self, entry: Entry) -> dict[str, str]:
        with contextlib.suppress(Refused, OSError):
            if handed := self.reader.choose(entry.read()):
                cells = {q: handed.notebook.cells[n] for q, n in handed.notebook.homes.items()}
                return {q: harmless(f"# {c.label}\n{c.text}") for q, c in cells.items()}
        return {}


def needs_a_person(question: QuestionResult) -> bool:
    return bool(question.doubts) or any(line.status == "unread" for line in question.lines)


def _entry(student: str, folder: Path) -> Entry:
    if folder.is_symlink():
        return Entry(student, folder, f"{folder.name} is a link.")
    path = folder / "timestamp.txt"
    text = path.read_text("utf-8-sig", "replace").strip() if path.is_file() else ""
    try:
        return Entry(student, folder, submitted_at=parse_utc(text) if text else None)
    except (ValueError, OverflowError):
        return Entry(student, folder, f"{path.name} does not hold a time.")


def _showing(code: Json, bundle: dict[str, str]) -> Json:
    return code | {"outputs": [{"output_type": "display_data", "data": bundle, "metadata": {}}]}


def _not_graded(result: Result) -> str:
    if result.status == "error":
        return "Not graded. The grader failed. This is not a mark; staff will grade it again."
    return f"Not graded. {result.reason}"


def _comment(question: QuestionResult) -> Iterator[str]:
    yield from (doubt.reason for doubt in question.doubts)
    for line in question.lines:
        if line.counterexample and line.status != "passed":
            cause = f" {line.mistake.title}. {line.mistake.hint}" if line.mistake else ""
            yield f"{line.text}: {line.counterexample.message}{cause}"


def _as_text(text: str) -> str | None:
    """Escape a comment, since nbgrader shows Markdown and HTML, and it may quote a student."""
    lines = escape(harmless(text), quote=False).replace("$", "&#36;").split("\n")
    return (
        f'<pre style="white-space:pre-wrap;word-break:normal">{"<br>".join(lines)}</pre>'
        if text
        else None
    )
