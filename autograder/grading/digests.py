"""Digests of submissions and of tests. Equal digests mean that a stored result still holds."""

import hashlib
import inspect
import marshal
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import autograder
import problem_bank
from autograder.assignment.model import Assignment, Written
from autograder.assignment.package import given_sources, student_sources
from autograder.portable import plain
from autograder.portable.paper import Paper
from autograder.portable.storage import paper_data
from autograder.submissions.files import Files
from autograder.suite.load import Suite

from .dependencies import Dependencies
from .matching import Submission

# Stands, among the questions' names, for whatever is marked without running any code.
REST = ""

_ARAD = Path(autograder.__file__).parent
_ENGINE = ["portable", "sandbox", "notebooks", "grading/matching.py", "submissions/names.py"]


def digest(parts: Iterable[str | bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(b"%d:%b" % (len(data), data))
    return total.hexdigest()[:24]


def submission_digest(files: Files) -> str:
    return digest(part for path in sorted(files) for part in (str(path), files[path]))


def program_digest(submission: Submission) -> str:
    return digest([repr(submission)])


def kit_digest(assignment: Assignment) -> str:
    """All of an assignment that decides what program a student's files make."""
    files = assignment.student_files, student_sources(assignment), given_sources(assignment)
    return digest([repr(files)])


def version_digest() -> str:
    return digest(_contents(files_in([_ARAD])))


def suite_digests(suite: Suite) -> dict[str, str]:
    """For each question, all that decides which of its lines pass. Points are no part of it."""
    assignment = suite.assignment
    common = digest(_common(assignment))
    code = Dependencies(assignment)
    digests = {paper.name: digest([common, *_own(paper, code)]) for paper in suite.papers}
    if assignment.written:
        bank = [Path(problem_bank.__file__).parent, _ARAD / "written.py"]
        marking = digest(_contents(files_in([*bank, *assignment.own_kinds])))
        digests |= {each.name: digest([marking, *_problem(each)]) for each in assignment.written}
    worth = [(question.name, float(question.points)) for question in assignment.written]
    return digests | {REST: digest([repr(worth)])}


def problem_file(question: Written) -> Path | None:
    path = Path(question.problem or "")
    return path if path.is_absolute() and os.path.isfile(path) else None  # noqa: PTH113


def _problem(question: Written) -> Iterator[str | bytes]:
    yield repr((question.kind, question.seed, question.difficulty))
    file = problem_file(question)
    yield from _contents([file]) if file else [question.problem or ""]


def _common(assignment: Assignment) -> Iterator[str | bytes]:
    yield repr((sys.version_info[:2], assignment.name, assignment.allowed_imports))
    given = given_sources(assignment)
    # Which questions the package exports matters only to some programs, whose digests cover it.
    for file in assignment.student_files:
        exported = rf"^(from \.{re.escape(file[:-3])} import) .*"
        given["__init__.py"] = re.sub(exported, r"\1", given["__init__.py"], flags=re.MULTILINE)
    yield repr(given)
    yield from _contents(files_in(_ARAD / part for part in _ENGINE))
    own = files_in(assignment.folder / side for side in ("public", "hidden"))
    yield from _contents(f for f in own if f.suffix != ".py" or f.name.startswith("harness"))


def _own(paper: Paper, code: Dependencies) -> Iterator[str | bytes]:
    lines = [(line.name, line.basic, line.repeatable) for line in paper.lines]
    tests = [(test.name, test.line, test.groups, test.unless) for test in paper.tests]
    yield repr((paper.module, paper.harness, float(paper.seconds), lines, tests))
    yield repr(
        [rubric.switched_off for rubric in code.assignment.rubrics if rubric.name == paper.name]
    )
    yield _spelt_out(paper_data(paper))
    yield from code.of_tests({test.name.partition("[")[0] for test in paper.tests})
    drawn_by = getattr(inspect.getmodule(getattr(paper.draw, "func", paper.draw)), "__file__", "")
    if Path(drawn_by or "").is_relative_to(code.assignment.folder):
        yield from code.of_files([Path(drawn_by)])


def _spelt_out(data: object) -> str | bytes:
    """The same in every process: this version of marshal shares nothing, and sorts sets."""
    try:
        return marshal.dumps(data, 2)  # type: ignore[arg-type]
    except ValueError:  # a key holds an `Opaque`, which only the far slower way can write
        return plain.dumps(data)


def files_in(places: Iterable[Path]) -> Iterator[Path]:
    for place in places:
        for path in [place, *sorted(place.rglob("*"))]:
            litter = path.name.startswith(".") or path.parent.name == "__pycache__"
            if path.is_file() and not litter:
                yield path


def _contents(files: Iterable[Path]) -> Iterator[bytes]:
    return (file.read_bytes().replace(b"\r\n", b"\n") for file in files)
