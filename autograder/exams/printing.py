"""Writes an exam's folder, whole or not at all."""

import secrets
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as changed
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from autograder.common.errors import UsageError
from autograder.common.processes import spawned_map
from autograder.suite.case_store import CaseStore
from problem_bank.paper import can_print, typeset, typeset_paper
from problem_bank.paper.booklet import Section, labelled_fields
from problem_bank.problem import Problem
from problem_bank.registry import Bank
from problem_bank.text import question_text

from .blank_sheet import SHEETS, is_filled_in, write_blank_sheets
from .papers import Paper, Seat, batches, draw_papers, ticket_for
from .plan import Heading, Plan
from .scanning.store import SCANS
from .stored import (
    LAYOUTS,
    PROBLEMS,
    RECORD,
    Issued,
    Record,
    kept_problems,
    read_record,
    write_layout,
    write_problems,
    write_record,
)

FOLDERS: dict[Section, str] = {"questions": "papers", "key": "keys", "solutions": "solutions"}
STACK = "print.pdf"

Track = Callable[[Iterable[Any], str, int], Iterable[Any]]
Printed = tuple[Issued, list[str]]  # and the fingerprint of each of its problems


@dataclass(frozen=True)
class Press:
    """All that a process needs to draw and print papers."""

    plan: Plan
    store: CaseStore
    kinds: tuple[Path, ...]
    earlier: tuple[Path, Record] | None = None  # an exam whose problems outlive changes to kinds
    copies: Mapping[str, range] = field(default_factory=dict)  # their numbers, by version

    def for_batch(self, batch: Sequence[Seat]) -> "Press":
        """This press without the other seats' papers, so that it is cheap to send to a process."""
        if not self.earlier:
            return self
        folder, record = self.earlier
        tickets = {seat.ticket for seat in batch}
        papers = tuple(paper for paper in record.papers if paper.seat.ticket in tickets)
        return changed(self, earlier=(folder, changed(record, papers=papers)))

    def kept(self, seat: Seat) -> dict[int, Problem]:
        return kept_problems(*self.earlier, self.plan, seat) if self.earlier else {}

    def run(self, batch: Sequence[Seat], folder: Path) -> list[Printed]:
        printed = []
        for paper in draw_papers(self.plan, batch, open_bank(self.kinds), self.store, self.kept):
            write_problems(folder, paper)
            for section, name in FOLDERS.items():
                pdf = folder / name / f"{paper.seat.file}.pdf"
                _write_pdf(paper, self.plan.heading, section, pdf, folder)
            for copy in self.copies.get(paper.seat.version, ()):
                numbered, _ = typeset_paper(paper.booklet(self.plan.heading), copy)
                _copy_file(folder, copy).write_bytes(numbered)
            problems = [question.problem for question in paper.questions]
            boxes = [box for n, p in enumerate(problems, 1) for box in labelled_fields(n, p)]
            issued = Issued(paper.seat, paper.code, tuple(boxes))
            printed.append((issued, [problem.fingerprint() for problem in problems]))
        return printed


@cache
def open_bank(kinds: tuple[Path, ...]) -> Bank:
    return Bank(kinds)


def with_seed(plan: Plan, out: Path, store: CaseStore) -> Plan:
    """If the plan has no seed, give it that of its earlier papers in `out`, or else a new one."""
    if plan.seed is not None:
        return plan
    if earlier := _earlier_exam(out):
        resumed, seat = changed(plan, seed=earlier.seed), earlier.papers[0].seat
        if ticket_for(resumed, seat.student, store) == seat.ticket:
            return resumed
    return changed(plan, seed=secrets.token_hex(8))


def print_exam(
    press: Press, seats: Sequence[Seat], out: Path, *, jobs: int, replace: bool, track: Track
) -> list[str]:
    """Write everything into `out`, and return what staff should know."""
    earlier = _earlier_exam(out)
    if earlier and not replace:
        press = changed(press, earlier=(out, earlier))
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=out) as name:
        draft = Path(name)
        for folder in (*FOLDERS.values(), PROBLEMS):
            (draft / folder).mkdir()
        work = batches(seats)
        presses = [press.for_batch(batch) for batch in work]
        typeset_batches = spawned_map(Press.run, presses, work, [draft] * len(work), jobs=jobs)
        done = track(typeset_batches, "Typesetting", len(work))
        printed: list[Printed] = [paper for batch in done for paper in batch]
        plan, papers = press.plan, tuple(paper for paper, _ in printed)
        record = Record(plan.heading, plan.slots, papers, seed=plan.seed or "")
        filled = [out / name for name in SHEETS if earlier and is_filled_in(out / name, earlier)]
        if earlier:
            _protect(earlier, record, out, replace, filled)
        write_record(draft, record)
        write_blank_sheets(draft, record)
        copies = [_copy_file(draft, n) for n in sorted(chain(*press.copies.values()))]
        singles = [draft / FOLDERS["questions"] / f"{seat.file}.pdf" for seat in seats]
        _stack(copies or singles, draft / STACK)
        for copy in copies:
            copy.unlink()
        for sheet in filled:
            (draft / sheet.name).rename(draft / f"blank-{sheet.name}")
        _move_in(draft, out, earlier)
    kept = [f"{sheet} has entries, so it was kept. See blank-{sheet.name}." for sheet in filled]
    fingerprints = [fingerprints for _, fingerprints in printed]
    notices = _notices(record, fingerprints) + list(_given_notices(plan))
    return kept + _repeat_notice(earlier, record, out) + notices


def numbered_copies(seats: Sequence[Seat], count: int) -> dict[str, range]:
    """Deal the numbers from 1 to `count` among the versions in turn."""
    if count and not seats[0].version:
        raise UsageError("--copies is for versions. With a roster, each student has their own.")
    return {
        seat.version: range(n, count + 1, len(seats)) for n, seat in enumerate(seats[:count], 1)
    }


def _copy_file(folder: Path, number: int) -> Path:
    return folder / f"copy-{number}.pdf"


def reprint(paper: Paper, heading: Heading, out: Path, exam: Path | None = None) -> list[Path]:
    """One paper, its key and its solutions, named by its code. `exam` is its folder, if known."""
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    paths = {section: out / f"{paper.code}-{section}.pdf" for section in FOLDERS}
    for section, path in paths.items():
        _write_pdf(paper, heading, section, path, exam)
    return list(paths.values())


def _write_pdf(
    paper: Paper, heading: Heading, section: Section, path: Path, exam: Path | None
) -> None:
    if section == "questions":
        pdf, layout = typeset_paper(paper.booklet(heading))
        if exam:
            write_layout(exam, layout, pdf)
    else:
        pdf = typeset(paper.booklet(heading), section)
    path.write_bytes(pdf)


def _earlier_exam(out: Path) -> Record | None:
    if (out / RECORD).exists():
        return read_record(out)
    for name in (*FOLDERS.values(), PROBLEMS, LAYOUTS, SCANS, STACK, *SHEETS):
        if (out / name).exists():
            raise UsageError(f"{out} has a {name} that is not an exam's. Choose another folder.")
    return None


def _protect(earlier: Record, record: Record, out: Path, replace: bool, filled: list[Path]) -> None:
    """Refuse to change or remove a paper that a student may already have answered."""
    lost = {paper.code for paper in earlier.papers} - {paper.code for paper in record.papers}
    if lost and (filled := filled + list(out.glob(SCANS))):
        raise UsageError(
            f"{filled[0]} has entries for papers that this would replace. Choose another folder."
        )
    if lost and not replace:
        raise UsageError(
            f"{out} holds an exam, and {len(lost)} of its papers would be changed or lost. "
            "Choose another folder or, if nobody has taken it, add --replace."
        )


def _move_in(draft: Path, out: Path, earlier: Record | None) -> None:
    for paper in earlier.papers if earlier else ():
        names = [f"{folder}/{paper.seat.file}.pdf" for folder in FOLDERS.values()]
        for name in [*names, f"{PROBLEMS}/{paper.seat.file}.json"]:
            if not (draft / name).exists():
                (out / name).unlink(missing_ok=True)
    for path in sorted(draft.rglob("*")):
        if path.is_dir():
            (out / path.name).mkdir(exist_ok=True)
        else:
            path.replace(out / path.relative_to(draft))


def _stack(papers: list[Path], out: Path) -> None:
    """Join the papers into one file, with blank pages so that each starts on a new sheet."""
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter()
    for path in papers:
        reader = PdfReader(path)
        for page in reader.pages:
            writer.add_page(page)
        if len(reader.pages) % 2:
            writer.add_blank_page()
        writer.reset_translation(reader)  # or the writer would keep every reader
        reader.close()
    writer.write(out)


def _repeat_notice(earlier: Record | None, record: Record, out: Path) -> list[str]:
    before = {paper.seat.ticket for paper in earlier.papers} if earlier else set()
    if before.isdisjoint(paper.seat.ticket for paper in record.papers):
        return []
    advice = "For a resit or a new term, give --out a new folder."
    return [f"{out} already held this exam, so its problems were kept. {advice}"]


def _given_notices(plan: Plan) -> Iterator[str]:
    for number, problem in plan.fixed.items():
        if problem.name:
            yield f"Question {number} is a named problem, whose solution is on the practice site."
        if not can_print(question_text(problem)):
            yield f"Question {number} has characters that may print as empty boxes."


def _notices(record: Record, fingerprints: list[list[str]]) -> list[str]:
    notices = []
    count = len(fingerprints)
    for number, drawn in enumerate(zip(*fingerprints, strict=True), 1):
        is_drawn = bool(record.slots[number - 1].difficulty)
        if is_drawn and len(set(drawn)) < (count if count <= 10 else count / 2):
            notices.append(
                f"Question {number} ({record.slots[number - 1].kind}) has only "
                f"{len(set(drawn))} different problems among the {count} papers."
            )
    if twins := count - len(set(map(tuple, fingerprints))):
        notices.append(
            f"{twins} papers are the same as another. Add a question to make them differ."
        )
    heading = record.heading
    if not can_print(heading.title + heading.subtitle + heading.instructions):
        notices.append("The title or instructions have characters that will print as empty boxes.")
    seats = [paper.seat for paper in record.papers]
    return notices + [
        f"The fonts lack the name of {seat.student}, so it is left for them to write."
        for seat in seats
        if not can_print(seat.student + seat.name)
    ]
