"""Gathers rows into scripts: one student's answers, and the paper that they are answers to."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from autograder.common.errors import UsageError
from problem_bank.paper.booklet import part_of

from .answer_sheet import Row, read_rows
from .blank_sheet import all_boxes, question_of
from .papers import bare_code
from .stored import Issued, Record

SMALL_CLASS = 5  # fewer students than this might all leave a part out
_WHO_SAT = "Correct the ID or the code. If both are right, add ! to the code."
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Query:
    """Something that a person must settle before the student has a mark."""

    where: str
    box: str
    typed: str
    why: str


@dataclass
class Script:
    student: str
    name: str = ""
    paper: Issued | None = None
    rows: list[Row] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)
    unmarked: set[int] = field(default_factory=set)  # questions for which a blank is not a 0

    @property
    def is_blank(self) -> bool:
        return all(row.is_blank for row in self.rows)

    @property
    def is_confirmed(self) -> bool:
        """Whether a marker has put a ! after the paper, to say that it is the one sat."""
        return any(row.paper.endswith("!") for row in self.rows)

    @property
    def parts(self) -> list[str]:
        """The parts that are to be marked from typed answers."""
        whole = self.scored | self.unmarked
        parts = dict.fromkeys(map(part_of, self.paper.boxes if self.paper else ()))
        return [part for part in parts if question_of(part) not in whole]

    def entries(self, box: str) -> dict[str, str]:
        """Each different thing that was typed for `box`, and where."""
        return {row.answers[box]: row.where for row in self.rows if row.answers.get(box)}

    def marks(self, number: int) -> dict[str, str]:
        """Each different mark that was typed for the whole of a question, and where."""
        return {row.marks[number]: row.where for row in self.rows if row.marks.get(number)}

    @cached_property
    def answered(self) -> set[int]:
        """The questions for which something was typed into a box."""
        return set(map(question_of, self.used_boxes))

    @property
    def used_boxes(self) -> set[str]:
        """The boxes that have an answer, even if it is one on a scan that nobody has read yet."""
        typed = {box for row in self.rows for box, text in row.answers.items() if text}
        return typed.union(*(row.waiting or () for row in self.rows))

    def is_scanned(self, box: str) -> bool:
        """Whether its answer came from a scan, and so has not been through a spreadsheet."""
        return any(row.waiting is not None and row.answers.get(box) for row in self.rows)

    def waits_for(self, box: str) -> str:
        """Why a person must read a box from its scan, unless it has been typed into a sheet."""
        if self.entries(box) or self.entries(part_of(box)):
            return ""
        return next(
            (row.waiting[box] for row in self.rows if row.waiting and box in row.waiting), ""
        )

    @cached_property
    def scored(self) -> set[int]:
        """The questions that were given a mark as a whole."""
        return {number for row in self.rows for number, text in row.marks.items() if text}

    def may_have_lost_infinity(self, box: str) -> bool:
        return any(row.answers.get(box) and row.may_have_lost_infinity for row in self.rows)


def read_scripts(
    record: Record, sheets: Sequence[Path], scanned: Sequence[Row] = ()
) -> list[Script]:
    """Merge the rows of all sheets into one script for each student.

    Markers may have divided the work by student or by question, with a sheet each.
    """
    tables = [_checked_rows(record, sheet) for sheet in sheets] + [list(scanned)]
    rows = [row for table in tables if not all(row.is_blank for row in table) for row in table]
    if not rows:
        raise UsageError(f"{', '.join(map(str, sheets))}: no answer or mark has been typed in yet.")
    _require_columns(record, rows)
    scripts = _gathered(record, rows)
    sat = [script for script in scripts if not script.is_blank]
    for script in sat:
        _find_paper(record, script)
    _query_owners(record, scripts)
    _find_unmarked(record, sat)
    _query_untyped_parts(record, sat)
    return scripts


def _gathered(record: Record, rows: list[Row]) -> list[Script]:
    """Make a script for everyone on the roster, and for anyone else who has a row."""
    scripts = {
        seat.student.casefold(): Script(seat.student, seat.name, paper)
        for paper in record.papers
        if (seat := paper.seat).student
    }
    by_digits = defaultdict(list)
    for key in scripts:
        by_digits[key.lstrip("0")].append(key)
    for row in sorted(rows, key=lambda row: bool(row.email and row.marks)):
        if row.student or not row.is_blank:
            student = _student(record, row)
            key = student.casefold()
            if key not in scripts and len(by_digits[key.lstrip("0")]) == 1:
                key = by_digits[key.lstrip("0")][0]  # a spreadsheet drops leading zeros
            if key not in scripts and row.email.casefold() in scripts:
                key = row.email.casefold()
            script = scripts.setdefault(key, Script(student))
            script.name = script.name or row.name
            script.rows.append(row)
    return list(scripts.values())


def _query_owners(record: Record, scripts: list[Script]) -> None:
    """Put a student in doubt if a row has their paper's code but another ID, perhaps mistyped."""
    by_student = {script.student: script for script in scripts}
    for script in scripts:
        for row in script.rows if not script.paper else ():
            paper = None if row.is_blank else record.with_code(row.paper)
            if paper and paper.seat.student not in ("", script.student):
                why = f"This row has {paper.seat.student}'s paper under another ID. {_WHO_SAT}"
                query = Query(row.where, "Student", row.student, why)
                by_student[paper.seat.student].queries.append(query)


def _find_unmarked(record: Record, sat: list[Script]) -> None:
    """Note the questions of each script that are still waiting for a marker's points."""
    numbers = set(range(1, len(record.slots) + 1))
    answered = {number for script in sat for number in script.answered}
    scored = {number for script in sat for number in script.scored}
    columns = {number for script in sat for row in script.rows for number in row.marks}
    for script in sat:
        awaited = (columns - answered) | (scored if script.scored else set())
        script.unmarked = (
            (awaited if script.answered else numbers) - script.answered - script.scored
        )


def _query_untyped_parts(record: Record, sat: list[Script]) -> None:
    """Ask about any part that nobody answered, since it has probably not been typed in yet."""
    typed = {part_of(box) for script in sat for box in script.used_boxes}
    # A scanner sees for itself that a box is blank.
    sat = [script for script in sat if all(row.waiting is None for row in script.rows)]
    asked = Counter(part for script in sat for part in script.parts)
    untyped = {part for part in asked.keys() - typed if asked[part] >= SMALL_CLASS}
    untyped = {part for part in untyped if not record.slots[question_of(part) - 1].by_hand}
    why = "Nobody has an answer here. If that is so, type `award 0` in one student's box."
    for script in sat:
        if parts := [f"Q{part}" for part in script.parts if part in untyped]:
            script.queries.append(Query(script.rows[0].where, ", ".join(parts), "", why))


def _checked_rows(record: Record, sheet: Path) -> list[Row]:
    rows = read_rows(sheet, [slot.points for slot in record.slots])
    boxes = all_boxes(record)
    known = {*boxes, *map(part_of, boxes)}
    for box in rows[0].answers if rows else ():
        if box not in known:
            raise UsageError(f"{sheet} has a column Q{box}, but this exam has no such box.")
    return rows


def _require_columns(record: Record, rows: list[Row]) -> None:
    columns = {box for row in rows for box in row.answers}
    if any(row.marks for row in rows):
        return  # whatever is missing is asked of a person, question by question
    everywhere = set.intersection(*(set(paper.boxes) for paper in record.papers))
    missing = [
        f"Q{box}"
        for box in all_boxes(record)
        if box in everywhere and columns.isdisjoint({box, part_of(box)})
        if not record.slots[question_of(box) - 1].by_hand
    ]
    if missing:
        more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
        raise UsageError(f"The answers have no column for {', '.join(missing[:8])}{more}.")


def _student(record: Record, row: Row) -> str:
    if row.student and not _ROUNDED_ID.fullmatch(row.student):
        return row.student
    if (paper := record.with_code(row.paper)) and paper.seat.student:
        return paper.seat.student
    cause = f"the spreadsheet has rounded the ID to {row.student}" if row.student else "no student"
    raise UsageError(f"{row.where}: {cause}. Type the ID in, after an apostrophe.")


def _find_paper(record: Record, script: Script) -> None:
    """Set a script's paper: the one that its rows name, or the student's own, or the only one."""
    typed = list(dict.fromkeys(row.paper for row in script.rows if row.paper and not row.is_blank))
    papers = {_named(record, text) for text in typed}
    if not typed:
        papers = {script.paper or (record.papers[0] if len(record.papers) == 1 else None)}
    own, named = script.paper, next(iter(papers))
    is_unlisted = not own and bool(record.papers[0].seat.student)
    unlisted = f"{script.student} is not on the exam's roster. " if is_unlisted else ""
    if not (typed or named or is_unlisted or script.answered):
        return  # marks by question need no key
    if len(papers) > 1:
        why = "This student's rows name different papers."
    elif named is None:
        why = "Put the paper's version, or the code from its foot, in the column Paper."
    elif named.seat.student and own != named and not script.is_confirmed:
        # A mistyped ID does this, and so does sorting one column alone.
        why = f"This is {named.seat.student}'s paper. {_WHO_SAT}"
    else:
        script.paper = named
        return
    script.paper = None
    script.queries.append(Query(script.rows[0].where, "Paper", " / ".join(typed), unlisted + why))


def _named(record: Record, text: str) -> Issued | None:
    version = bare_code(text).removeprefix("VERSION")
    versions = (paper for paper in record.papers if version and paper.seat.version == version)
    return next(versions, None) or record.with_code(text)
