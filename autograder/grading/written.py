"""Bank problems and own questions within an assignment: students answer them in `answers.txt`."""

from collections.abc import Container
from dataclasses import replace
from pathlib import PurePosixPath

from autograder.course.assignment import Assignment, Written
from autograder.course.versions import NO_OWNER, STUDENT_LINE, named_student, version_for
from autograder.intake.files import UNREAD, Files, of_kind, unread_doubt
from autograder.intake.kinds import FileKind, kind_of
from autograder.portable.results import Diagnosis, Doubt, FailedCase, LineResult, QuestionResult
from autograder.suite.released import answered_problem
from autograder.suite.written import SHEET, answer_label, written_problems
from problem_bank.marking import FieldMark, mark
from problem_bank.parts import Essay
from problem_bank.problem import Problem
from problem_bank.sheet import Sheet, read_sheet

from .unread import UNKNOWN_PROBLEM

MAX_NOTES = 5
MAX_ESSAY = 50_000  # characters that are shown

_STATUS = {"right": "passed", "follow-through": "passed", "unreadable": "unread"}


class WrittenQuestions:
    def __init__(self, assignment: Assignment) -> None:
        self.problems = written_problems(assignment)

    def line_points(self) -> dict[str, dict[str, float]]:
        """The most that each field of each question is worth, in any version."""
        most: dict[str, dict[str, float]] = {}
        for question, problem in self.problems.items():
            lines = most.setdefault(question.name, {})
            for cell in problem.fields:
                worth = cell.points * (question.points / problem.points)
                lines[cell.id] = max(worth, lines.get(cell.id, 0))
        return most

    def mark(
        self, files: Files, kit_names: Container[str] = ()
    ) -> tuple[list[QuestionResult], list[str]]:
        """The results, and a note on each line of the sheet that answers nothing.

        `kit_names` are the names of files that came with the assignment.
        """
        files = {path: text for path, text in files.items() if path.name not in kit_names}
        student = ""
        if any(question.version for question in self.problems):
            student, files = _take_student(files)
        dealt = [q for q in self.problems if q.version == version_for(student, q.name, q.versions)]
        written = "\n".join(of_kind(files, FileKind.SHEET, FileKind.TEXT).values())
        answered = {q: answered_problem(q, self.problems[q], written) for q in dealt}
        problems = {q: answered[q] or self.problems[q] for q in dealt}
        cells = {
            answer_label(question, cell): cell
            for question, problem in problems.items()
            for cell in problem.fields
        }
        sheets = of_kind(files, FileKind.SHEET)
        # An untouched sheet beside the filled one adds nothing, so all can be read together.
        sheet = read_sheet("\n".join(sheets.values()), cells)
        if not all(map(sheet.answers.get, cells)):
            texts = of_kind(files, FileKind.TEXT)
            others = {path: text for path, text in texts.items() if read_sheet(text, cells).answers}
            _fill_blanks(sheet, read_sheet("\n".join(others.values()), cells))
            sheets |= others
        notes = [
            f"{SHEET}, line {number}: {head[:40]!r} is not a question's label."
            for number, head, _ in sheet.strays[:MAX_NOTES]
        ]
        rest = {path: text for path, text in files.items() if path not in sheets}
        results = [
            _with_unread(_result(question, problem, sheet), sheet, rest)
            for question, problem in problems.items()
        ]
        results = [
            _with_doubts(result, question, sheet, student, is_known=bool(answered[question]))
            for question, result in zip(problems, results, strict=True)
        ]
        return results, notes if sheets else [f"{SHEET} was not handed in."]


def _take_student(files: Files) -> tuple[str, Files]:
    """Return the ID that the sheets give, and the files without the lines that give one."""
    texts = of_kind(files, FileKind.SHEET, FileKind.TEXT)
    sheets = of_kind(texts, FileKind.SHEET)
    student = named_student("\n".join(sheets.values())) or named_student("\n".join(texts.values()))
    return student, files | {path: STUDENT_LINE.sub("", text) for path, text in texts.items()}


def _with_doubts(
    result: QuestionResult, question: Written, sheet: Sheet, student: str, *, is_known: bool
) -> QuestionResult:
    """Add what is known, or is in doubt, about which problem the sheet answers."""
    labels = [label for label, texts in sheet.answers.items() if texts]
    if not sheet.strays and not any(label.startswith(f"{result.name}.") for label in labels):
        return result
    if question.versions > 1:
        if not student:
            return _for_unknown_problem(result, NO_OWNER)
        result = replace(result, answered_as=student)
    if is_known or result.passed:
        return result
    return _for_unknown_problem(result, UNKNOWN_PROBLEM)


def _for_unknown_problem(result: QuestionResult, doubt: Doubt) -> QuestionResult:
    """Call no answer wrong, because the sheet may answer another problem than this one."""
    why = FailedCase("Staff must first confirm which problem this answers.", public=False)
    lines = [
        LineResult(line.name, line.text, 0, line.max_score, "unread", 0, None, why)
        for line in result.lines
    ]
    return replace(result, lines=lines, doubts=[doubt])


def _fill_blanks(sheet: Sheet, other: Sheet) -> None:
    """A sheet under another name counts where the one under the kit's name is blank."""
    blanks = {
        label: texts for label, texts in other.answers.items() if not sheet.answers.get(label)
    }
    if any(blanks.values()):
        sheet.answers |= blanks
        sheet.strays += other.strays


def _with_unread(result: QuestionResult, sheet: Sheet, files: Files) -> QuestionResult:
    """`result`, with a doubt if one of `files` could hold an answer that `sheet` lacks."""
    lost = (f"{result.name}.{line.name}" for line in result.lines if line.status != "passed")
    blanks = [label for label in lost if not sheet.answers.get(label)]

    def could_answer(path: PurePosixPath, text: str) -> bool:
        is_prose = kind_of(path.name) is FileKind.TEXT and bool(text.strip())
        labelled = (f"{label}{sign}" in text for label in blanks for sign in (":", " =", "="))
        return text == UNREAD or is_prose or any(labelled)

    paths = [path for path in sorted(files) if blanks and could_answer(path, files[path])]
    return replace(result, doubts=[unread_doubt(result.name, paths)]) if paths else result


def _result(question: Written, problem: Problem, sheet: Sheet) -> QuestionResult:
    labels = {cell.id: answer_label(question, cell) for cell in problem.fields}
    answers = {name: sheet.answers.get(label, []) for name, label in labels.items()}
    marks = mark(problem, {name: texts[0] for name, texts in answers.items() if len(texts) == 1})
    lines = []
    for cell, field in zip(problem.fields, marks.fields, strict=True):
        doubt = _doubt(field, labels[cell.id], sheet)
        if isinstance(cell, Essay) and answers[cell.id]:
            doubt = _for_the_marker(cell, answers[cell.id], question.points)
        unread = FieldMark(cell.id, "unreadable", None, field.max_score, doubt)
        lines.append(
            _line(cell.prompt, unread if doubt else field, question.points / problem.points)
        )
    return QuestionResult(question.name, problem.title, 0, lines)


def _for_the_marker(cell: Essay, texts: list[str], points: float) -> str:
    """The student's text and the rubric, so that staff can mark from the feedback page."""
    items = [f"{item.text} [{round(item.share * points, 2):g}]" for item in cell.rubric]
    rubric = f" Rubric: {'; '.join(items)}." if items else ""
    return f"A person marks this answer: “{' / '.join(texts)[:MAX_ESSAY]}”{rubric}"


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
        None if field.verdict == "right" else FailedCase(field.feedback, public=False),
    )
