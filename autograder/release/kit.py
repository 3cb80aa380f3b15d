"""Writes a student's kit."""

from pathlib import Path

from autograder.errors import UsageError
from autograder.suite.assignment import Assignment

from .handout import handout
from .package import given_sources, student_sources


def kit_files(assignment: Assignment, *, solved: bool = False) -> dict[str, str]:
    """The text of every file in the kit, by its path there."""
    package = given_sources(assignment) | student_sources(assignment, solved=solved)
    files = {f"{assignment.name}/{name}": text for name, text in package.items()}
    return files | {"README.md": handout(assignment)}


def write_kit(files: dict[str, str], out: Path) -> None:
    """Refuses to replace a file that differs, which may be someone's work."""
    contents = {out / name: text.encode() for name, text in files.items()}
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise UsageError(f"{path} exists and differs. Remove it or choose another --out.")
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
