"""Writes a student's kit."""

from collections.abc import Mapping
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.course.assignment import Assignment
from autograder.course.package import given_sources, student_sources

from .audit import require_nothing_private
from .fixed_files import fixed_file
from .handout import handout
from .handout_page import handout_files
from .images import handout_images
from .imports import require_imports_resolve
from .runtime import runtime_files

KitFiles = dict[str, str | bytes]  # by path: each file's text, or an image's bytes

FIXED = {
    "conftest.py": "conftest.py.txt",
    "test_questions.py": "test_questions.py.txt",
    "pytest.ini": "pytest.ini",
    ".gitignore": "gitignore",
    ".github/workflows/public-tests.yml": "github.yml",
    ".gitlab-ci.yml": "gitlab.yml",
    "_arad/__init__.py": "runtime.py.txt",
    "_arad/kit/ci.py": "ci.py.txt",
    "_arad/classroom50/autograder.py": "classroom50.py.txt",
}


def kit_files(
    assignment: Assignment, *, solved: bool = False, also_audit: dict[str, str] | None = None
) -> KitFiles:
    """Return every file in the kit, by path. Refuse a kit that would leak."""
    files = _in_package(assignment, given_sources(assignment) | student_sources(assignment))
    files |= {path: fixed_file(name) for path, name in FIXED.items()}
    files |= {"README.md": handout(assignment)} | runtime_files(assignment)
    files["requirements.txt"] = "\n".join(["pytest>=7", *assignment.allowed_imports, ""])
    if any((each.folder / "public/watch.py").exists() for each in assignment.lineage):
        files["watch.py"] = fixed_file("watch.py.txt")
    if assignment.written:
        from .written import written_files  # the bank is slow to import

        files |= written_files(assignment)
    require_imports_resolve(assignment, files)
    require_nothing_private(assignment, files | (also_audit or {}))
    if solved:
        files |= _in_package(assignment, student_sources(assignment, solved=True))
        files |= solved_sheet(assignment)
    files |= handout_files(assignment, files["README.md"])  # they hold the text that was audited
    return {**files, **handout_images(assignment, files["README.md"], files)}


def solved_sheet(assignment: Assignment) -> dict[str, str]:
    """Return the answer sheet with the keys filled in, if there are written questions."""
    if not assignment.written:
        return {}
    from .written import filled_sheet  # the bank is slow to import

    return filled_sheet(assignment)


def _in_package(assignment: Assignment, sources: dict[str, str]) -> dict[str, str]:
    return {f"{assignment.name}/{name}": text for name, text in sources.items()}


def write_kit(files: Mapping[str, str | bytes], out: Path) -> None:
    """Refuses to replace a file that differs, which may be someone's work."""
    contents = {
        out / name: content.encode() if isinstance(content, str) else content
        for name, content in files.items()
    }
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content:
            raise UsageError(f"{path} exists and differs. Remove it or choose another --out.")
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
