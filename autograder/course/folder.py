"""Finds the course that a command is run for. Its code runs unconfined, so it must be trusted."""

import os
from dataclasses import dataclass
from pathlib import Path

from autograder.common.disk import digest, write_whole
from autograder.common.errors import UsageError

from .secret import SECRET, refuse_lost_secret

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
        return self.folder / SECRET

    def home(self) -> Path:
        """Return the secret's folder.

        A lost secret is an error, because a new one changes marks.
        """
        refuse_lost_secret(self.folder)
        if not self.secret.is_file():
            raise UsageError(
                f"{self.secret} is missing. Copy it from a colleague, so that your marks agree. "
                f"If the course has never had one, run `arad init` in {self.folder}."
            )
        return self.folder

    def is_trusted(self) -> bool:
        return self._trust_record().is_file()

    def trust(self) -> None:
        own_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(self._trust_record(), bytes(self.folder) + b"\n")

    def _trust_record(self) -> Path:
        """Return the file that records trust.

        It is outside the course, so no student can supply it.
        """
        return own_home() / "trusted" / digest([bytes(self.folder)])


def own_home() -> Path:
    """Return the folder for what Arad stores for this user, apart from any course."""
    import platformdirs

    return Path(os.environ.get("ARAD_HOME") or platformdirs.user_data_dir("arad"))


def find_course() -> Course | None:
    """Return the course that `ARAD_COURSE` names, or else a trusted one around this folder."""
    if not (named := os.environ.get(VARIABLE)):
        course = course_around(Path.cwd())
        if course and not course.is_trusted():
            raise UsageError(
                f"{course.folder} holds a {SETTINGS}, but is not trusted yet, and a course's code "
                "runs outside the sandbox. If it is your own course, run `arad init` in that "
                "folder, once. If a student handed it in, run this command from another folder."
            )
        return course
    course = Course(Path(named).expanduser().resolve())
    if not course.settings.is_file():
        raise UsageError(f"{named} (from --course or {VARIABLE}) holds no {SETTINGS}.")
    return course


def course_around(path: Path) -> Course | None:
    """Find the course that holds `path`: the outermost, as an inner one may be a submission.

    A trusted course comes before any other.
    """
    path = path.resolve()
    folders = reversed([path, *path.parents])
    courses = [course for course in map(Course, folders) if course.settings.is_file()]
    return min(courses, key=lambda course: not course.is_trusted(), default=None)


def course_kinds() -> list[Path]:
    """Return the folder of the course's own bank kinds, if there is one."""
    course = find_course()
    return [course.kinds] if course and course.kinds.is_dir() else []


def refuse_course_within(submission: Path) -> None:
    """Refuse a course that lies within a submission, because a course's code runs unconfined."""
    course = find_course()
    if course and course.folder.is_relative_to(submission.resolve()):
        raise UsageError(
            f"{course.settings} is part of what is to be graded, so it is not trusted. "
            "Run this from your course's folder, and give the submission's path."
        )
