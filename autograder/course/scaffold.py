"""Starts a course, an assignment or a bank kind. Nothing that exists is ever replaced."""

import re
from importlib.util import find_spec
from pathlib import Path
from string import Template

from autograder.common.errors import UsageError

from .assignment_file import can_name_a_package
from .folder import Course, course_around
from .lookup import bundled_names
from .secret import make_first_secret

TEMPLATES = Path(__file__).with_name("templates")
LONGEST_NAME = 60


def start_course(folder: Path) -> list[Path]:
    """Trust the course, make any files that it lacks, and return their paths."""
    course = Course(folder.resolve())
    if (outer := course_around(folder)) and outer != course:
        raise UsageError(f"{folder} is within the course {outer.folder}. Choose another place.")
    if course.folder == Path.home().resolve() or course.folder in Path.home().resolve().parents:
        raise UsageError("A course needs a folder of its own. Try `arad init my-course`.")
    course.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    made = []
    if not course.settings.exists():
        course.folder.chmod(0o700)
        made += _fill("course", course.folder)
    course.trust()
    if make_first_secret(course.folder):
        made.append(course.secret)
    return made


def start_assignment(name: str, course: Course | None, parent: str | None = None) -> list[Path]:
    if parent is not None and (parent := parent.lower()) not in bundled_names():
        raise UsageError(f"--extends takes a bundled assignment: {', '.join(bundled_names())}.")
    if not (can_name_a_package(name) and name.isascii()) or len(name) > LONGEST_NAME:
        raise UsageError(
            f"Students will import {name!r}, so it must be a short Python name that the standard "
            "library does not use, such as `week_3`."
        )
    if name.lower() in bundled_names():
        raise UsageError(
            f"{name} is a bundled assignment. Adapt it in course.toml, or rename yours."
        )
    if (installed := find_spec(name)) and installed.origin:
        raise UsageError(f"{name} is also an installed package. Choose another name.")
    folder = course.assignments / name if course else Path(name).resolve()
    _require_free(folder)
    template = "extension" if parent else "assignment"
    return _fill(template, folder, name=name, title=_title(name), parent=parent or "")


def start_kind(name: str, course: Course | None) -> list[Path]:
    from problem_bank.registry import Bank

    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > LONGEST_NAME:
        raise UsageError(f"Name a kind in lower case with hyphens, like `tree-size`, not {name!r}.")
    if name in Bank().names():
        raise UsageError(f"The bank already has a kind named {name}. Choose another name.")
    path = (course.kinds if course else Path.cwd()) / f"{name.replace('-', '_')}.py"
    _require_free(path)
    class_name = name.title().replace("-", "") + "Kind"
    _write(TEMPLATES / "kind.py.txt", path, name=name, title=_title(name), class_name=class_name)
    return [path]


def _require_free(path: Path) -> None:
    if any(other.name.casefold() == path.name.casefold() for other in path.parent.glob("*")):
        raise UsageError(f"{path} already exists. Choose another name.")


def _title(name: str) -> str:
    return re.sub("[-_]", " ", name).capitalize()


def _fill(template: str, folder: Path, **words: str) -> list[Path]:
    made = []
    for source in sorted((TEMPLATES / template).rglob("*.txt")):
        path = folder / source.relative_to(TEMPLATES / template).with_suffix("")
        if not path.exists():
            _write(source, path, **words)
            made.append(path)
    return made


def _write(template: Path, path: Path, **words: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(Template(template.read_text("utf-8")).substitute(words), "utf-8")
