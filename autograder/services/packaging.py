"""Arad itself, as files to carry to a machine that cannot install it by name."""

import importlib
import re
from collections.abc import Iterable
from importlib.metadata import requires
from pathlib import Path

from autograder.common.disk import files_in
from autograder.course.lookup import BUNDLED
from autograder.suite.imports import ARAD

_EXTRAS_FOR_WRITTEN_QUESTIONS = re.compile(r"""; extra == ['"](graphml|own-questions)['"]$""")


def arad_files(*, with_assignments: bool, also_required: Iterable[str] = ()) -> dict[str, bytes]:
    """Arad's packages, and a `requirements.txt` of what they need."""
    lines = (_EXTRAS_FOR_WRITTEN_QUESTIONS.sub("", line) for line in requires("arad") or [])
    needed = [line for line in lines if "extra ==" not in line]
    files = {"requirements.txt": "\n".join([*needed, *also_required, ""]).encode()}
    for package in ARAD:
        files |= package_files(package)
    if with_assignments:
        bundled = folder_files(BUNDLED, BUNDLED.name)
        files |= {path: content for path, content in bundled.items() if "/samples" not in path}
    return files


def package_files(name: str) -> dict[str, bytes]:
    return folder_files(Path(importlib.import_module(name).__path__[0]), name)


def folder_files(folder: Path, prefix: str) -> dict[str, bytes]:
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in files_in([folder])
    }


def fixed_file(name: str) -> bytes:
    """Return a bundled file's text with Unix line endings, even from a checkout on Windows."""
    return (Path(__file__).with_name("fixed") / name).read_text("utf-8").encode()
