"""Marks scripts against the problems that were stored when the exam was printed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from problem_bank.errors import Unreadable
from problem_bank.marking import FieldMark, mark, split_table
from problem_bank.paper import Question
from problem_bank.paper.booklet import labelled_fields, labelled_parts, part_of
from problem_bank.parts import AnyField, Essay, Table, fields_of
from problem_bank.problem import Problem

from .cells import require_infinity_kept, restored
from .hand_marks import AWARD, NOT_MARKED, ROUNDING, hand_mark, read_essay_mark, read_points
from .papers import RUN, Paper
from .scripts import Query, Script
from .stored import Issued, Record, read_checked_paper

Texts = dict[str, str]

BETTER_FIT = 0.25  # the share of the points by which another version must beat the one named


@dataclass(frozen=True)
class Box:
    """One answer, or a question that is marked as a whole, with its mark in the exam's points."""

    label: str
    typed: str
    mark: FieldMark
    by_hand: bool = False

    @property
    def part(self) -> str:
        return part_of(self.label)

    @property
    def is_whole_question(self) -> bool:
        return self.label.isdigit()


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
    """Return the points for these boxes, or None if one of them is waiting for a person."""
    return None if any(box.mark.score is None for box in boxes) else earned(boxes)


def paper_reader(folder: Path, record: Record) -> Callable[[Issued], Paper]:
    """Return a function that reads a paper, and caches enough papers for the usual versions."""
    return lru_cache(RUN)(lambda issued: read_checked_paper(folder, record, issued))


def mark_script(script: Script, record: Record, read: Callable[[Issued], Paper]) -> Marked:
    if script.is_blank or (script.queries and not script.paper):
        return Marked(script, queries=tuple(script.queries))
    if not script.paper:  # it has only marks by question
        slots = enumerate(record.slots, 1)
        return _with_queries(script, [[_whole(script, n, slot.points, [])] for n, slot in slots])
    questions = enumerate(read(script.paper).questions, 1)
    marked = _with_queries(script, [mark_question(script, n, q) for n, q in questions])
    if better := _better_version(marked, record, read):
        why = (
            f"These answers fit version {better} far better. Correct the version or, "
            "if it is right, add ! to it."
        )
        query = Query(script.rows[0].where, "Paper", script.paper.seat.version, why)
        return Marked(script, queries=(query,))
    return marked


def _better_version(marked: Marked, record: Record, read: Callable[[Issued], Paper]) -> str:
    """Return another version on which these answers earn far more, or "" if there is none.

    A typing error in the column Paper would otherwise cost most of a student's marks.
    """
    script = marked.script
    if script.is_confirmed or not script.answered or len(record.papers) > RUN:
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
        possible -= question.points - earned(mark_question(script, number, question))
        if round(possible, 4) < needed:
            break
    return round(possible, 4)


def _with_queries(script: Script, questions: list[list[Box]]) -> Marked:
    boxes = [box for question in questions for box in question]
    queries = script.queries + [
        Query(_where(script, box), f"Q{box.label}", box.typed, box.mark.feedback)
        for box in boxes
        if box.mark.score is None
    ]
    labels = script.paper.boxes if script.paper else ()
    known = {*labels, *map(part_of, labels)}
    queries += [
        Query(
            row.where,
            f"Q{label}",
            text,
            "This paper has no such box. Is the answer in the wrong column?",
        )
        for row in script.rows
        for label, text in row.answers.items()
        if text.strip("-–") and label not in known
    ]
    return Marked(script, tuple(map(tuple, questions)), tuple(queries))


def _where(script: Script, box: Box) -> str:
    entries = script.entries(box.label) or script.entries(box.part)
    entries = script.marks(int(box.label)) if box.is_whole_question else entries
    return "; ".join(entries.values()) or script.rows[0].where


def mark_question(script: Script, number: int, question: Question) -> list[Box]:
    if number not in script.scored and number not in script.unmarked:
        return list(_mark_boxes(script, number, question))
    boxes = list(_mark_boxes(script, number, question)) if number in script.answered else []
    whole = _whole(script, number, question.points, boxes)
    return boxes if boxes and _agree(whole.mark.score, settled(boxes)) else [whole]


def _agree(score: float | None, other: float | None) -> bool:
    return score is not None and other is not None and abs(score - other) <= ROUNDING


def _whole(script: Script, number: int, most: float, boxes: list[Box]) -> Box:
    """Read the mark for a whole question. It must agree with `boxes`, unless it ends with `!`."""
    texts = list(script.marks(number))
    label = str(number)
    box = Box(label, " / ".join(texts), hand_mark(label, 0, most), by_hand=True)
    overriding = [text.removesuffix("!") for text in texts if text.endswith("!")]
    try:
        scores = [read_points(text, most) for text in overriding or texts]
    except Unreadable as error:
        return _in_doubt(box, str(error))
    if not scores:
        return _in_doubt(box, NOT_MARKED)
    if not _agree(min(scores), max(scores)):
        return _in_doubt(box, "This student has two rows, with different marks.")
    typed = settled(boxes) if boxes and not overriding else None
    if typed is not None and not _agree(typed, scores[0]):
        why = f"The typed answers earn {round(typed, 2):g}. Delete this mark, or add ! to keep it."
        return _in_doubt(box, why)
    return replace(box, mark=hand_mark(label, scores[0], most))


def _mark_boxes(script: Script, number: int, question: Question) -> Iterator[Box]:
    fields = labelled_fields(number, question.problem)
    answers, typed, doubts = _answers(script, number, question.problem)
    marks = mark(question.problem, answers).fields
    for (label, cell), found in zip(fields.items(), marks, strict=True):
        score = None if found.score is None else found.score * question.scale
        found = replace(found, score=score, max_score=found.max_score * question.scale)
        own = script.entries(label)
        box = Box(label, " / ".join(own) or typed.get(cell.id, ""), found)
        if label in doubts:
            yield _in_doubt(box, doubts[label])
        else:
            yield _with_hand_mark(box, cell) if own or isinstance(cell, Essay) else box


def _answers(script: Script, number: int, problem: Problem) -> tuple[Texts, Texts, Texts]:
    """Return three dicts about one question of a script.

    The first has the text to mark, by the ID of a field or a whole table. The second has each
    field's text from a table that was typed whole. The third says, by label, why a box is in doubt.
    """
    answers, doubts = {}, {}
    in_tables: Texts = {}
    for label, part in labelled_parts(number, problem):
        if isinstance(part, Table) and (whole := script.entries(label)):
            answers[part.id] = next(iter(whole))
            try:
                in_tables |= split_table(part, answers[part.id])
            except Unreadable:  # marking says what is wrong with it
                in_tables[fields_of(part)[0].id] = answers[part.id]
    for label, cell in labelled_fields(number, problem).items():
        if why := script.waits_for(label):
            doubts[label] = why
            continue
        if isinstance(cell, Essay) and len(script.entries(label)) < 2:
            continue
        try:
            if (text := _entry(script, label)) and not AWARD.fullmatch(text):
                answers[cell.id] = text if script.is_scanned(label) else restored(cell, text)
            if script.may_have_lost_infinity(label if text else part_of(label)):
                require_infinity_kept(cell, text or in_tables.get(cell.id, ""))
        except Unreadable as error:
            doubts[label] = str(error)
    return answers, {name: text.strip() for name, text in in_tables.items()}, doubts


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


def _with_hand_mark(box: Box, cell: AnyField) -> Box:
    """Apply a marker's own mark: the points in an essay's box, or `award 0.5` in any other."""
    most = box.mark.max_score
    try:
        if isinstance(cell, Essay):
            return replace(box, mark=read_essay_mark(cell, box.typed, most), by_hand=True)
        if AWARD.fullmatch(box.typed):
            decided = hand_mark(cell.id, read_points(box.typed, most), most)
            return replace(box, mark=decided, by_hand=True)
    except Unreadable as error:
        return _in_doubt(box, str(error))
    return box
