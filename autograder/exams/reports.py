"""The files that `arad mark` writes."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from statistics import fmean, median, pstdev
from typing import Any
from urllib.parse import quote

from autograder.common.errors import UsageError
from autograder.common.sheets import csv_bytes, write_sheet
from autograder.gradebook.pages.rendering import environment_with, page_bytes
from autograder.intake.names import safe_id
from autograder.portable.text import points
from problem_bank.figures import to_svg
from problem_bank.page import blocks_html, html_for
from problem_bank.paper.booklet import labelled_fields
from problem_bank.text import key_text

from .marking import Box, Marked, settled
from .papers import Paper
from .review import tasks
from .scanning.pictures import MarkedPage
from .statistics import Item, by_version, items, reliability
from .stored import Record

REVIEW = "review.csv"
_STUDENT_FILES = ("feedback.html", "result.json")

_pages = environment_with("autograder.exams")
_pages.filters |= {
    "svg": lru_cache(256)(to_svg),  # many students sit each version
    "key": key_text,
    "blocks": blocks_html,
    "html": html_for,
    "settled": settled,
    "mean": fmean,
    "link": lambda student: f"students/{quote(safe_id(student))}/feedback.html",
}
_pages.globals["labelled_fields"] = labelled_fields


def claim(out: Path) -> None:
    """Make the folder for an exam's marks.

    Refuse one of `arad grade`, which uses the same names.
    """
    if not (out / REVIEW).exists():
        for name in ("grades.csv", "index.html", "students"):
            if (out / name).exists():
                raise UsageError(f"{out} already has a different {name}. Choose another folder.")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    (out / REVIEW).touch()


def write_student(
    marked: Marked,
    paper: Paper | None,
    record: Record,
    titles: dict[int, str],
    out: Path,
    pages: Sequence[MarkedPage] = (),
) -> None:
    """Write a student's result and feedback. `pages` shows their script, if it was scanned."""
    folder = out / "students" / safe_id(marked.script.student)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "result.json").write_text(json.dumps(_result(marked, record), indent=2), "utf-8")
    _write_page(
        folder / "feedback.html",
        "script.html",
        marked=marked,
        paper=paper,
        pages=pages,
        exam=record,
        titles=titles,
    )


def write_class(
    everyone: Sequence[Marked],
    record: Record,
    titles: dict[int, str],
    explained: dict[int, dict[str, str]],
    out: Path,
) -> None:
    """Write the class's files. By question, `titles` has titles and `explained` known mistakes."""
    graded = [marked for marked in everyone if marked.status == "graded"]
    found = items(graded)
    _remove_others(out / "students", {safe_id(marked.script.student) for marked in everyone})
    write_sheet(out / "grades.csv", _grade_rows(everyone, record))
    write_sheet(out / REVIEW, _review_rows(everyone))
    _write_items(out / "items.csv", found, record)
    _write_page(
        out / "index.html",
        "exam.html",
        exam=record,
        everyone=everyone,
        graded=graded,
        figures=_figures(graded),
        items=found,
        titles=titles,
        tasks=tasks(everyone),
        explained=explained,
        versions=by_version(graded),
    )


def _write_page(path: Path, template: str, **values: Any) -> None:
    path.write_bytes(page_bytes(_pages.get_template(template).render(values)))


def _remove_others(students: Path, current: set[str]) -> None:
    """Remove the results of IDs that are not in `current`, such as one that has been corrected."""
    kept = {name.casefold() for name in current}
    for folder in students.glob("*/"):
        if folder.name.casefold() not in kept:
            for name in _STUDENT_FILES:
                (folder / name).unlink(missing_ok=True)
            with suppress(OSError):
                folder.rmdir()


def _result(marked: Marked, record: Record) -> dict[str, Any]:
    script = marked.script
    return {
        "format": 1,
        "student": script.student,
        "name": script.name or None,
        "exam": record.heading.title,
        "paper": script.paper and script.paper.code,
        "status": marked.status,
        "score": marked.score,
        "max_score": record.points,
        "awaiting": [query.box for query in marked.queries],
        "questions": {
            f"Q{number}": {
                "kind": slot.kind,
                "score": settled(boxes),
                "max_score": slot.points,
                "mistake": next((box.mark.mistake for box in boxes if box.mark.mistake), None),
                "answers": {box.label: _answer(box) for box in boxes},
            }
            for number, boxes in enumerate(marked.questions, 1)
            for slot in [record.slots[number - 1]]
        },
    }


def _answer(box: Box) -> dict[str, Any]:
    return {
        "typed": box.typed,
        "verdict": box.mark.verdict,
        "score": box.mark.score and round(box.mark.score, 6),
        "max_score": round(box.mark.max_score, 6),
        "mistake": box.mark.mistake,
        "by_hand": box.by_hand,
    }


def _grade_rows(everyone: Sequence[Marked], record: Record) -> list[list[str]]:
    questions = [f"Q{number}" for number in range(1, len(record.slots) + 1)]
    rows = [["student", "status", "score", "max_score", *questions, "name", "paper"]]
    for marked in everyone:
        script = marked.script
        scores = list(map(settled, marked.questions)) or [None] * len(questions)
        marks = map(points, [marked.score, record.points, *scores])
        code = script.paper.code if script.paper else ""
        rows.append([script.student, marked.status, *marks, script.name, code])
    return rows


def _review_rows(everyone: Sequence[Marked]) -> list[list[str]]:
    return [["student", "where", "column", "typed", "problem", "name"]] + [
        [marked.script.student, query.where, query.box, query.typed, query.why, marked.script.name]
        for marked in everyone
        for query in marked.queries
    ]


def _write_items(path: Path, found: list[Item], record: Record) -> None:
    """Write the statistics with no apostrophes added, so that a negative number stays a number.

    No cell can be a formula, because all the text comes from the bank.
    """
    header = "item kind students points mean facility discrimination blank mistakes"
    rows = [header.split()]
    for item in found:
        kind = record.slots[item.number - 1].kind
        figures = (item.points, item.mean, item.facility, item.discrimination, item.blank)
        mistakes = "; ".join(f"{slug} ({count})" for slug, count in item.mistakes)
        rows.append([f"Q{item.label}", kind, str(item.students), *map(points, figures), mistakes])
    path.write_bytes(csv_bytes(rows))


def _figures(graded: Sequence[Marked]) -> dict[str, float | None]:
    totals = [marked.so_far for marked in graded]
    if not totals:
        return {}
    return {
        "Mean": fmean(totals),
        "Median": median(totals),
        "Standard deviation": pstdev(totals),
        "Lowest": min(totals),
        "Highest": max(totals),
        "Reliability (Cronbach's α)": reliability(graded),
    }
