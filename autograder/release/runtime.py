"""The kit's `_arad` folder: the grader's checks, copied, and the public questions, as data."""

import functools
import json
from collections.abc import Iterator
from pathlib import Path

from autograder import portable
from autograder.common.disk import files_in
from autograder.common.errors import UsageError
from autograder.course.assignment import PARENT, Assignment
from autograder.course.package import worker_sources
from autograder.suite.case_store import edition
from autograder.suite.imports import with_imports
from autograder.suite.locating import FaultFinder
from problem_bank import figures

from . import kit
from .kit.contents import FORMAT, LIBRARY, RUNTIME
from .kit.launcher import Launcher
from .questions import originals_name, question_text, students_suite

_COPIED = (portable, kit, figures)


def runtime_files(assignment: Assignment) -> dict[str, str]:
    """Return the text of the files under `_arad/`, by their paths in the kit."""
    files = {f"public/{name}": text for name, text in _public_files(assignment)}
    if parent := assignment.parent:
        files[f"{PARENT}/__init__.py"] = ""
        files |= {f"{PARENT}/public/{name}": text for name, text in _public_files(parent)}
    files["data/kit.json"] = _about(assignment)
    files |= _questions(assignment, edition(assignment))
    return {f"{RUNTIME}/{name}": text for name, text in files.items()} | _library()


def _library() -> dict[str, str]:
    """Unchanged copies of the packages that a kit runs on, and of the modules that they import."""
    files = with_imports(files_in(Path(package.__path__[0]) for package in _COPIED))
    root = Path(portable.__path__[0]).parents[1]
    return {
        f"{LIBRARY}/{Path(file).relative_to(root).as_posix()}": Path(file).read_text("utf-8")
        for file in files
    }


@functools.lru_cache(8)
def _questions(assignment: Assignment, _edition: str) -> dict[str, str]:
    suite = students_suite(assignment)
    finder = FaultFinder(suite, suite.given, Launcher(assignment.allowed_imports).run)
    return {
        f"data/questions/{question.name}.json": question_text(assignment, finder.measured(question))
        for question in suite.questions
    }


def _about(assignment: Assignment) -> str:
    about = {
        "format": FORMAT,
        "package": assignment.name,
        "title": assignment.title,
        "points": assignment.points,
        "questions": {rubric.name: rubric.file for rubric in assignment.rubrics},
        "locates": assignment.locate == "everywhere",
        "slip_percent": assignment.slip_percent,
        "imports": assignment.allowed_imports,
        "given": worker_sources(assignment),
        "originals": list(map(originals_name, assignment.lineage)),
    }
    return json.dumps(about, indent=1) + "\n"


def _public_files(assignment: Assignment) -> Iterator[tuple[str, str]]:
    folder = assignment.folder / "public"
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            try:
                yield name.as_posix(), path.read_text("utf-8-sig")
            except UnicodeDecodeError as error:
                raise UsageError(f"{path} is not UTF-8 text, so no kit can hold it.") from error
