"""An exam's record: `exam.json` and its problems. Marking needs no kind, and no secret."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from autograder.common.errors import UsageError
from autograder.intake.names import safe_id
from autograder.suite.case_store import CaseStore, default_home
from problem_bank.paper import Question
from problem_bank.paper.booklet import labelled_fields
from problem_bank.paper.layout import Layout
from problem_bank.problem import OWN, Problem
from problem_bank.storage import CHECKSUM, fails_checksum, with_checksum

from .papers import Paper, Seat, bare_code, contradicts_code
from .plan import Heading, Plan, Slot

T = TypeVar("T")
RECORD = "exam.json"
PROBLEMS = "problems"
LAYOUTS = "layouts"
_LABEL = re.compile(r"(\d{1,3})[a-z]+(?:\.\d{1,9})?")


@dataclass(frozen=True)
class Issued:
    """A paper, without its problems."""

    seat: Seat
    code: str
    boxes: tuple[str, ...]  # the label of each answer


@dataclass(frozen=True)
class Record:
    heading: Heading
    slots: tuple[Slot, ...]
    papers: tuple[Issued, ...]
    seed: str = ""  # so that papers can be added later
    format: Literal[1] = 1

    @property
    def points(self) -> float:
        return sum(slot.points for slot in self.slots)

    def with_code(self, code: str) -> Issued | None:
        wanted = bare_code(code)
        return next((p for p in self.papers if p.code.replace("-", "") == wanted), None)


@dataclass(frozen=True)
class _Problems:
    code: str
    questions: tuple[Question, ...]
    format: Literal[1] = 1


_RECORD, _PROBLEMS, _LAYOUT = TypeAdapter(Record), TypeAdapter(_Problems), TypeAdapter(Layout)


def write_record(folder: Path, record: Record) -> None:
    _write(folder / RECORD, _RECORD.dump_python(record, mode="json"), indent=1)


def read_record(folder: Path) -> Record:
    if not (folder / RECORD).is_file():
        raise UsageError(f"{folder} holds no {RECORD}. Give the folder that `arad exam` wrote.")
    record, _ = _read(folder / RECORD, _RECORD)
    if not (record.papers and all(_is_sound(paper, record) for paper in record.papers)):
        raise _damaged(folder / RECORD, "its list of papers is not valid")
    return record


def _is_sound(paper: Issued, record: Record) -> bool:
    """Whether its files are inside the folder, and its boxes are for the exam's questions."""
    numbers = {label and int(label[1]) for label in map(_LABEL.fullmatch, paper.boxes)}
    inside = safe_id(paper.seat.file) == paper.seat.file
    return inside and numbers <= set(range(1, len(record.slots) + 1))


def write_problems(folder: Path, paper: Paper) -> None:
    stored = _PROBLEMS.dump_python(_Problems(paper.code, paper.questions), mode="json")
    _write(_problems_file(folder, paper.seat), stored)


def read_paper(folder: Path, issued: Issued) -> Paper:
    path = _problems_file(folder, issued.seat)
    stored, has_checksum = _read(path, _PROBLEMS)
    if stored.code != issued.code:
        raise UsageError(f"{path} holds the paper {stored.code}, not {issued.code}.")
    paper = Paper(issued.seat, issued.code, stored.questions)
    if not has_checksum and (store := _store_at_hand()) and contradicts_code(paper, store):
        raise _damaged(path, "these are not the problems that were printed")
    return paper


def write_layout(folder: Path, layout: Layout, pdf: bytes) -> None:
    """Store a paper as it was printed. None is ever removed, since any may have been sat."""
    blank = blank_paper(folder, layout.name)
    blank.parent.mkdir(exist_ok=True)
    blank.write_bytes(pdf)
    _write(blank.with_suffix(".json"), _LAYOUT.dump_python(layout, mode="json"))


def read_layout(folder: Path, name: str) -> Layout:
    return _read(blank_paper(folder, name).with_suffix(".json"), _LAYOUT)[0]


def blank_paper(folder: Path, layout: str) -> Path:
    return folder / LAYOUTS / f"{layout}.pdf"


def kept_problems(folder: Path, record: Record, plan: Plan, seat: Seat) -> dict[int, Problem]:
    """Return the seat's stored problems, by number, for the questions that `plan` still asks."""
    whose = seat.ticket, seat.version
    issued = next((p for p in record.papers if (p.seat.ticket, p.seat.version) == whose), None)
    questions: tuple[Question, ...] = ()
    with suppress(UsageError):  # a damaged paper is drawn again
        questions = read_paper(folder, issued).questions if issued else ()
    asked = zip(questions, record.slots, plan.slots, strict=False)
    return {
        number: question.problem
        for number, (question, was, now) in enumerate(asked, 1)
        if (was.kind, was.difficulty, was.source) == (now.kind, now.difficulty, now.source)
        if now.kind != OWN
    }


def find_paper(folders: Iterable[Path], code: str) -> tuple[Paper, Heading] | None:
    """The stored paper that has `code`, from the first exam among `folders` that holds it."""
    for folder in folders:
        with suppress(UsageError):
            record = read_record(folder)
            if issued := record.with_code(code):
                return read_paper(folder, issued), record.heading
    return None


def read_checked_paper(folder: Path, record: Record, issued: Issued) -> Paper:
    """Read a paper, and refuse it if its points or boxes differ from those in the record."""
    paper = read_paper(folder, issued)
    numbered = list(enumerate(paper.questions, 1))
    boxes = tuple(box for n, question in numbered for box in labelled_fields(n, question.problem))
    points = [question.points for question in paper.questions]
    if boxes != issued.boxes or points != [slot.points for slot in record.slots]:
        raise _damaged(_problems_file(folder, issued.seat), f"it disagrees with {RECORD}")
    return paper


def _store_at_hand() -> CaseStore | None:
    """Return the secret's store, if there is one, to check a paper that has no checksum."""
    with suppress(UsageError):
        if ((home := default_home()) / "secret").is_file():
            return CaseStore(home)
    return None


def _problems_file(folder: Path, seat: Seat) -> Path:
    return folder / PROBLEMS / f"{seat.file}.json"


def _write(path: Path, data: dict[str, Any], indent: int | None = None) -> None:
    path.write_text(json.dumps(with_checksum(data), indent=indent, separators=(",", ":")), "ascii")


def _read(path: Path, adapter: TypeAdapter[T]) -> tuple[T, bool]:
    """What the file holds, and whether it has a checksum."""
    try:
        data = json.loads(path.read_bytes())
        if not fails_checksum(data):
            return adapter.validate_python(data), CHECKSUM in data
        cause = "it has changed since it was written"
    except FileNotFoundError:
        raise UsageError(f"{path} is missing. Restore it from a copy.") from None
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc'][:4]))}: {fault['msg']}"
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        cause = str(error)
    raise _damaged(path, cause)


def _damaged(path: Path, cause: str) -> UsageError:
    return UsageError(f"{path} is damaged, or from a newer Arad ({cause}). Restore it from a copy.")
