"""The kit's `_arad` folder: the grader's checks, copied, and the public questions, as data."""

import functools
import json
import re
from collections.abc import Iterator
from pathlib import Path

from autograder import portable
from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from autograder.course.package import worker_sources
from autograder.suite.case_store import edition
from problem_bank import figures

from . import kit
from .kit.contents import FORMAT, ORIGINALS, RUNTIME
from .questions import question_text, students_suite

COPIED = {"portable": portable, "kit": kit, "figures": figures}

_OUR_IMPORT = re.compile(r"^(\s*(?:from|import) )(?:autograder|problem_bank)\b", re.MULTILINE)


def runtime_files(assignment: Assignment) -> dict[str, str]:
    """The text of every file under `_arad/`, by its path in the kit."""
    files = {
        "__init__.py": '"""The public tests, and what runs them. Grading has its own copy."""\n'
    }
    for name, package in COPIED.items():
        for path in sorted(Path(package.__path__[0]).glob("*.py")):
            files[f"{name}/{path.name}"] = path.read_text("utf-8")
    for name, text in _public_files(assignment):
        files[f"public/{name}"] = _for_the_judge(assignment, text) if name[-3:] == ".py" else text
    files["data/kit.json"] = _about(assignment)
    files |= _questions(assignment, edition(assignment))
    return {f"{RUNTIME}/{name}": text for name, text in files.items()}


@functools.lru_cache(8)
def _questions(assignment: Assignment, _edition: str) -> dict[str, str]:
    return {
        f"data/questions/{question.name}.json": question_text(assignment, question)
        for question in students_suite(assignment).questions
    }


def _about(assignment: Assignment) -> str:
    given = {path: _importing_the_copies(text) for path, text in worker_sources(assignment).items()}
    about = {
        "format": FORMAT,
        "package": assignment.name,
        "title": assignment.title,
        "points": assignment.points,
        "questions": {rubric.name: rubric.file for rubric in assignment.rubrics},
        "imports": assignment.allowed_imports,
        "given": given,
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


def _importing_the_copies(source: str) -> str:
    return _OUR_IMPORT.sub(rf"\g<1>{RUNTIME}", source)


def _for_the_judge(assignment: Assignment, source: str) -> str:
    """The judge must not import the student's package, whose loading may fail or never end."""
    pattern = rf"^(\s*from ){assignment.name}\b"
    source = _importing_the_copies(assignment.as_students_import(source))
    return re.sub(pattern, rf"\g<1>{ORIGINALS}", source, flags=re.MULTILINE)
