"""The records that `arad grade` writes: `result.json` and the rows of `grades.csv`."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from autograder.common.sheets import as_spreadsheet_text
from autograder.portable.results import Fault, LineResult
from autograder.portable.text import points

from ..changes import Provenance
from ..grades import Grade, Hold
from ..staff_entries import Decision

FORMAT = 1


def result_record(grade: Grade, provenance: Provenance) -> dict[str, Any]:
    result, lateness = grade.result, grade.lateness
    return {
        "format": FORMAT,
        "student": result.student,
        "name": grade.name or None,
        "assignment": result.assignment,
        "status": grade.status,
        "reason": result.reason or None,
        "score": grade.score,
        "max_score": result.max_score,
        "automatic_score": grade.automatic.score,
        "submitted_at": _iso(lateness.submitted_at),
        "deadline": _iso(lateness.deadline),
        "late": lateness.amount or None,
        "late_penalty": grade.penalty,
        "slip_days": lateness.slip_days,
        "adjustment": grade.adjustment,
        "awaiting": grade.awaiting,
        "holds": list(map(_hold_record, grade.holds)),
        "released": list(map(_hold_record, grade.released)),
        "staff": list(map(_decision_record, grade.decisions)),
        "notes": result.notes,
        "provenance": vars(provenance),
        "questions": {
            question.name: {
                "score": question.score,
                "max_score": question.max_score,
                "mistake": question.mistake and question.mistake.slug,
                "cases": question.cases,
                **_fault_record(question.fault or Fault([]), result.assignment),
                "lines": {line.name: _line_record(line) for line in question.lines},
            }
            for question in result.questions
        },
    }


def _decision_record(decision: Decision) -> dict[str, Any]:
    record = {"item": decision.item, "points": decision.points, "comment": decision.comment}
    if decision.deducted is not None:
        record["deducted"] = decision.deducted
    if decision.beside:
        record |= {"file": decision.beside.file, "line": decision.beside.number}
    return record


def _fault_record(fault: Fault, package: str) -> dict[str, Any]:
    places = []
    for place in fault.places:
        file, _, cell = place.file.removeprefix(f"{package}/").partition(", cell ")
        places.append(
            {"file": file, **({"cell": int(cell)} if cell.isdecimal() else {}), "line": place.line}
        )
    return {"places": places, "charged_in": fault.charged_in or None}


def _hold_record(hold: Hold) -> dict[str, Any]:
    return {"reason": hold.reason, "remedy": hold.remedy, "questions": hold.questions}


def _iso(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def _line_record(line: LineResult) -> dict[str, Any]:
    return {
        "status": line.status,
        "score": line.score,
        "max_score": line.max_score,
        "failed_cases": line.failed_cases,
        "mistake": line.mistake and line.mistake.slug,
        "message": line.counterexample and line.counterexample.message,
    }


def grade_rows(grades: Sequence[Grade], questions: Sequence[str]) -> Iterator[list[str]]:
    """The columns after the questions appear only when some student has something in them."""
    used = {column for grade in grades for column, cell in _extras(grade).items() if cell}
    extras = [column for grade in grades[:1] for column in _extras(grade) if column in used]
    yield ["student", "status", "score", "max_score", *questions, *extras]
    for grade in grades:
        marks = [grade.score, grade.result.max_score, *map(grade.scores.get, questions)]
        cells = map(_extras(grade).__getitem__, extras)
        yield [as_spreadsheet_text(grade.student), grade.status, *map(points, marks), *cells]


def _extras(grade: Grade) -> dict[str, str]:
    return {
        "name": as_spreadsheet_text(grade.name),
        "late": grade.lateness.amount,
        "late_penalty": points(grade.penalty or None),
        "adjustment": points(grade.adjustment or None),
        "total_set_by_staff": "yes" * (grade.total_override is not None),
        "awaiting": " ".join(grade.awaiting),
        "held_because": as_spreadsheet_text(" ".join(map(str, grade.holds))),
    }
