"""Bank problems within an assignment: students answer them in `answers.txt`."""

from html import escape

from autograder.assignment.model import Assignment, Written
from autograder.errors import UsageError
from autograder.portable.results import Counterexample, Diagnosis, LineResult, QuestionResult
from autograder.submissions.files import Files
from problem_bank.errors import BankError
from problem_bank.figures import player_page
from problem_bank.marking import FieldMark, mark
from problem_bank.page import question_html
from problem_bank.parts import AnyField
from problem_bank.problem import Problem
from problem_bank.registry import Bank
from problem_bank.sheet import Sheet, read_sheet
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
            _require_chosen(question)
            sections.append(f"<h2>{escape(question.name)}</h2>{question_html(problem)}")
            lines += ["", f"# ---- {question.name}: {problem.title} ({question.points:g} points)"]
            for cell in problem.fields:
                lines += [f"# {cell.prompt}{option_hint(cell)}", f"{_label(question, cell)}:"]
        page = player_page(f"{self.title}: answer in {SHEET}", "".join(sections))
        return {SHEET: "\n".join(lines) + "\n", PAGE: page}

    def mark(self, files: Files) -> tuple[list[QuestionResult], list[str]]:
        """The results, and a note on each line of the sheet that answers nothing."""
        texts = [text for path, text in files.items() if path.suffix.lower() == ".txt"]
        cells = {
            _label(question, cell): cell
            for question, problem in self.problems.items()
            for cell in problem.fields
        }
        # An untouched sheet beside the filled one adds nothing, so all can be read together.
        sheet = read_sheet("\n".join(texts), cells)
        notes = [
            f"{SHEET}, line {number}: {head[:40]!r} is not a question's label."
            for number, head, _ in sheet.strays[:MAX_NOTES]
        ]
        results = [_result(question, problem, sheet) for question, problem in self.problems.items()]
        return results, notes if texts else [f"{SHEET} was not handed in."]


def _label(question: Written, cell: AnyField) -> str:
    return f"{question.name}.{cell.id}"


def _require_chosen(question: Written) -> None:
    """Marking allows no seed, so that work on a kit that students already have is still marked."""
    if not (question.seed or question.problem):
        raise UsageError(
            f"{question.where} needs a seed, or every course would set the same problem every "
            'term. Add one such as seed = "autumn 2027". If students already have this question, '
            'add seed = "0", which keeps it.'
        )


def _problem(assignment: Assignment, question: Written) -> Problem:
    try:
        bank = Bank(assignment.own_kinds)
        return find_problem(
            bank, question.kind, question.problem, question.seed, question.difficulty
        )
    except BankError as error:
        raise UsageError(f"{question.where}: {error}") from error


def _result(question: Written, problem: Problem, sheet: Sheet) -> QuestionResult:
    labels = {cell.id: _label(question, cell) for cell in problem.fields}
    answers = {name: sheet.answers.get(label, []) for name, label in labels.items()}
    marks = mark(problem, {name: texts[0] for name, texts in answers.items() if len(texts) == 1})
    lines = []
    for cell, field in zip(problem.fields, marks.fields, strict=True):
        doubt = _doubt(field, labels[cell.id], sheet)
        unread = FieldMark(cell.id, "unreadable", None, field.max_score, doubt)
        lines.append(
            _line(cell.prompt, unread if doubt else field, question.points / problem.points)
        )
    return QuestionResult(question.name, problem.title, 0, lines)


def _doubt(field: FieldMark, label: str, sheet: Sheet) -> str:
    """Why a person must look before these marks are lost, if one must."""
    if len(sheet.answers.get(label, [])) > 1:
        return "It is answered twice."
    for stray in sheet.strays:
        if field.verdict == "blank" or (
            field.verdict in ("wrong", "partial") and stray.after == label
        ):
            return f"Line {stray.line} could not be read, and may belong to this answer."
    return ""


def _line(prompt: str, field: FieldMark, scale: float) -> LineResult:
    """An answer that cannot be read is "unread": it awaits a person, and is not called wrong."""
    status = _STATUS.get(field.verdict, "failed")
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
