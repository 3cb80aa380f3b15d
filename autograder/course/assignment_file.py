"""Reads an assignment's `assignment.toml`."""

import json
import keyword
import os
import sys
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from autograder.common.errors import UsageError
from autograder.portable.question import RubricLine
from autograder.portable.source import defined_names

from .assignment import SETTINGS, Assignment, Rubric, Written, find_reference
from .settings import Amount, Key, Positive, Settings, read_settings, rule
from .versions import MAX_VERSIONS

STAFF_PACKAGES = ("assignments", "autograder", "problem_bank", "reference")


class LineSettings(Settings):
    text: str | None = None
    basic: bool = False
    repeatable: bool = False


class QuestionSettings(Settings):
    title: str | None = None
    seconds: Positive = 1
    points: dict[str, Amount] = {}


class WrittenSettings(Settings):
    kind: str = ""
    points: Amount = 1
    problem: str = ""
    seed: Any = None
    difficulty: str = ""
    versions: Annotated[
        int, rule(lambda n: 0 < n <= MAX_VERSIONS, f"must be from 1 to {MAX_VERSIONS}")
    ] = 1


class AssignmentSettings(Settings):
    name: str | None = None
    title: str | None = None
    reference: str = "solution"
    given: list[str] = []
    imports: list[str] = []
    lines: dict[str, LineSettings] = {}
    questions: dict[str, QuestionSettings] = {}
    written: dict[str, dict[str, Any]] = {}  # each from the bank, or an own question


def read_assignment(folder: Path) -> Assignment:
    at, top = Key(folder / SETTINGS), read_settings(folder / SETTINGS, AssignmentSettings)
    name = top.name or folder.name
    if not can_name_a_package(name):
        raise (at / "name").error(f"must be usable as a Python package's name, and {name!r} is not")
    reference_folder = find_reference(folder, top.reference)
    homes = {
        defined: file.name
        for file in sorted(reference_folder.glob("*.py"))
        for defined in defined_names(file.read_text("utf-8-sig"))
    }
    (at / "questions").require_known(top.questions, homes, "a function or class of the reference")
    rubrics = tuple(_rubric(at / "questions" / key, key, top, homes[key]) for key in top.questions)
    if not rubrics:
        raise (at / "questions").error("must hold at least one question")
    for file in top.given:
        if not (reference_folder / file).is_file():
            raise (at / "given").error(f"names {file}, which is not in {reference_folder}")
        if any(rubric.file == file for rubric in rubrics):
            raise (at / "given").error(f"names {file}, which holds a solution")
    return Assignment(
        folder,
        name,
        top.title or name,
        top.reference,
        tuple(top.given),
        safe_imports(at / "imports", top.imports, top.reference),
        frozenset(top.lines),
        rubrics,
        tuple(written_question(at, *entry, top.questions) for entry in top.written.items()),
        (folder / "kinds",) if (folder / "kinds").is_dir() else (),
    )


def safe_imports(at: Key, names: list[str], reference: str) -> tuple[str, ...]:
    """Return the packages that students may use, which must not hand them the answers."""
    for name in names:
        if name.partition(".")[0] in (*STAFF_PACKAGES, reference.partition(".")[0]):
            raise at.error(f"names {name!r}, which holds solutions or hidden tests")
    return tuple(names)


def can_name_a_package(name: str) -> bool:
    taken = {*sys.stdlib_module_names, *keyword.kwlist, "reference", "autograder", "pytest"}
    return name.isidentifier() and name not in taken


def written_question(
    top: Key, name: str, values: dict[str, Any], taken: Collection[str]
) -> Written:
    at = top / "written" / name
    if not name.isidentifier() or name in taken:
        raise at.error("needs a one-word name that no other question has")
    if "text" in values:
        return _own_question(at, name, values)
    entry = at.parse(WrittenSettings, values)
    if not entry.kind:
        raise (at / "kind").error("is needed: a name from `arad bank list`. Or give a text")
    if entry.versions > 1 and (entry.problem or entry.kind.lower().endswith(".json")):
        raise (at / "versions").error("is for problems that are drawn from a seed, not a given one")
    problem = entry.problem
    if os.path.isfile(beside := at.file.parent / problem):  # noqa: PTH113 - it may be too long
        problem = str(beside)
    seed = None if entry.seed is None else str(entry.seed)
    drawn = seed, entry.difficulty or None
    return Written(name, entry.kind, entry.points, problem or None, *drawn, str(at), entry.versions)


def _own_question(at: Key, name: str, values: dict[str, Any]) -> Written:
    """Read an own question as a stored problem, so that its images travel with the assignment."""
    from problem_bank.errors import BankError  # the bank is slow to import
    from problem_bank.own import own_problem
    from problem_bank.storage import to_data

    try:
        problem = own_problem(values, at.file.parent)
    except BankError as error:
        raise UsageError(f"{at}: {error}") from None
    stored = json.dumps(to_data(problem))
    return Written(name, problem.kind, problem.points, stored, None, None, str(at))


def _rubric(at: Key, name: str, top: AssignmentSettings, file: str) -> Rubric:
    question = top.questions[name]
    (at / "points").require_known(question.points, top.lines, "one of the [lines]")
    lines = tuple(
        RubricLine(key, line.text or key, points, line.basic, line.repeatable)
        for key, points in question.points.items()
        for line in [top.lines[key]]
    )
    if not any(line.basic for line in lines):
        raise (at / "points").error("needs a line that is marked `basic = true`")
    return Rubric(name, question.title or name, file, question.seconds, lines)
