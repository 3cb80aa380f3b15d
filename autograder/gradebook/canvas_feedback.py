"""The zip that Canvas's "Re-Upload Submissions" takes.

Canvas attaches each file in it to a comment, but only if it is named for a file that the student
handed in. It also gives the attachment that file's name. So feedback for `search.py` must be good
as a Python file, and feedback for `search.zip` must be a zip.
"""

import io
import json
import tarfile
import textwrap
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from autograder.common.disk import digest, drafting
from autograder.intake.archives import DAMAGE
from autograder.intake.kinds import FileKind, kind_of

from .pages.plain_text import page_text

_PAGE = "feedback.html"
_OPENING = "This is your feedback. Canvas gives it the name of a file that you handed in.\n\n"
_COMPRESSIONS = {
    ".gz": "gz",
    ".tgz": "gz",
    ".bz2": "bz2",
    ".tbz": "bz2",
    ".tbz2": "bz2",
    ".xz": "xz",
    ".txz": "xz",
}


def best_name(names: Iterable[str]) -> str | None:
    """Of a student's files in the download, choose the one whose type shows feedback best."""
    usable = [name for name in names if kind_of(name) in _FORMS]
    return min(usable, key=lambda name: (list(_FORMS).index(kind_of(name)), name), default=None)


def write_zip(path: Path, pages: Iterable[tuple[str, bytes]]) -> None:
    """Write each page under its name from `best_name`. An unchanged page is not converted again."""
    earlier = _earlier_files(path)
    with drafting(path) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, page in pages:
            info = zipfile.ZipInfo(name)
            info.comment = digest([name, page]).encode()
            content = earlier.get(info.comment) or _FORMS[kind_of(name)](page, name)
            archive.writestr(info, content)


def _earlier_files(path: Path) -> dict[bytes, bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            return {info.comment: archive.read(info) for info in archive.infolist()}
    except (OSError, *DAMAGE):
        return {}


def _as_zip(page: bytes, name: str) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_PAGE, page)
    return content.getvalue()


def _as_tar(page: bytes, name: str) -> bytes:
    content, info = io.BytesIO(), tarfile.TarInfo(_PAGE)
    info.size = len(page)
    mode = "w:" + _COMPRESSIONS.get(Path(name).suffix.lower(), "")
    with tarfile.open(fileobj=content, mode=mode) as archive:  # type: ignore[call-overload]
        archive.addfile(info, io.BytesIO(page))
    return content.getvalue()


def _as_text(page: bytes, name: str) -> bytes:
    return (_OPENING + page_text(page)).encode()


def _as_python(page: bytes, name: str) -> bytes:
    """Every line is a comment, so nothing that a student printed can run."""
    lines = (_OPENING + page_text(page)).splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


def _as_notebook(page: bytes, name: str) -> bytes:
    """The text is indented, so Markdown shows it just as it is."""
    source = _OPENING + textwrap.indent(page_text(page), "    ")
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    return json.dumps(
        {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    ).encode()


_FORMS: dict[FileKind, Callable[[bytes, str], bytes]] = {  # the best first
    FileKind.ZIP: _as_zip,
    FileKind.TAR: _as_tar,
    FileKind.SHEET: _as_text,
    FileKind.TEXT: _as_text,
    FileKind.PYTHON: _as_python,
    FileKind.NOTEBOOK: _as_notebook,
}
