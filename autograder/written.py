"""Bank problems within an assignment: students answer them in `answers.txt`."""

import re
from collections.abc import Iterator
from html import escape

from autograder.assignment.model import Assignment, Written
from autograder.errors import UsageError
from autograder.portable.results import Counterexample, Diagnosis, LineResult, QuestionResult
from autograder.submissions.files import Files
from problem_bank.errors import BankError
from problem_bank.figures import player_page
from problem_bank.marking import FieldMark, mark
from problem_bank.page import question_html
from problem_bank.problem import Problem
from problem_bank.registry import Bank
from problem_bank.sources import find_problem
from problem_bank.text import option_hint

SHEET = "answers.txt"
PAGE = "written.html"
MAX_NOTES = 5

_STATUS = {"right": "passed", "follow-through": "passed", "unreadable": "unread"}


class WrittenQuestions:
    def __init__(self, assignment: Assignment) -> None:
        self.title = assignment.title
        self.problems = {
            question: _problem(assignment, question) for question in assignment.written
        }

    def kit_files(self) -> dict[str, str]:
        """The questions and a blank sheet. Neither holds a key, or the seed that leads to one."""
        lines = [f"# The questions are in {PAGE}. Write each answer after its colon."]
        sections = []
        for question, problem in self.problems.items():
            sections.append(f"<h2>{escape(question.name)}</h2>{question_html(problem)}")
            lines += ["", f"# ---- {question.name}: {problem.title} ({question.points:g} points)"]
            for cell in problem.fields:
                lines += [f"# {cell.prompt}{option_hint(cell)}", f"{question.name}.{cell.id}:"]
        page = player_page(f"{self.title}: answer in {SHEET}", "".join(sections))
        return {SHEET: "\n".join(lines) + "\n", PAGE: page}

    def mark(self, files: Files) -> tuple[list[QuestionResult], list[str]]:
        """The results, and a note on each line of the sheet that answers nothing."""
        # An untouched sheet beside the filled one adds nothing, so all can be read together.
        sheets = [text for path, text in files.items() if path.suffix.lower() == ".txt"]
        answers, notes = self._read("\n".join(sheets))
        notes += [] if sheets else [f"{SHEET} was not handed in."]
        results = []
        for question, problem in self.problems.items():
            typed = {cell.id: answers.get((question.name, cell.id), []) for cell in problem.fields}
            marks = mark(problem, {cell: texts[0] for cell, texts in typed.items() if texts})
            lines = [
                _line(problem, _unless_twice(field, typed[field.id]), question.points)
                for field in marks.fields
            ]
            results.append(QuestionResult(question.name, problem.title, 0, lines))
        return results, notes[:MAX_NOTES]

    def _read(self, sheet: str) -> tuple[dict[tuple[str, str], list[str]], list[str]]:
        places = {
            f"{question.name}.{cell.id}": (question.name, cell.id)
            for question, problem in self.problems.items()
            for cell in problem.fields
        }
        places = {label.casefold(): place for label, place in places.items()} | places
        answers: dict[tuple[str, str], list[str]] = {}
        notes = []
        for number, label, answer in _entries(sheet):
            if not (place := places.get(label) or places.get(label.casefold())):
                notes.append(f"{SHEET}, line {number}: {label[:40]!r} is not a question's label.")
            elif answer and answer not in answers.setdefault(place, [])[:2]:
                answers[place].append(answer)
        return answers, notes


def _problem(assignment: Assignment, question: Written) -> Problem:
    try:
        bank = Bank(assignment.own_kinds)
        return find_problem(
            bank, question.kind, question.problem, question.seed, question.difficulty
        )
    except BankError as error:
        raise UsageError(f"{question.where}: {error}") from error


def _entries(sheet: str) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(sheet.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            label, *answer = re.split(r"[:=：]", line, maxsplit=1)
            yield number, label.strip(), "".join(answer).strip()


def _unless_twice(field: FieldMark, texts: list[str]) -> FieldMark:
    if len(texts) < 2:
        return field
    return FieldMark(field.id, "unreadable", None, field.max_score, "It is answered twice.")


def _line(problem: Problem, field: FieldMark, points: float) -> LineResult:
    """An answer that cannot be read is "unread": it awaits a person, and is not called wrong."""
    scale = points / problem.points
    status = _STATUS.get(field.verdict, "failed")
    prompt = next(cell.prompt for cell in problem.fields if cell.id == field.id)
    slug = field.mistake
    return LineResult(
        field.id,
        prompt,
        (field.score or 0) * scale,
        field.max_score * scale,
        status,
        int(status == "failed"),
        Diagnosis(slug, slug.replace("-", " ").capitalize(), "") if slug else None,
        None if field.verdict == "right" else Counterexample(field.feedback, public=False),
    )
