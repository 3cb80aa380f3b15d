"""The files that `arad grade` writes."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from autograder.portable.results import Diagnosis, LineResult, Result
from autograder.portable.text import harmless, points
from autograder.suite.assignment import Assignment

from .pages import render

FORMAT = 1


@dataclass(frozen=True)
class Summary:
    """As much of a result as the class's own files need."""

    student: str
    status: str
    reason: str
    score: float | None
    scores: dict[str, float]
    mistakes: list[Diagnosis]


def result_record(result: Result) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "student": result.student,
        "assignment": result.assignment,
        "status": result.status,
        "reason": result.reason or None,
        "score": result.score,
        "max_score": result.max_score,
        "notes": result.notes,
        "questions": {
            question.name: {
                "score": question.score,
                "max_score": question.max_score,
                "mistake": question.mistake and question.mistake.slug,
                "cases": question.cases,
                "lines": {line.name: _line_record(line) for line in question.lines},
            }
            for question in result.questions
        },
    }


def _line_record(line: LineResult) -> dict[str, Any]:
    return {
        "status": line.status,
        "score": line.score,
        "max_score": line.max_score,
        "failed_cases": line.failed_cases,
        "mistake": line.mistake and line.mistake.slug,
        "message": line.counterexample and line.counterexample.message,
    }


def write_student(result: Result, out: Path) -> Summary:
    folder = out / "students" / result.student
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "result.json").write_text(json.dumps(result_record(result), indent=1) + "\n", "utf-8")
    (folder / "feedback.html").write_bytes(render("feedback.html", result=result))
    lines = (line for question in result.questions for line in question.lines)
    mistakes = list(dict.fromkeys(line.mistake for line in lines if line.mistake))
    scores = {question.name: question.score for question in result.questions}
    return Summary(result.student, result.status, result.reason, result.score, scores, mistakes)


def write_class(assignment: Assignment, summaries: list[Summary], out: Path) -> None:
    summaries = sorted(summaries, key=lambda summary: summary.student)
    questions = [rubric.name for rubric in assignment.rubrics]
    with (out / "grades.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["student", "status", "score", "max_score", *questions])
        for row in summaries:
            marks = [row.score, assignment.points, *map(row.scores.get, questions)]
            writer.writerow([as_spreadsheet_text(row.student), row.status, *map(points, marks)])
    page = render("class.html", assignment=assignment, summaries=summaries)
    (out / "index.html").write_bytes(page)


def as_spreadsheet_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return harmless("'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text)
