"""The secret, and the cases that were drawn from it."""

import hashlib
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.common.disk import digest, drafting, files_in
from autograder.course.assignment import Assignment, Written
from autograder.course.folder import find_course, own_home
from autograder.course.secret import CASES, secret_in
from autograder.portable import plain

from .imports import code_digest

RELEASED = "released"


def default_home() -> Path:
    """Return the course's folder, or else `ARAD_HOME`, so that all staff get the same cases."""
    course = find_course()
    return course.home() if course else own_home()


def released_folder(question: Written) -> Path:
    """Return the folder that keeps the problems that released kits have had for this question.

    The settings name it, so a sheet cannot ask for last term's problem.
    """
    source = question.problem and Path(question.problem).name  # the same on every machine
    settings = question.name, question.kind, question.seed, question.difficulty, source
    version = [str(question.version)] if question.version else []
    return (question.released or default_home() / RELEASED) / digest([repr(settings), *version])


def released_files(question: Written) -> Iterator[Path]:
    versions = (replace(question, version=version) for version in range(question.versions))
    return files_in(map(released_folder, versions))


class CaseStore:
    """A private folder that holds `secret` and `cases/`."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.secret = secret_in(home)

    def seed(self, *purpose: str) -> str:
        """Return a seed that reveals nothing about the secret or about any other seed."""
        return hashlib.sha256("\0".join([self.secret, *purpose]).encode()).hexdigest()

    def cases_file(self, assignment: Assignment) -> Path:
        return self.home / CASES / f"{assignment.name}-{self.seed(edition(assignment))[:16]}.json"

    @staticmethod
    def read(path: Path) -> dict[str, Any]:
        """Return the stored questions by name, or none if the file is absent or damaged."""
        if body := intact_body(path):
            questions: dict[str, Any] = plain.loads(body.decode())
            return questions
        if path.exists():
            print(f"{path} is damaged, so it is made again.", file=sys.stderr)
        return {}

    @staticmethod
    def write(path: Path, questions: dict[str, Any]) -> None:
        with drafting(path, private=True) as draft:
            draft.write_bytes(_with_checksum(path, plain.dumps(questions).encode()))


def intact_body(path: Path) -> bytes | None:
    """Return the body of a file of cases, if the file is unchanged since it was written."""
    content = path.read_bytes() if path.exists() else b""
    body = content.partition(b'"questions":')[2][:-1]
    return body if content == _with_checksum(path, body) else None


def _with_checksum(path: Path, body: bytes) -> bytes:
    return b'{"checksum":"%b","questions":%b}' % (digest([path.name, body]).encode(), body)


def suite_files(assignment: Assignment) -> list[Path]:
    """Return the tests, the strategies and the data beside them."""
    return list(files_in(assignment.suite_folders))


def edition(assignment: Assignment) -> str:
    """Return a digest of the code that makes the cases, keys and evidence. Points do not count."""
    references = [each.reference_folder for each in assignment.lineage]
    code = files_in([*references, Path(__file__).parent])
    rubrics = [
        (rubric.name, [(line.name, line.basic) for line in rubric.lines], rubric.switched_off)
        for rubric in assignment.rubrics
    ]
    inherited = [rubric.name for rubric in assignment.rubrics if assignment.inherited(rubric.name)]
    return digest([code_digest([*suite_files(assignment), *code]), repr((rubrics, inherited))])
