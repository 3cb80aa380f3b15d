"""Finds an assignment among the bundled ones and the course's own."""

from pathlib import Path

from autograder.common.errors import UsageError

from .assignment import BUNDLED, SETTINGS, Assignment, bundled_names
from .assignment_file import read_assignment
from .choices import as_the_course_sets
from .folder import Course, course_around, find_course

__all__ = ["BUNDLED", "assignment_folders", "bundled_names", "find_assignment"]


def find_assignment(name_or_folder: str) -> Assignment:
    """Return the assignment as the course sets it, or as it is written if there is no course."""
    course = find_course()
    assignment = read_assignment(_find_folder(name_or_folder, course))
    if not course:
        return assignment
    folders = assignment_folders(course)
    if (name := assignment.folder.name) != assignment.name and name in folders:
        raise UsageError(f"{assignment.folder / SETTINGS}: name must be its folder's, {name!r}.")
    return as_the_course_sets(assignment, course, [*dict.fromkeys([*folders, assignment.name])])


def assignment_folders(course: Course | None) -> dict[str, Path]:
    """Return the course's own assignments, and the bundled ones whose names they leave free."""
    homes = [BUNDLED, course.assignments] if course else [BUNDLED]
    return {p.parent.name: p.parent for home in homes for p in sorted(home.glob(f"*/{SETTINGS}"))}


def _find_folder(name_or_folder: str, course: Course | None) -> Path:
    """Find an assignment by name before trying a path, since a kit also has a folder `search`."""
    folders = assignment_folders(course)
    for name, folder in folders.items():
        if name.casefold() == name_or_folder.casefold():
            return folder
    folder = Path(name_or_folder).resolve()
    if not (folder / SETTINGS).is_file():
        raise UsageError(
            f"There is no assignment {name_or_folder!r}. Give one of {', '.join(folders)}, "
            f"or a folder that holds an {SETTINGS}."
        )
    if not course and (owner := course_around(folder)):
        raise UsageError(
            f"{name_or_folder} belongs to a course, whose secret and choices decide its marks. "
            f"Run this inside {owner.folder}, or begin with `arad --course {owner.folder}`."
        )
    return folder
