"""An assignment, its questions and their rubrics."""

import importlib
import importlib.util
import sys
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, Literal
from zlib import crc32

from autograder.common.errors import UsageError
from autograder.portable.question import RubricLine

SETTINGS = "assignment.toml"
BUNDLED = Path(__file__).parents[2] / "assignments"
PARENT = "parent"  # the name under which an extension imports the assignment that it extends

Locating = Literal["everywhere", "grading", "nowhere"]  # where faulty lines are looked for


@dataclass(frozen=True)
class Rubric:
    """A rubric lists the lines of one question and their points."""

    name: str
    title: str
    file: str  # where the student writes the answer
    seconds: float
    lines: tuple[RubricLine, ...]
    switched_off: tuple[str, ...] = ()  # lines that are judged, but neither shown nor marked
    forbidden: tuple[str, ...] = ()  # names that an answer may not use

    @property
    def points(self) -> float:
        return round(sum(line.points for line in self.lines), 6)


@dataclass(frozen=True)
class Written:
    """A question that is answered in a text file.

    `problem` is a named or typed problem or, for an instructor's own question, its stored form.
    """

    name: str
    kind: str
    points: float
    problem: str | None
    seed: str | None
    difficulty: str | None
    where: str = ""  # the file and key that set it
    versions: int = 1  # how many different problems are dealt among the students
    version: int = 0  # which of them this stands for, once the problems are drawn
    released: Path | None = None  # the folder of released problems, where it is not the course's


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
    slip_percent: float = 60  # of a question, for an answer that one small edit puts right
    locate: Locating = "everywhere"
    dropped_files: tuple[str, ...] = ()  # files in which the course sets no question
    parent: "Assignment | None" = None  # what this extends, with only the inherited questions

    @property
    def lineage(self) -> tuple["Assignment", ...]:
        """Return the assignments whose files make up this one: its parent, and then itself."""
        return (self.parent, self) if self.parent else (self,)

    def inherited(self, question: str) -> Rubric | None:
        """Return the parent's rubric for a question, if the question comes from the parent."""
        rubrics = self.parent.rubrics if self.parent else ()
        return next((rubric for rubric in rubrics if rubric.name == question), None)

    def home_of(self, file: str) -> "Assignment":
        """Return the assignment whose reference has this file: this one, or its parent."""
        return self.parent if self.parent and not (self.reference_folder / file).is_file() else self

    @property
    def suite_folders(self) -> list[Path]:
        return [each.folder / side for side in ("public", "hidden") for each in self.lineage]

    @property
    def questions(self) -> tuple[Rubric | Written, ...]:
        return *self.rubrics, *self.written

    @property
    def points(self) -> float:
        return round(sum(each.points for each in self.questions), 6)

    @cached_property
    def reference_folder(self) -> Path:
        if self.parent:  # an extension that adds no question has no such folder
            return self.folder / self.reference
        return find_reference(self.folder, self.reference)

    @cached_property
    def student_files(self) -> dict[str, list[str]]:
        """Return each file that a student edits, and the questions in it."""
        files: dict[str, list[str]] = {}
        for rubric in self.rubrics:
            files.setdefault(rubric.file, []).append(rubric.name)
        return files

    @property
    def package(self) -> str:
        """Return the name under which the folder is imported. No installed package has it."""
        name = f"arad_{self.name}_{crc32(bytes(self.folder)):x}"
        _make_importable(name, self.folder)
        if self.parent:
            _make_importable(f"{name}.{PARENT}", self.parent.folder)
        return name

    def import_file(self, path: Path) -> ModuleType:
        if self.parent and path.is_relative_to(self.parent.folder):
            path = self.folder / PARENT / path.relative_to(self.parent.folder)
        parts = path.relative_to(self.folder).with_suffix("").parts
        return importlib.import_module(".".join([self.package, *parts]))

    def solution(self, rubric: Rubric) -> Any:
        """Return the reference's function or class for a question."""
        home = self.home_of(rubric.file)
        if home.reference_folder.is_relative_to(home.folder):
            module = self.import_file(home.reference_folder / rubric.file)
        else:
            module = importlib.import_module(f"{home.reference}.{Path(rubric.file).stem}")
        return getattr(module, rubric.name)


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob(f"*/{SETTINGS}"))


def _make_importable(name: str, folder: Path) -> None:
    if name not in sys.modules:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[name] = importlib.util.module_from_spec(spec)


def find_reference(folder: Path, reference: str) -> Path:
    if (folder / reference).is_dir():
        return folder / reference
    try:
        spec = importlib.util.find_spec(reference)
    except (ImportError, ValueError):
        spec = None
    if not spec or not spec.submodule_search_locations:
        raise UsageError(f"{folder / SETTINGS}: reference {reference!r} names no folder or package")
    return Path(spec.submodule_search_locations[0])
