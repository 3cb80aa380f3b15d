"""The exam file: which questions are asked, how hard, and for how many points."""

import os
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from autograder.common.errors import UsageError
from autograder.course.settings import Amount, Key, Positive, Settings, read_settings
from problem_bank.errors import BankError
from problem_bank.generate import DEFAULT, read_difficulty
from problem_bank.own import own_problem
from problem_bank.paper.booklet import ROOM
from problem_bank.parts import Essay
from problem_bank.problem import OWN, Problem
from problem_bank.registry import Bank
from problem_bank.sources import find_problem, read_file

BUNDLED = Path(__file__).with_name("bundled")
MAX_BYTES = 100_000
MAX_QUESTIONS = 100
MAX_PAPERS = 5000
MAX_TITLE = 200  # characters
MAX_ROOM = 25  # centimetres
MAX_ID_DIGITS = 16
POINTS = 10


@dataclass(frozen=True)
class Slot:
    """A question, before its problem is drawn."""

    kind: str
    difficulty: str  # empty if the problem is given, and so not drawn
    points: float
    room: float
    source: str = ""  # a digest of the name or the text of a given problem
    by_hand: bool = False  # whether only a person can mark it


@dataclass(frozen=True)
class Heading:
    """What all of an exam's papers have in common."""

    title: str
    subtitle: str
    instructions: str
    size: Literal["a4", "letter"]
    form: bool = False
    id_digits: int = 0


@dataclass(frozen=True)
class Plan:
    heading: Heading
    slots: tuple[Slot, ...]
    name: str  # with `seed` and the secret, it decides the problems
    seed: str | None  # None if it is left to Arad
    versions: int
    roster: Path | None
    fixed: dict[int, Problem] = field(default_factory=dict)  # the given problems, by number


class SlotSettings(Settings):
    kind: str | None = None
    difficulty: str | None = None
    problem: str | None = None
    points: Positive = POINTS
    room: Amount = ROOM


class ExamSettings(Settings):
    title: str | None = None
    subtitle: str = ""
    instructions: str = ""
    paper: str = "a4"
    form: bool = False
    id_digits: int = 10
    seed: Any = None
    versions: int = 1
    roster: str = ""
    difficulty: str = DEFAULT
    questions: list[Any] = []  # each a table, or only a kind's name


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
    at, top = Key(path), read_settings(path, ExamSettings)
    if {"versions", "roster"} <= top.model_fields_set:
        raise (at / "versions").error("cannot be given with roster, which has a paper per student")
    if not 1 <= top.versions <= MAX_PAPERS:
        raise (at / "versions").error(f"must be from 1 to {MAX_PAPERS:,}")
    if not top.roster.isprintable():
        raise (at / "roster").error("must be a file's name, with / between folders")
    if not 1 <= len(top.questions) <= MAX_QUESTIONS:
        raise (at / "questions").error(f"must list from 1 to {MAX_QUESTIONS} questions")
    entries = enumerate(top.questions)
    questions = [
        _question(at / "questions" / n, entry, top.difficulty, bank) for n, entry in entries
    ]
    return Plan(
        _heading(at, top),
        tuple(slot for slot, _ in questions),
        path.stem,
        None if top.seed is None else str(top.seed),
        top.versions,
        path.parent / top.roster if top.roster else None,
        {number: given for number, (_, given) in enumerate(questions, 1) if given},
    )


def _heading(at: Key, top: ExamSettings) -> Heading:
    (at / "paper").require_known([top.paper.lower()], ("a4", "letter"), "a paper size")
    title = at.file.stem if top.title is None else top.title
    if len(title) > MAX_TITLE:
        raise (at / "title").error(f"can have at most {MAX_TITLE} characters")
    size: Literal["a4", "letter"] = "letter" if top.paper.lower() == "letter" else "a4"
    if not 0 <= top.id_digits <= MAX_ID_DIGITS:
        raise (at / "id_digits").error(f"must be from 0 to {MAX_ID_DIGITS}")
    subtitle, instructions = top.subtitle.strip(), top.instructions.strip()
    return Heading(title, subtitle, instructions, size, top.form, top.id_digits)


def _question(at: Key, entry: Any, usual: str, bank: Bank) -> tuple[Slot, Problem | None]:
    """Read one question of an exam file. Return its slot, and its problem if the file gives one."""
    values = entry if isinstance(entry, dict) else {"kind": entry}
    try:
        slot, given = _own(at, values) if "text" in values else _from_bank(at, values, usual, bank)
    except BankError as error:
        raise UsageError(f"{at}: {error}") from None
    if slot.room > MAX_ROOM:
        raise (at / "room").error(f"is in centimetres, and can be at most {MAX_ROOM}")
    return slot, given


def _own(at: Key, values: dict[str, Any]) -> tuple[Slot, Problem | None]:
    asked = {key: value for key, value in values.items() if key != "room"}
    problem = own_problem(asked, at.file.parent, POINTS)
    by_hand = isinstance(problem.parts[0], Essay)
    room = at.parse(SlotSettings, {"room": values.get("room", 0 if by_hand else ROOM)}).room
    return Slot(OWN, "", problem.points, room, by_hand=by_hand), problem


def _from_bank(
    at: Key, values: dict[str, Any], usual: str, bank: Bank
) -> tuple[Slot, Problem | None]:
    slot = at.parse(SlotSettings, values)
    if slot.kind is None:
        raise (at / "kind").error("is missing; `arad bank list` names the kinds. Or give a text")
    kind = bank[slot.kind]
    if slot.problem is None:
        difficulty = usual if slot.difficulty is None else slot.difficulty
        read_difficulty(kind, difficulty)
        return Slot(kind.name, difficulty, slot.points, slot.room), None
    source = text = slot.problem
    if os.path.isfile(beside := at.file.parent / source):  # noqa: PTH113 - it may be too long
        source, text = str(beside), read_file(beside)
    problem = find_problem(bank, kind.name, source, None, slot.difficulty)
    digest = sha256(text.encode()).hexdigest()[:16]
    return Slot(kind.name, "", slot.points, slot.room, digest), problem
