"""The files to grade in a submission, which may be a folder, a zip or one file."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from autograder.portable.helpers import ENVIRONMENT_FOLDERS, is_litter

from .archives import DAMAGE, Zipped, escapes, members

MB = 2**20
MAX_FILE_BYTES = 1 * MB
MAX_TOTAL_BYTES = 20 * MB
MAX_NOTEBOOK_BYTES = 50 * MB  # all of them together; their outputs can be huge
MAX_ZIP_BYTES = 200 * MB  # all of them together
MAX_ZIP_DEPTH = 3
MAX_ENTRIES = 50_000

_WANTED = re.compile(r"(\.py|\.ipynb|\.zip|(^|/)answers[^/]*\.txt)\Z", re.IGNORECASE)
_OTHER_ARCHIVE = re.compile(r"\.(rar|7z|tar|tgz|gz|bz2|xz)\Z", re.IGNORECASE)


Files = dict[PurePosixPath, str]  # their text, by their paths within the submission


class Refused(Exception):
    """The submission cannot be read. The message says why."""


class Part(NamedTuple):
    """A file or folder, and its name within a submission: "" for the submission's own folder."""

    name: str
    source: Path | Zipped


def in_litter(path: str) -> bool:
    return any(map(is_litter, path.split("/")))


def is_wanted(path: str) -> bool:
    return bool(_WANTED.search(path)) and not in_litter(path)


def read_files(path: Path) -> Files:
    """The text of each `*.py`, `*.ipynb` and `answers*.txt`."""
    return read_parts([Part("" if path.is_dir() else path.name, path.resolve())])


def read_parts(parts: Sequence[Part]) -> Files:
    reader = _Reader()
    reader.read(walk(parts, _fail), "", 0)
    if reader.unopened and not reader.files:
        raise Refused(f"{reader.unopened} cannot be opened. Hand in a zip instead.")
    return reader.files


def _fail(error: OSError) -> None:
    raise error  # a folder that cannot be listed is not an empty one


def walk(
    parts: Iterable[Part], on_error: Callable[[OSError], None] | None = None
) -> Iterator[Part]:
    """`parts`, with each folder on disk replaced by its files and links."""
    for part in parts:
        top = part.source
        if not isinstance(top, Path) or top.is_symlink() or not top.is_dir():
            yield part
            continue
        for folder, subfolders, names in os.walk(top, onerror=on_error):
            if "pyvenv.cfg" in names:
                subfolders[:] = [name for name in subfolders if name not in ENVIRONMENT_FOLDERS]
            subfolders[:] = sorted(name for name in subfolders if not is_litter(name))
            links = [name for name in subfolders if Path(folder, name).is_symlink()]
            for file in (Path(folder, name) for name in sorted(names + links)):
                name = PurePosixPath(part.name, file.relative_to(top).as_posix())
                yield Part(unicodedata.normalize("NFC", str(name)), file)


class _Reader:
    """Holds one submission to the limits, however its zips are nested."""

    def __init__(self) -> None:
        self.files: Files = {}
        self.unopened = ""
        self.entries = 0  # not counting a zip that is the whole submission
        self.room = {"text": MAX_TOTAL_BYTES, "notebook": MAX_NOTEBOOK_BYTES, "zip": MAX_ZIP_BYTES}

    def read(self, parts: Iterable[Part], folder: str, depth: int) -> None:
        listed = self._listed(parts)
        environments = _environments(listed)
        for name, source in listed:
            if in_litter(name) or f"{name}/".startswith(environments):
                continue
            path = folder + name
            if source.is_symlink():
                # It could point at the reference, or at another student's work.
                raise Refused(f"{path or 'The submission'} is a link.")
            if _OTHER_ARCHIVE.search(name):
                self.unopened = path
            if not is_wanted(name) or (isinstance(source, Path) and not source.is_file()):
                continue
            try:
                if name.lower().endswith(".zip"):
                    within = folder if len(listed) == 1 else f"{path}/"
                    self._unzip(Part(path, source), within, depth + 1)
                else:
                    self._keep(PurePosixPath(path), source)
            except DAMAGE as error:
                raise Refused(f"{path} cannot be unzipped: {error}.") from error

    def _listed(self, parts: Iterable[Part]) -> list[Part]:
        listed = []
        for part in parts:
            if escapes(part.name):
                raise Refused(f"{part.name} points outside the archive.")
            listed.append(part)
            self._check_count(self.entries + len(listed))
        self.entries += len(listed) if self.entries or len(listed) > 1 else 0
        return listed

    def _check_count(self, entries: int) -> None:
        if entries > MAX_ENTRIES:
            raise Refused(f"It holds more than {MAX_ENTRIES:,} files.")

    def _unzip(self, archive: Part, folder: str, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise Refused(f"Its zips are nested more than {MAX_ZIP_DEPTH} deep.")
        with tempfile.SpooledTemporaryFile(8 * MB) as copy, archive.source.open("rb") as opened:
            indexed = 0
            while chunk := opened.read(MB):
                self._spend("zip", len(chunk), f"Its zips pass {MAX_ZIP_BYTES // MB} MB in all.")
                indexed += chunk.count(b"PK\1\2")  # counted here, before the index is in memory
                self._check_count(indexed)
                copy.write(chunk)
            self.read((Part(*member) for member in members(copy)), folder, depth)

    def _keep(self, path: PurePosixPath, source: Path | Zipped) -> None:
        notebook = path.suffix.lower() == ".ipynb"
        with source.open("rb") as opened:
            content = opened.read((self.room["notebook"] if notebook else MAX_FILE_BYTES) + 1)
        if notebook:
            limit = f"Its notebooks pass {MAX_NOTEBOOK_BYTES // MB} MB. Clear their outputs."
            self._spend("notebook", len(content), limit)
        elif len(content) > MAX_FILE_BYTES:
            raise Refused(f"{path} is larger than {MAX_FILE_BYTES // MB} MB.")
        else:
            limit = f"Its Python and answer files pass {MAX_TOTAL_BYTES // MB} MB in all."
            self._spend("text", len(content), limit)
        text = _decoded(content)
        if self.files.setdefault(path, text) != text:
            raise Refused(f"It holds two different files named {path}.")

    def _spend(self, kind: str, size: int, refusal: str) -> None:
        self.room[kind] -= size
        if self.room[kind] < 0:
            raise Refused(refusal)


def _environments(parts: Iterable[Part]) -> tuple[str, ...]:
    """The folders that belong to virtual environments: the first few, to keep the search quick."""
    markers = [name for name, _ in parts if name.rpartition("/")[2] == "pyvenv.cfg"]
    homes = [name.removesuffix("pyvenv.cfg") for name in markers[:10]]
    return tuple(f"{home}{inner}/" for home in homes for inner in ENVIRONMENT_FOLDERS)


def _decoded(content: bytes) -> str:
    """Notepad and PowerShell also save as UTF-16, or in a code page."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
