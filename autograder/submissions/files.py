"""The Python files in a submission, which may be a folder, a zip or one file."""

import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

MAX_FILE_BYTES = 2**20
MAX_TOTAL_BYTES = 20 * 2**20
MAX_ENTRIES = 50_000

_LITTER = {"__MACOSX", "__pycache__", "site-packages", "venv", "node_modules"}


class Refused(Exception):
    """The submission cannot be read. The message says why."""


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER or name.lower() in ("thumbs.db", "desktop.ini")


def read_files(path: Path) -> dict[PurePosixPath, str]:
    """Each Python file's text, by its path within the submission."""
    files, total = {}, 0
    try:
        for name, content in _contents(path):
            total += len(content)
            if len(content) > MAX_FILE_BYTES:
                raise Refused(f"{name} is larger than {MAX_FILE_BYTES // 2**20} MB.")
            if total > MAX_TOTAL_BYTES:
                raise Refused(f"Its Python files pass {MAX_TOTAL_BYTES // 2**20} MB in all.")
            files[name] = content.decode("utf-8-sig", errors="replace")
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise Refused(f"A zip in it is damaged or encrypted: {error}") from error
    return files


def _contents(path: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    for count, (name, file) in enumerate(_walk(path)):
        if count == MAX_ENTRIES:
            raise Refused(f"It holds more than {MAX_ENTRIES:,} files.")
        suffix = name.suffix.lower()
        if suffix in (".py", ".zip") and file.is_symlink() and file != path:
            # It could point at the reference, or at another student's work.
            raise Refused(f"{name} is a link.")
        if suffix == ".zip" and file.is_file():
            yield from _unzipped(file)
        elif suffix == ".py" and file.is_file():
            with file.open("rb") as opened:
                yield name, opened.read(MAX_FILE_BYTES + 1)


def _walk(path: Path) -> Iterator[tuple[PurePosixPath, Path]]:
    if not path.is_dir():
        yield PurePosixPath(path.name), path
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if not is_litter(name))
        for file in (Path(folder, name) for name in sorted(names) if not is_litter(name)):
            yield PurePosixPath(file.relative_to(path).as_posix()), file


def _unzipped(path: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    """Read in memory: nothing of a student's is ever extracted."""
    with zipfile.ZipFile(path) as archive:
        if len(archive.infolist()) > MAX_ENTRIES:
            raise Refused(f"{path.name} holds more than {MAX_ENTRIES:,} files.")
        for entry in archive.infolist():
            name = PurePosixPath(entry.filename.replace("\\", "/"))
            if name.is_absolute() or ".." in name.parts:
                raise Refused(f"{entry.filename} in {path.name} points outside the archive.")
            if name.suffix.lower() == ".py" and not any(map(is_litter, name.parts)):
                if stat.S_ISLNK(entry.external_attr >> 16):
                    raise Refused(f"{name} is a link.")
                with archive.open(entry) as opened:
                    yield name, opened.read(MAX_FILE_BYTES + 1)
