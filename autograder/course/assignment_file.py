"""Reads an assignment's `assignment.toml`."""

import json
import keyword
import os
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from autograder.common.errors import UsageError
from autograder.portable.question import RubricLine
from autograder.portable.source import defined_names

from .assignment import (
    BUNDLED,
    SETTINGS,
    Assignment,
    Rubric,
    Written,
    bundled_names,
    find_reference,
)
from .settings import Amount, Key, Positive, Settings, read_settings, rule
from .versions import MAX_VERSIONS

STAFF_PACKAGES = ("assignments", "autograder", "problem_bank", "reference")

Name = Annotated[
    str,
    rule(
        lambda name: name.isidentifier() and not keyword.iskeyword(name),
        'must be one name of a function, method or module, such as "sort", with no dot or brackets',
    ),
]


class LineSettings(Settings):
    text: str | None = None
    basic: bool = False
    repeatable: bool = False


class QuestionSettings(Settings):
    title: str | None = None
    seconds: Positive = 1
    points: dict[str, Amount] = {}
    forbid: list[Name] = []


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
    extends: str | None = None
    inherit: list[str] | None = None
    reference: str = "solution"
    given: list[str] = []
    imports: list[str] = []
    forbid: list[Name] = []
    lines: dict[str, LineSettings] = {}
    questions: dict[str, QuestionSettings] = {}
    written: dict[str, dict[str, Any]] = {}  # each from the bank, or an own question


def read_assignment(folder: Path) -> Assignment:
    at, top = Key(folder / SETTINGS), read_settings(folder / SETTINGS, AssignmentSettings)
    if top.extends is not None:
        return _extension(folder, top)
    if top.inherit is not None:
        raise (at / "inherit").error("needs `extends`, which names the assignment to inherit from")
    return _assignment(folder, top, find_reference(folder, top.reference))


def _assignment(
    folder: Path, top: AssignmentSettings, reference_folder: Path, parent: Assignment | None = None
) -> Assignment:
    at, name = Key(folder / SETTINGS), top.name or folder.name
    if not can_name_a_package(name):
        raise (at / "name").error(f"must be usable as a Python package's name, and {name!r} is not")
    homes = {rubric.name: rubric.file for rubric in parent.rubrics} if parent else {}
    homes |= {
        defined: file.name
        for file in sorted(reference_folder.glob("*.py"))
        for defined in defined_names(file.read_text("utf-8-sig"))
    }
    (at / "questions").require_known(top.questions, homes, "a function or class of the reference")
    rubrics = tuple(_rubric(at / "questions" / key, key, top, homes[key]) for key in top.questions)
    if not rubrics:
        raise (at / "questions").error("must hold at least one question")
    for file in top.given:
        if not ((reference_folder / file).is_file() or (parent and file in parent.given_files)):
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
        parent=parent,
    )


def _extension(folder: Path, own: AssignmentSettings) -> Assignment:
    """Read an assignment that extends a bundled one: the parent's settings, under its own."""
    at = Key(folder / SETTINGS)
    (at / "extends").require_known([own.extends or ""], bundled_names(), "a bundled assignment")
    home = BUNDLED / (own.extends or "")
    base = read_settings(home / SETTINGS, AssignmentSettings)
    whole = _assignment(home, base, find_reference(home, base.reference))
    names = [*base.questions, *base.written]
    kept = names if own.inherit is None else own.inherit
    (at / "inherit").require_known(kept, names, f"a question of {whole.name}")
    _require_own_files(at / "reference", folder / own.reference, whole)

    parent = replace(whole, rubrics=tuple(r for r in whole.rubrics if r.name in kept))
    inherited = base.model_dump(exclude_unset=True, exclude={"name", "reference", "written"})
    inherited["questions"] = {r.name: inherited["questions"][r.name] for r in parent.rubrics}
    settings = AssignmentSettings(**_merged(inherited, own.model_dump(exclude_unset=True)))
    settings.lines = base.lines | own.lines
    extension = _assignment(folder, settings, folder / own.reference, parent)
    written = {each.name: each for each in whole.written if each.name in kept}
    return replace(
        extension,
        rubrics=tuple(_with_inherited_lines(r, extension) for r in extension.rubrics),
        written=tuple((written | {each.name: each for each in extension.written}).values()),
        dropped_files=tuple(f for f in whole.student_files if f not in extension.student_files),
    )


def _require_own_files(at: Key, solutions: Path, parent: Assignment) -> None:
    """An extension's files join its parent's in one package, so their names must differ."""
    if not solutions.name.isidentifier() or solutions.parent != at.file.parent:
        raise at.error("must name a folder beside this file, since the assignment extends another")
    taken = {path.name.casefold() for path in parent.reference_folder.glob("*.py")}
    for path in solutions.glob("*.py"):
        if path.name != "__init__.py" and path.name.casefold() in taken:
            raise UsageError(f"{path} has the name of a file of {parent.name}. Rename it.")


def _merged(base: Any, own: Any) -> Any:
    """Tables are merged key by key, and lists are joined. Any other value replaces the base's."""
    if isinstance(base, dict):
        return base | {key: _merged(base.get(key), value) for key, value in own.items()}
    return list(dict.fromkeys([*base, *own])) if isinstance(base, list) else own


def _with_inherited_lines(rubric: Rubric, extension: Assignment) -> Rubric:
    """Keep inherited lines as the parent defines them, even if a new line has the same name."""
    inherited = extension.inherited(rubric.name)
    theirs = {line.name: line for line in inherited.lines} if inherited else {}
    lines = (replace(theirs.get(line.name, line), points=line.points) for line in rubric.lines)
    return replace(rubric, lines=tuple(lines))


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
    forbidden = tuple(dict.fromkeys([*top.forbid, *question.forbid]))
    return Rubric(name, question.title or name, file, question.seconds, lines, forbidden=forbidden)
