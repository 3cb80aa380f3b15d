"""An exam's record: `exam.json` and its problems. Marking needs no kind, and no secret."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from autograder.errors import UsageError
from autograder.submissions.names import safe_id
from problem_bank.paper import Question

from .papers import Paper, Seat, bare_code
from .plan import Heading, Slot

T = TypeVar("T")
RECORD = "exam.json"
PROBLEMS = "problems"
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


_RECORD, _PROBLEMS = TypeAdapter(Record), TypeAdapter(_Problems)


def write_record(folder: Path, record: Record) -> None:
    (folder / RECORD).write_bytes(_RECORD.dump_json(record, indent=1))


def read_record(folder: Path) -> Record:
    if not (folder / RECORD).is_file():
        raise UsageError(f"{folder} holds no {RECORD}. Give the folder that `arad exam` wrote.")
    record = _read(folder / RECORD, _RECORD)
    if not (record.papers and all(_is_sound(paper, record) for paper in record.papers)):
        raise UsageError(f"{folder / RECORD} is damaged: its list of papers is not sound.")
    return record


def _is_sound(paper: Issued, record: Record) -> bool:
    """Whether its files are inside the folder, and its boxes are for the exam's questions."""
    numbers = {label and int(label[1]) for label in map(_LABEL.fullmatch, paper.boxes)}
    inside = safe_id(paper.seat.file) == paper.seat.file
    return inside and numbers <= set(range(1, len(record.slots) + 1))


def write_problems(folder: Path, paper: Paper) -> None:
    stored = _PROBLEMS.dump_json(_Problems(paper.code, paper.questions))
    _problems_file(folder, paper.seat).write_bytes(stored)


def read_paper(folder: Path, issued: Issued) -> Paper:
    path = _problems_file(folder, issued.seat)
    stored = _read(path, _PROBLEMS)
    if stored.code != issued.code:
        raise UsageError(f"{path} holds the paper {stored.code}, not {issued.code}.")
    return Paper(issued.seat, issued.code, stored.questions)


def _problems_file(folder: Path, seat: Seat) -> Path:
    return folder / PROBLEMS / f"{seat.file}.json"


def _read(path: Path, adapter: TypeAdapter[T]) -> T:
    try:
        return adapter.validate_python(json.loads(path.read_bytes()))
    except ValidationError as error:
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc'][:4]))}: {fault['msg']}"
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        cause = str(error)
    raise UsageError(f"{path} is damaged, or from a newer Arad ({cause}). Restore it from a copy.")
