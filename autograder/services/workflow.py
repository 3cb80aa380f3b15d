"""The workflow that grades students' repositories from the course's private one."""

import shutil
from pathlib import Path

from autograder.common.errors import UsageError
from autograder.course.folder import SETTINGS

from .packaging import arad_files, fixed_file

LISTS = "repositories"
LAUNCHER = b'''\
"""The `arad` command, for the course that holds this copy."""

import os
from pathlib import Path

from autograder.cli import app

os.environ.setdefault("ARAD_COURSE", str(Path(__file__).resolve().parents[2]))
app(prog_name="arad")
'''


def write_workflow(course: Path) -> Path:
    """Write the workflow if it is absent, and renew the copy of Arad that it runs."""
    if not (course / SETTINGS).is_file():
        raise UsageError("Run this in your course's private folder. `arad init` makes one.")
    copy = course / ".github" / "arad"
    if (copy / "arad.py").exists():
        shutil.rmtree(copy)
    for name, content in ({"arad.py": LAUNCHER} | arad_files(with_assignments=True)).items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(content)
    (course / LISTS).mkdir(exist_ok=True)
    path = course / ".github" / "workflows" / "grade.yml"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(fixed_file("grade.yml"))
    return path
