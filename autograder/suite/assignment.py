"""An assignment's folder, and its `assignment.toml`."""

import importlib
import importlib.util
import keyword
import os
import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from autograder.course.folder import Course, course_around, find_course
from autograder.errors import UsageError
from autograder.portable.paper import Line
from autograder.portable.source import defined_names

from .settings import Table, read_table

BUNDLED = Path(__file__).parents[2] / "assignments"
SETTINGS = "assignment.toml"


@dataclass(frozen=True)
class Rubric:
    """One question's."""

    name: str
    title: str
    file: str  # the one in which the student writes it
    seconds: float
    lines: tuple[Line, ...]
    switched_off: tuple[str, ...] = ()  # lines that are judged, but neither shown nor marked


@dataclass(frozen=True)
class Written:
    """A bank problem that is answered in a text file. `problem` is a named or typed one."""

    name: str
    kind: str
    points: float
    problem: str | None
    seed: str | None
    difficulty: str | None
    where: str = ""  # the file and key that set it


@dataclass(frozen=True)
class Assignment:
    folder: Path
    name: str  # also the name of the kit's package
    title: str
    reference: str  # an importable package, or the name of a folder inside `folder`
    given_files: tuple[str, ...]
    allowed_imports: tuple[str, ...]
    line_names: frozenset[str]  # including those that no question uses
    rubrics: tuple[Rubric, ...]
    written: tuple[Written, ...] = ()
    own_kinds: tuple[Path, ...] = ()  # folders of bank kinds, for the written questions
    dropped_files: tuple[str, ...] = ()  # those in which the course sets no question

    @property
    def points(self) -> float:
        code = sum(line.points for rubric in self.rubrics for line in rubric.lines)
        return round(code + sum(question.points for question in self.written), 6)

    @cached_property
    def reference_folder(self) -> Path:
        return _reference_folder(self.folder, self.reference)

    @cached_property
    def student_files(self) -> dict[str, list[str]]:
        """Each file that a student edits, and the questions in it."""
        files: dict[str, list[str]] = {}
        for rubric in self.rubrics:
            files.setdefault(rubric.file, []).append(rubric.name)
        return files

    @property
    def package(self) -> str:
        """The name under which the folder is imported. It cannot clash with an installed one."""
        name = f"arad_{self.name}_{crc32(bytes(self.folder)):x}"
        if name not in sys.modules:
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(self.folder)]
            sys.modules[name] = importlib.util.module_from_spec(spec)
        return name

    def import_file(self, path: Path) -> ModuleType:
        parts = path.relative_to(self.folder).with_suffix("").parts
        return importlib.import_module(".".join([self.package, *parts]))

    def solution(self, rubric: Rubric) -> Any:
        """The reference's function or class for a question."""
        if self.reference_folder.is_relative_to(self.folder):
            module = self.import_file(self.reference_folder / rubric.file)
        else:
            module = importlib.import_module(f"{self.reference}.{Path(rubric.file).stem}")
        return getattr(module, rubric.name)

    def as_students_import(self, source: str) -> str:
        """`source`, importing the kit's package wherever it imported the reference."""
        pattern = rf"^(\s*from )(?:\.\.)?{re.escape(self.reference)}\b"
        return re.sub(pattern, rf"\g<1>{self.name}", source, flags=re.MULTILINE)


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{SETTINGS}"))


def find_assignment(name_or_folder: str) -> Assignment:
    """The assignment as the course sets it, or as it is written if there is no course."""
    from autograder.course.choices import as_the_course_sets

    course = find_course()
    assignment = read_assignment(_find_folder(name_or_folder, course))
    if not course:
        return assignment
    folders = assignment_folders(course)
    if (name := assignment.folder.name) != assignment.name and name in folders:
        raise UsageError(f"{assignment.folder / SETTINGS}: name must be its folder's, {name!r}.")
    return as_the_course_sets(assignment, course, [*dict.fromkeys([*folders, assignment.name])])


def assignment_folders(course: Course | None) -> dict[str, Path]:
    """The course's own assignments, and the bundled ones whose names they leave free."""
    homes = [BUNDLED, course.assignments] if course else [BUNDLED]
    return {p.parent.name: p.parent for home in homes for p in sorted(home.glob(f"*/{SETTINGS}"))}


def _find_folder(name_or_folder: str, course: Course | None) -> Path:
    """Names come first: in a student's kit, `search` is also a folder of theirs."""
    folders = assignment_folders(course)
    for name, folder in folders.items():
        if name.casefold() == name_or_folder.casefold():
            return folder
    folder = Path(name_or_folder).resolve()
    if not (folder / SETTINGS).is_file():
        raise UsageError(
            f"There is no assignment {name_or_folder!r}. Give one of {', '.join(folders)}, "
            f"or a folder that holds an {SETTINGS}."
        )
    if not course and (owner := course_around(folder)):
        raise UsageError(
            f"{name_or_folder} belongs to a course, whose secret and choices decide its marks. "
            f"Run this inside {owner.folder}, or begin with `arad --course {owner.folder}`."
        )
    return folder


def read_assignment(folder: Path) -> Assignment:
    top = read_table(folder / SETTINGS)
    top.allow(
        "format", "name", "title", "reference", "given", "imports", "lines", "questions", "written"
    )
    name = top.get("name", str, folder.name)
    if not can_name_a_package(name):
        raise top.error("name", f"must be usable as a Python package's name, and {name!r} is not")
    reference = top.get("reference", str, "solution")
    reference_folder = _reference_folder(folder, reference)
    homes = {
        defined: file.name
        for file in sorted(reference_folder.glob("*.py"))
        for defined in defined_names(file.read_text("utf-8-sig"))
    }
    lines, questions = top.table("lines"), top.table("questions")
    rubrics = tuple(_rubric(questions, key, lines, homes) for key in questions)
    if not rubrics:
        raise top.error("questions", "must hold at least one question")
    given = top.strings("given")
    for file in given:
        if not (reference_folder / file).is_file():
            raise top.error("given", f"names {file}, which is not in {reference_folder}")
        if any(rubric.file == file for rubric in rubrics):
            raise top.error("given", f"names {file}, which holds a solution")
    title = top.get("title", str, name)
    imports = top.strings("imports")
    entries = top.table("written")
    written = tuple(read_written(entries, key, list(questions)) for key in entries)
    kinds = (folder / "kinds",) if (folder / "kinds").is_dir() else ()
    return Assignment(
        folder, name, title, reference, given, imports, frozenset(lines), rubrics, written, kinds
    )


def can_name_a_package(name: str) -> bool:
    taken = {*sys.stdlib_module_names, *keyword.kwlist, "reference", "autograder", "pytest"}
    return name.isidentifier() and name not in taken


def read_written(written: Table, name: str, taken: Collection[str]) -> Written:
    if not name.isidentifier() or name in taken:
        raise written.error(name, "needs a one-word name that no other question has")
    question = written.table(name)
    question.allow("kind", "points", "problem", "seed", "difficulty")
    if not question.get("kind", str, ""):
        raise question.error("kind", "is needed: a name from `arad bank list`")
    seed, problem = question.values.get("seed"), question.get("problem", str, "")
    if os.path.isfile(beside := written.file.parent / problem):  # noqa: PTH113 - it may be too long
        problem = str(beside)
    return Written(
        name,
        question.get("kind", str, ""),
        question.amount("points", 1),
        problem or None,
        None if seed is None else str(seed),
        question.get("difficulty", str, "") or None,
        f"{written.file}: {written.prefix}{name}",
    )


def _reference_folder(folder: Path, reference: str) -> Path:
    if (folder / reference).is_dir():
        return folder / reference
    try:
        spec = importlib.util.find_spec(reference)
    except (ImportError, ValueError):
        spec = None
    if not spec or not spec.submodule_search_locations:
        raise UsageError(f"{folder / SETTINGS}: reference {reference!r} is no folder or package")
    return Path(spec.submodule_search_locations[0])


def _rubric(questions: Table, name: str, lines: Table, homes: dict[str, str]) -> Rubric:
    if name not in homes:
        raise questions.error(name, "is not a function or class of the reference")
    question = questions.table(name)
    question.allow("title", "seconds", "points")
    points = question.table("points")
    rubric_lines = tuple(_line(points, line, lines) for line in points)
    if not any(line.basic for line in rubric_lines):
        raise question.error("points", "needs a line that is marked `basic = true`")
    title, seconds = question.get("title", str, name), question.positive("seconds", 1)
    return Rubric(name, title, homes[name], seconds, rubric_lines)


def _line(points: Table, name: str, lines: Table) -> Line:
    if name not in set(lines):
        raise points.error(name, "is not one of the [lines]")
    line = lines.table(name)
    line.allow("text", "basic", "repeatable")
    basic, repeatable = line.get("basic", bool, False), line.get("repeatable", bool, False)
    return Line(name, line.get("text", str, name), points.amount(name, 0), basic, repeatable)
