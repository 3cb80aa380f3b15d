"""Marks scripts against the problems that were stored when the exam was printed."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from problem_bank.errors import Unreadable
from problem_bank.marking import FieldMark, mark, split_table
from problem_bank.paper import Question
from problem_bank.paper.booklet import labelled_fields, labelled_parts, part_of
from problem_bank.parts import Table
from problem_bank.problem import Problem

from .cells import require_infinity_kept, restored
from .papers import RUN, Paper
from .scripts import Query, Script
from .stored import Issued, Record, read_checked_paper

Texts = dict[str, str]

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
        return part_of(self.label)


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


def paper_reader(folder: Path, record: Record) -> Callable[[Issued], Paper]:
    """Keeps as many papers as a class is likely to share."""
    return lru_cache(RUN)(lambda issued: read_checked_paper(folder, record, issued))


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
    if script.is_confirmed or len(record.papers) > RUN:
        return ""
    best, needed = "", marked.so_far + BETTER_FIT * record.points
    for rival in record.papers if needed <= record.points else ():
        if rival.seat.version and rival != script.paper:
            fit = _at_most(script, read(rival), needed)
            if fit >= needed:
                best, needed = rival.seat.version, fit
    return best


def _at_most(script: Script, paper: Paper, needed: float) -> float:
    """What the answers earn on `paper`. Marking stops once they cannot earn what is `needed`."""
    possible = sum(question.points for question in paper.questions)
    for number, question in enumerate(paper.questions, 1):
        possible -= question.points - earned(list(_mark_question(script, number, question)))
        if round(possible, 4) < needed:
            break
    return round(possible, 4)


def _mark_against(script: Script, paper: Paper) -> Marked:
    questions = tuple(
        tuple(_mark_question(script, number, question))
        for number, question in enumerate(paper.questions, 1)
    )
    boxes = [box for question in questions for box in question]
    queries = script.queries + [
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
    fields = labelled_fields(number, question.problem)
    answers, doubts = _answers(script, number, question.problem)
    marks = mark(question.problem, answers).fields
    for (label, cell), found in zip(fields.items(), marks, strict=True):
        score = None if found.score is None else found.score * question.scale
        found = replace(found, score=score, max_score=found.max_score * question.scale)
        own = script.entries(label)
        box = Box(label, cell.prompt, " / ".join(own or script.entries(part_of(label))), found)
        if label in doubts:
            yield _in_doubt(box, doubts[label])
        else:
            yield _with_award(box) if own else box


def _answers(script: Script, number: int, problem: Problem) -> tuple[Texts, Texts]:
    """What to mark, by the id of a field or a whole table; and by label, why a box is in doubt."""
    answers, doubts = {}, {}
    in_tables: Texts = {}
    for label, part in labelled_parts(number, problem):
        if isinstance(part, Table) and (whole := script.entries(label)):
            answers[part.id] = next(iter(whole))
            with suppress(Unreadable):  # marking says what is wrong with it
                in_tables |= split_table(part, answers[part.id])
    for label, cell in labelled_fields(number, problem).items():
        try:
            if (text := _entry(script, label)) and not _AWARD.fullmatch(text):
                answers[cell.id] = restored(cell, text)
            if script.may_have_lost_infinity(label if text else part_of(label)):
                require_infinity_kept(cell, text or in_tables.get(cell.id, ""))
        except Unreadable as error:
            doubts[label] = str(error)
    return answers, doubts


def _entry(script: Script, label: str) -> str:
    part = part_of(label)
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
