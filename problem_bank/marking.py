"""Marking answers against a problem."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from .errors import BankError, Unreadable, unknown
from .follow import Answer, Answers
from .parts import AnyField, Choice, Part, Table, Ticks, fields_of, shares
from .problem import Problem

Typed = str | float | Sequence[str] | None
Verdict = Literal["right", "follow-through", "partial", "wrong", "blank", "unreadable"]


@dataclass(frozen=True)
class FieldMark:
    """The mark for one field.

    `score` is None if the answer is unreadable. The student must retype it, or staff must mark it.
    """

    id: str
    verdict: Verdict
    score: float | None
    max_score: float
    feedback: str = ""
    mistake: str | None = None
    answer: Answer | None = None  # as it was understood


@dataclass(frozen=True)
class Marks:
    fields: tuple[FieldMark, ...]
    max_score: float

    @property
    def score(self) -> float:
        """Return the points earned so far. It is not final while any answer is `unreadable`."""
        return round(sum(mark.score or 0 for mark in self.fields), 6)

    @property
    def unreadable(self) -> list[FieldMark]:
        return [mark for mark in self.fields if mark.score is None]

    @property
    def mistakes(self) -> list[str]:
        return list(dict.fromkeys(mark.mistake for mark in self.fields if mark.mistake))


def mark(problem: Problem, answers: Mapping[str, Typed]) -> Marks:
    """Mark `answers`, which go by field id. A missing one is blank.

    A whole table may be given under its own id, with `;` or a new line between rows and `|`
    between cells.
    """
    texts, faults = _spread(problem, answers)
    keys = {cell.id: cell.key for cell in problem.fields}
    given = dict(keys)  # the student's answers so far, with keys standing in for gaps
    marks: dict[str, FieldMark] = {}
    for part in problem.parts:
        for cell, points in shares(part):
            try:
                if part.id in faults:
                    raise Unreadable(faults[part.id])
                if texts.get(cell.id, "").strip():
                    given[cell.id] = cell.parse(texts[cell.id])
                    marks[cell.id] = _judge(cell, points, given, keys)
                else:
                    marks[cell.id] = FieldMark(cell.id, "blank", 0, points, "No answer.")
            except Unreadable as error:
                marks[cell.id] = FieldMark(cell.id, "unreadable", None, points, str(error))
    for part in problem.parts:
        marks |= _diagnose(problem, part, marks)
    return Marks(tuple(marks.values()), problem.points)


def _as_text(typed: Typed) -> str:
    if isinstance(typed, list | tuple):
        return ", ".join(map(str, typed)) or "{}"
    return "" if typed is None else str(typed)


def _spread(
    problem: Problem, answers: Mapping[str, Typed]
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the text for each field, and why any table that was typed whole cannot be split."""
    tables = {part.id: part for part in problem.parts if isinstance(part, Table)}
    names = [*tables, *(cell.id for cell in problem.fields)]
    texts: dict[str, str] = {}
    faults = {}
    for name, typed in answers.items():
        if name not in names:
            raise BankError(unknown("part", name, names))
        if name not in tables:
            texts[name] = _as_text(typed)
            continue
        try:
            texts = split_table(tables[name], _as_text(typed)) | texts
        except Unreadable as error:
            faults[name] = str(error)
    return texts, faults


def split_table(table: Table, text: str) -> dict[str, str]:
    """Split a table that was typed whole into the text of each field, or raise `Unreadable`."""
    rows = [[cell.id for cell in row if not isinstance(cell, str)] for row in table.rows]
    rows = [row for row in rows if row]
    lines = re.split(r";[ \r]*\n?|\n", text.rstrip("; \r\n").lstrip("\r\n"))
    typed = [re.split(r"[|\t]", line) for line in lines]
    if len(typed) == 1 and len(typed[0]) > len(rows[0]):
        rows = [[name for row in rows for name in row]]
    pairs = list(zip(rows, typed, strict=False))
    uneven = any(len(cells) != len(row) for row, cells in pairs if "".join(cells).strip())
    if len(typed) > len(rows) or uneven:
        raise Unreadable(
            f"Give up to {len(rows)} rows of {len(rows[0])} answers, with ; between rows and | "
            "between answers."
        )
    return {name: cell for row, cells in pairs for name, cell in zip(row, cells, strict=False)}


def _judge(cell: AnyField, points: float, given: Answers, keys: Answers) -> FieldMark:
    answer = given[cell.id]
    if cell.is_right(answer):
        return FieldMark(cell.id, "right", points, points, "Right.", answer=answer)
    if any(cell.same(answer, followed) for followed in follow_through(cell, given, keys)):
        feedback = f"This follows from your earlier answer. The key is {cell.show(cell.key)}."
        return FieldMark(cell.id, "follow-through", points, points, feedback, answer=answer)
    credit = max(cell.credit(answer, right) for right in cell.accepted)
    feedback = " ".join([f"The key is {cell.show(cell.key)}.", *_reasons(cell, answer)])
    verdict: Verdict = "partial" if credit else "wrong"
    return FieldMark(cell.id, verdict, credit * points, points, feedback, answer=answer)


def follow_through(cell: AnyField, given: Answers, keys: Answers) -> list[Answer]:
    """Return the answers to `cell` that follow from the student's earlier wrong answers."""
    if cell.follow and any(given[name] != keys[name] for name in cell.follow.sources()):
        with suppress(ArithmeticError, ValueError):  # nothing follows from, say, ∞ − ∞
            return [cell.canonical(answer) for answer in cell.follow.apply(given, keys, cell.key)]
    return []


def _reasons(cell: AnyField, answer: Answer) -> list[str]:
    if isinstance(cell, Choice):
        return [reason for option, reason in cell.reasons.items() if option == answer]
    if isinstance(cell, Ticks):
        differing = set(answer) ^ set(cell.key)
        return [f"{option}: {why}" for option, why in cell.reasons.items() if option in differing]
    return []


def _diagnose(problem: Problem, part: Part, marks: dict[str, FieldMark]) -> dict[str, FieldMark]:
    """Name a misconception, at a part's first error, if it explains every answer in the part.

    Of several that do, the one that explains most of the whole problem is named.
    """

    def unexplained(slug: str, cells: list[AnyField]) -> int:
        return sum(
            not (cell.same(answer, cell.mistakes[slug]) if slug in cell.mistakes else is_right)
            for cell in cells
            if (answer := marks[cell.id].answer) is not None
            for is_right in [marks[cell.id].verdict == "right"]
        )

    cells = fields_of(part)
    first = next((cell for cell in cells if marks[cell.id].verdict in ("partial", "wrong")), None)
    fitting = [slug for slug in first.mistakes if not unexplained(slug, cells)] if first else []
    if not (first and fitting):
        return {}
    misses = {slug: unexplained(slug, problem.fields) for slug in fitting}
    best = [slug for slug in fitting if misses[slug] == min(misses.values())]
    causes = " Another way to get this answer: ".join(
        problem.misconceptions.get(slug, slug) for slug in best
    )
    found = marks[first.id]
    return {first.id: replace(found, mistake=best[0], feedback=f"{found.feedback} {causes}")}
