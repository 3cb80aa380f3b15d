"""The exam file: which kinds are asked, how hard, and for how many points."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from autograder.assignment.settings import Table, read_table
from autograder.errors import UsageError
from problem_bank.errors import BankError
from problem_bank.generate import DEFAULT, read_difficulty
from problem_bank.paper.booklet import ROOM
from problem_bank.registry import Bank

BUNDLED = Path(__file__).with_name("bundled")
MAX_BYTES = 100_000
MAX_QUESTIONS = 100
MAX_PAPERS = 5000
MAX_TITLE = 200  # characters
MAX_ROOM = 25  # centimetres
POINTS = 10


@dataclass(frozen=True)
class Slot:
    """A question, before its problem is drawn."""

    kind: str
    difficulty: str
    points: float
    room: float


@dataclass(frozen=True)
class Heading:
    """What all of an exam's papers have in common."""

    title: str
    subtitle: str
    instructions: str
    size: Literal["a4", "letter"]


@dataclass(frozen=True)
class Plan:
    heading: Heading
    slots: tuple[Slot, ...]
    name: str  # with `seed` and the secret, it decides the problems
    seed: str | None  # None if it is left to Arad
    versions: int
    roster: Path | None


def find_plan(name: str) -> Path:
    """A file, with or without its `.toml`, or else a bundled exam."""
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}
    for path in (Path(name), Path(f"{name}.toml"), bundled.get(name.lower())):
        if path and path.is_file():
            return path
    raise UsageError(f"{name} is neither a file nor one of the exams {' and '.join(bundled)}.")


def read_plan(path: Path, bank: Bank) -> Plan:
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path} is too large for an exam file: over {MAX_BYTES:,} bytes.")
    top = read_table(path)
    top.allow(
        *("format", "title", "subtitle", "instructions", "paper", "seed"),
        *("versions", "roster", "difficulty", "questions"),
    )
    if "versions" in top and "roster" in top:
        raise top.error("versions", "cannot be given with roster, which has a paper per student")
    versions = top.get("versions", int, 1)
    if not 1 <= versions <= MAX_PAPERS:
        raise top.error("versions", f"must be from 1 to {MAX_PAPERS:,}")
    roster = top.get("roster", str, "")
    if not roster.isprintable():
        raise top.error("roster", "must be a file's name, with / between folders")
    return Plan(
        _heading(top, path.stem),
        _slots(top, bank),
        path.stem,
        str(top.values["seed"]) if "seed" in top else None,
        versions,
        path.parent / roster if roster else None,
    )


def _heading(top: Table, name: str) -> Heading:
    size = top.get("paper", str, "a4").lower()
    top.require_known("paper", size, ("a4", "letter"), "a paper size")
    title = top.get("title", str, name)
    if len(title) > MAX_TITLE:
        raise top.error("title", f"can have at most {MAX_TITLE} characters")
    subtitle, instructions = (top.get(key, str, "").strip() for key in ("subtitle", "instructions"))
    return Heading(title, subtitle, instructions, "letter" if size == "letter" else "a4")


def _slots(top: Table, bank: Bank) -> tuple[Slot, ...]:
    entries = top.get("questions", list, [])
    if not 1 <= len(entries) <= MAX_QUESTIONS:
        raise top.error("questions", f"must list from 1 to {MAX_QUESTIONS} questions")
    slots = []
    for number, entry in enumerate(entries, 1):
        values = entry if isinstance(entry, dict) else {"kind": entry}
        table = Table(values, top.file, f"question {number}: ")
        slots.append(_slot(table, top.get("difficulty", str, DEFAULT), bank))
    return tuple(slots)


def _slot(table: Table, usual: str, bank: Bank) -> Slot:
    table.allow("kind", "difficulty", "points", "room")
    if "kind" not in table:
        raise table.error("kind", "is missing; `arad bank list` names the kinds")
    kind, difficulty = table.get("kind", str, ""), table.get("difficulty", str, usual)
    try:
        read_difficulty(bank[kind], difficulty)
    except BankError as error:
        raise UsageError(f"{table.file}: {table.prefix}{error}") from None
    if table.amount("room", ROOM) > MAX_ROOM:
        raise table.error("room", f"is in centimetres, and can be at most {MAX_ROOM}")
    return Slot(kind, difficulty, table.positive("points", POINTS), table.amount("room", ROOM))
