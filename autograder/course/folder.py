"""Finds the course that a command is run for."""

import os
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import UsageError

SETTINGS = "course.toml"
VARIABLE = "ARAD_COURSE"


@dataclass(frozen=True)
class Course:
    folder: Path

    @property
    def settings(self) -> Path:
        return self.folder / SETTINGS

    @property
    def assignments(self) -> Path:
        return self.folder / "assignments"

    @property
    def kinds(self) -> Path:
        return self.folder / "kinds"

    @property
    def secret(self) -> Path:
        return self.folder / "secret"

    def home(self) -> Path:
        """Where the secret is. A lost one is never replaced unasked: marks would differ."""
        if not self.secret.is_file():
            raise UsageError(
                f"{self.secret} is missing. Copy it from a colleague, so that your marks agree. "
                f"If the course has never had one, run `arad init` in {self.folder}."
            )
        return self.folder


def find_course() -> Course | None:
    """The course that `ARAD_COURSE` names, or else the one that holds the current folder."""
    if not (named := os.environ.get(VARIABLE)):
        return course_around(Path.cwd())
    course = Course(Path(named).expanduser().resolve())
    if not course.settings.is_file():
        raise UsageError(f"{named} (from --course or {VARIABLE}) holds no {SETTINGS}.")
    return course


def course_around(path: Path) -> Course | None:
    """The outermost, so that a submission saved within a course cannot stand in for it."""
    path = path.resolve()
    courses = (Course(folder) for folder in reversed([path, *path.parents]))
    return next((course for course in courses if course.settings.is_file()), None)


def course_kinds() -> list[Path]:
    """The folder of the course's own bank kinds, if there is one."""
    course = find_course()
    return [course.kinds] if course and course.kinds.is_dir() else []


def refuse_course_within(submission: Path) -> None:
    """A course's code runs unconfined, so it must never be something that a student handed in."""
    course = find_course()
    if course and course.folder.is_relative_to(submission.resolve()):
        raise UsageError(
            f"{course.settings} is part of what is to be graded, so it is not trusted. "
            "Run this from your course's folder, and give the submission's path."
        )
