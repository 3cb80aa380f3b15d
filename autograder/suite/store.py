"""The secret, and the cases that were drawn from it."""

import hashlib
import os
from pathlib import Path
from typing import Any

import platformdirs

from autograder.assignment.model import Assignment
from autograder.course.folder import find_course
from autograder.course.secret import private_draft, secret_in
from autograder.portable import plain

FORMAT = 1


def default_home() -> Path:
    """The course's folder. It outranks `ARAD_HOME`, so that all staff draw the same cases."""
    if course := find_course():
        return course.home()
    return Path(os.environ.get("ARAD_HOME") or platformdirs.user_data_dir("arad"))


class Store:
    """A private folder that holds `secret` and `cases/`."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.secret = secret_in(home)

    def seed(self, *purpose: str) -> str:
        """A seed that tells nothing of the secret or of any other seed."""
        return hashlib.sha256("\0".join([self.secret, *purpose]).encode()).hexdigest()

    def cases_file(self, assignment: Assignment) -> Path:
        return self.home / "cases" / f"{assignment.name}-{self.seed(edition(assignment))[:16]}.json"

    def read(self, path: Path) -> dict[str, Any]:
        """The stored questions, by name; none if the file is absent or damaged."""
        try:
            stored = plain.loads(path.read_text("utf-8"))
            questions: dict[str, Any] = stored["questions"] if stored["format"] == FORMAT else {}
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return {}
        return questions

    def write(self, path: Path, questions: dict[str, Any]) -> None:
        path.parent.mkdir(exist_ok=True)
        text = plain.dumps({"format": FORMAT, "questions": questions})
        private_draft(path.parent, text).replace(path)


def edition(assignment: Assignment) -> str:
    """A digest of the code that cases, keys and evidence come from. Points are no part of it."""
    folders = [
        assignment.folder / "public",
        assignment.folder / "hidden",
        assignment.reference_folder,
        Path(plain.__file__).parent,
    ]
    digest = hashlib.sha256()
    for path in (path for folder in folders for path in sorted(folder.rglob("*"))):
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith("."):
            digest.update(path.name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    for rubric in assignment.rubrics:
        lines = [(line.name, line.basic) for line in rubric.lines]
        digest.update(repr([rubric.name, *lines, *rubric.switched_off]).encode())
    return digest.hexdigest()
