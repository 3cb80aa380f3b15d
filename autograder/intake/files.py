"""The files to grade in a submission, which may be a folder, an archive or one file."""

import contextlib
import io
import os
import re
import tempfile
import tokenize
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from autograder.portable.helpers import ENVIRONMENT_FOLDERS, is_litter
from autograder.portable.results import Doubt
from problem_bank.decoding import decode

from .archives import DAMAGE, Zipped, escapes, members
from .kinds import FileKind, kind_of
from .tars import TAR_DAMAGE, Tarred, decompressed, tar_members

MB = 2**20
MAX_FILE_BYTES = 1 * MB
MAX_TOTAL_BYTES = 20 * MB
MAX_NOTEBOOK_BYTES = 50 * MB  # all of them together; their outputs can be huge
MAX_ZIP_BYTES = 200 * MB  # all archives together
MAX_OTHER_TEXT_BYTES = 5 * MB  # past this, notes and logs are listed as unread
MAX_ZIP_DEPTH = 3
MAX_ENTRIES = 50_000

_WANTED = {FileKind.PYTHON, FileKind.NOTEBOOK, FileKind.SHEET, FileKind.ZIP, FileKind.TAR}
# How a word processor's file, a PDF, a web page or a notebook starts, whatever it is called.
_NOT_PLAIN_TEXT = re.compile(
    rb"""\{\\rtf | PK\x03\x04 | %PDF | \xd0\xcf\x11\xe0 | \s*(?i:<!doctype|<html)
       | \s*\{\s*"(?:cells|nbformat|metadata)" """,
    re.VERBOSE,
)

Files = dict[PurePosixPath, str]  # their text, by their paths within the submission
UNREAD = "\0unread"  # stands in `Files` for the text of a file that could hold an answer


class Refused(Exception):
    """The submission cannot be read. The message says why."""


class Part(NamedTuple):
    """A file or folder, and its name within a submission: "" for the submission's own folder."""

    name: str
    source: Path | Zipped | Tarred


def in_litter(path: str) -> bool:
    return any(map(is_litter, path.split("/")))


def is_wanted(path: str) -> bool:
    """Return whether its name alone shows that the file holds work that can be graded."""
    name = path.rpartition("/")[2]
    is_sheet = kind_of(name) is FileKind.TEXT and "answers" in name.lower()
    return (is_sheet or kind_of(name) in _WANTED) and not in_litter(path)


def could_hold_work(path: str) -> bool:
    name = path.rpartition("/")[2]
    return bool(name) and kind_of(name) is not FileKind.NO_WORK and not in_litter(path)


def of_kind(files: Files, *kinds: FileKind) -> Files:
    """Return the files that were read and are of one of `kinds`."""
    return {p: text for p, text in files.items() if text != UNREAD and kind_of(p.name) in kinds}


def unread_doubt(question: str, paths: Sequence[PurePosixPath]) -> Doubt:
    return Doubt(
        f"`{question}` is unanswered, but the answer may be in {_some(paths)}, "
        "which could not be graded.",
        "Look there. If you find the answer, put it in the kit's file for it and grade again, "
        "or mark it by hand.",
    )


def _some(paths: Sequence[PurePosixPath]) -> str:
    named = ", ".join(str(path)[-200:] for path in paths[:5])
    return f"{named} or {len(paths) - 5} more" if len(paths) > 5 else named


def read_files(path: Path) -> Files:
    """Read code, notebooks and text files. Any other file that could hold work is `UNREAD`."""
    return read_parts([Part("" if path.is_dir() else path.name, path.resolve())])


def read_parts(parts: Sequence[Part]) -> Files:
    reader = _Reader()
    reader.read(walk(parts, _fail), "", 0)
    if set(reader.files.values()) == {UNREAD}:
        raise Refused(
            f"It holds only {_some(list(reader.files))}, which cannot be graded. "
            "Hand in Python files or a notebook, or a zip of them."
        )
    return reader.files


def _fail(error: OSError) -> None:
    raise error  # a folder that cannot be listed is not an empty one


def walk(
    parts: Iterable[Part], on_error: Callable[[OSError], None] | None = None
) -> Iterator[Part]:
    """Yield `parts`, but replace each folder on disk with its files and links."""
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
    """Holds one submission to the limits, however its archives are nested."""

    def __init__(self) -> None:
        self.files: Files = {}
        self.entries = 0  # not counting a zip that is the whole submission
        self.room = {"text": MAX_TOTAL_BYTES, "notebook": MAX_NOTEBOOK_BYTES, "zip": MAX_ZIP_BYTES}
        self.room_for_other_text = MAX_OTHER_TEXT_BYTES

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
            if not could_hold_work(name) or (isinstance(source, Path) and not source.is_file()):
                continue
            within = folder if len(listed) == 1 else f"{path}/"
            try:
                self._read_one(Part(path, source), within, depth)
            except DAMAGE as error:
                raise Refused(f"{path} cannot be unzipped: {error}.") from error

    def _read_one(self, part: Part, within: str, depth: int) -> None:
        """Read one file. If it is an archive, put its files in the folder `within`."""
        path, source = PurePosixPath(part.name), part.source
        kind = kind_of(path.name)
        if kind in (FileKind.ZIP, FileKind.TAR) and depth == MAX_ZIP_DEPTH:
            raise Refused(f"Its zips are nested more than {MAX_ZIP_DEPTH} deep.")
        if kind is FileKind.ZIP:
            self._unzip(part, within, depth + 1)
        elif kind is FileKind.TAR:
            self._untar(part, within, depth + 1)
        elif kind in _WANTED:
            self._keep(path, source)
        elif size := source.stat().st_size if isinstance(source, Path) else source.size:
            if kind is FileKind.TEXT and size <= min(MAX_FILE_BYTES, self.room_for_other_text):
                self.room_for_other_text -= size
                self._keep_other_text(path, source)
            else:
                self.files.setdefault(path, UNREAD)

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
        with tempfile.SpooledTemporaryFile(8 * MB) as copy, archive.source.open("rb") as opened:
            indexed = 0
            for chunk in self._chunks(opened):
                indexed += chunk.count(b"PK\1\2")  # counted here, before the index is in memory
                self._check_count(indexed)
                copy.write(chunk)
            self.read((Part(*member) for member in members(copy)), folder, depth)

    def _untar(self, archive: Part, folder: str, depth: int) -> None:
        with tempfile.SpooledTemporaryFile(8 * MB) as copy, archive.source.open("rb") as opened:
            parts = []
            try:
                with decompressed(opened) as plain:
                    for chunk in self._chunks(plain):
                        copy.write(chunk)
                for count, (name, member) in enumerate(tar_members(copy), 1):
                    self._check_count(count)
                    parts += [Part(name, member)] if member else []
            except TAR_DAMAGE:
                self.files.setdefault(PurePosixPath(archive.name), UNREAD)
            else:
                self.read(parts, folder, depth)

    def _chunks(self, archive: IO[bytes]) -> Iterator[bytes]:
        while chunk := archive.read(MB):
            self._spend("zip", len(chunk), f"Its zips pass {MAX_ZIP_BYTES // MB} MB in all.")
            yield chunk

    def _keep_other_text(self, path: PurePosixPath, source: Path | Zipped | Tarred) -> None:
        """Whatever is wrong with such a file, the rest of the submission is still graded."""
        try:
            with source.open("rb") as opened:
                content = opened.read(MAX_FILE_BYTES)
            text = UNREAD if _NOT_PLAIN_TEXT.match(content) else _decoded(content)
        except DAMAGE:
            text = UNREAD
        if self.files.setdefault(path, text) != text:
            self.files[path] = UNREAD

    def _keep(self, path: PurePosixPath, source: Path | Zipped | Tarred) -> None:
        notebook = kind_of(path.name) is FileKind.NOTEBOOK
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
        text = UNREAD if not notebook and _NOT_PLAIN_TEXT.match(content) else _decoded(content)
        if self.files.setdefault(path, text) != text:
            raise Refused(f"It holds two different files named {path}.")

    def _spend(self, kind: str, size: int, refusal: str) -> None:
        self.room[kind] -= size
        if self.room[kind] < 0:
            raise Refused(refusal)


def _environments(parts: Iterable[Part]) -> tuple[str, ...]:
    """Return the folders of the first few virtual environments. The limit keeps this quick."""
    markers = [name for name, _ in parts if name.rpartition("/")[2] == "pyvenv.cfg"]
    homes = [name.removesuffix("pyvenv.cfg") for name in markers[:10]]
    return tuple(f"{home}{inner}/" for home in homes for inner in ENVIRONMENT_FOLDERS)


def _decoded(content: bytes) -> str:
    """Return the text, in the encoding that a `coding:` line declares, if it has one."""
    declared = ""
    if not content.isascii():  # or a line that names a slow codec could stall the class
        with contextlib.suppress(SyntaxError):
            declared = tokenize.detect_encoding(io.BytesIO(content).readline)[0]
    return decode(content, declared).text
