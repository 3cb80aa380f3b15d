"""Marks scripts against the problems that were stored when the exam was printed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from problem_bank.errors import Unreadable
from problem_bank.marking import FieldMark, mark
from problem_bank.paper import Question
from problem_bank.paper.booklet import labelled_fields, labelled_parts
from problem_bank.parts import Table

from .cells import restored
from .papers import RUN, Paper
from .scripts import Query, Script
from .stored import Issued, Record, read_paper

_AWARD = re.compile(r"award:? *(?:(full)|(\d{1,6}(?:[.,]\d{1,6})?))", re.IGNORECASE)
BETTER_FIT = 0.25  # the share of the points by which another version must beat the one named


@dataclass(frozen=True)
class Box:
    """One answer, with its mark in the exam's points."""

    label: str
    prompt: str
    typed: str
    mark: FieldMark
    by_hand: bool = False

    @property
    def part(self) -> str:
        return self.label.partition(".")[0]


@dataclass(frozen=True)
class Marked:
    script: Script
    questions: tuple[tuple[Box, ...], ...] = ()
    queries: tuple[Query, ...] = ()

    @property
    def status(self) -> str:
        return "review" if self.queries else "graded" if self.questions else "missing"

    @property
    def so_far(self) -> float:
        return sum(map(earned, self.questions))

    @property
    def score(self) -> float | None:
        return round(self.so_far, 4) if self.status == "graded" else None


def earned(boxes: Sequence[Box]) -> float:
    return round(sum(box.mark.score or 0 for box in boxes), 6)


def settled(boxes: Sequence[Box]) -> float | None:
    """The points for these answers, unless one of them awaits a person."""
    return None if any(box.mark.score is None for box in boxes) else earned(boxes)


def paper_reader(folder: Path) -> Callable[[Issued], Paper]:
    """Keeps as many papers as a class is likely to share."""
    return lru_cache(RUN)(lambda issued: read_paper(folder, issued))


def mark_script(script: Script, record: Record, read: Callable[[Issued], Paper]) -> Marked:
    if script.is_blank or not script.paper:
        return Marked(script, queries=tuple(script.queries))
    marked = _mark_against(script, read(script.paper))
    if better := _better_version(marked, record, read):
        why = (
            f"These answers fit version {better} far better. Correct the version or, "
            "if it is right, add ! to it."
        )
        query = Query(script.rows[0].where, "Paper", script.paper.seat.version, why)
        return Marked(script, queries=(query,))
    return marked


def _better_version(marked: Marked, record: Record, read: Callable[[Issued], Paper]) -> str:
    """A slip in the column Paper would otherwise cost most of a student's marks."""
    script = marked.script
    confirmed = any(row.paper.endswith("!") for row in script.rows)
    if confirmed or len(record.papers) > RUN or marked.so_far > (1 - BETTER_FIT) * record.points:
        return ""
    rivals = [paper for paper in record.papers if paper.seat.version and paper != script.paper]
    fits = {paper.seat.version: _mark_against(script, read(paper)).so_far for paper in rivals}
    best = max(fits, key=fits.__getitem__, default="")
    return best if best and fits[best] >= marked.so_far + BETTER_FIT * record.points else ""


def _mark_against(script: Script, paper: Paper) -> Marked:
    questions = tuple(
        tuple(_mark_question(script, number, question))
        for number, question in enumerate(paper.questions, 1)
    )
    boxes = [box for question in questions for box in question]
    queries = [
        Query(_where(script, box), f"Q{box.label}", box.typed, box.mark.feedback)
        for box in boxes
        if box.mark.score is None
    ]
    known = {label for box in boxes for label in (box.label, box.part)}
    queries += [
        Query(row.where, f"Q{label}", text, "This paper has no such box. Has the row slipped?")
        for row in script.rows
        for label, text in row.answers.items()
        if text.strip("-–") and label not in known
    ]
    return Marked(script, questions, tuple(queries))


def _where(script: Script, box: Box) -> str:
    entries = script.entries(box.label) or script.entries(box.part)
    return "; ".join(entries.values()) or script.rows[0].where


def _mark_question(script: Script, number: int, question: Question) -> Iterator[Box]:
    problem = question.problem
    fields = labelled_fields(number, problem)
    answers, doubts = {}, {}
    for label, part in labelled_parts(number, problem):
        if isinstance(part, Table) and (whole := script.entries(label)):
            answers[part.id] = next(iter(whole))
    for label, cell in fields.items():
        try:
            if (text := _entry(script, label)) and not _AWARD.fullmatch(text):
                answers[cell.id] = restored(cell, text)
        except Unreadable as error:
            doubts[label] = str(error)
    for (label, cell), found in zip(fields.items(), mark(problem, answers).fields, strict=True):
        score = None if found.score is None else found.score * question.scale
        found = replace(found, score=score, max_score=found.max_score * question.scale)
        typed = " / ".join(script.entries(label) or script.entries(label.partition(".")[0]))
        box = Box(label, cell.prompt, typed, found)
        if label in doubts:
            yield _in_doubt(box, doubts[label])
        else:
            yield _with_award(box) if script.entries(label) else box


def _entry(script: Script, label: str) -> str:
    part = label.partition(".")[0]
    if not any(label in row.answers or part in row.answers for row in script.rows):
        raise Unreadable("No sheet with this student in it has a column for this box.")
    entries = script.entries(label)
    if len(entries or script.entries(part)) > 1:
        raise Unreadable("This student has two rows, with different answers.")
    return next(iter(entries), "")


def _in_doubt(box: Box, why: str) -> Box:
    return replace(box, mark=FieldMark(box.mark.id, "unreadable", None, box.mark.max_score, why))


def _with_award(box: Box) -> Box:
    """`award 0.5` or `award full` is a marker's own decision."""
    if not (award := _AWARD.fullmatch(box.typed)):
        return box
    most = box.mark.max_score
    score = most if award[1] else float(award[2].replace(",", "."))
    if score > most + 0.005:
        return _in_doubt(box, f"This box is worth only {round(most, 2):g}.")
    decided = FieldMark(box.mark.id, "partial", min(score, most), most, "Marked by hand.")
    if score == 0 or score >= most - 0.005:
        decided = replace(decided, verdict="right" if score else "wrong")
    return replace(box, mark=decided, by_hand=True)
