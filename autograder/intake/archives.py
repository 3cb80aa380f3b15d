"""Files within a zip. Nothing of a student's is ever extracted under a name that they chose."""

import contextlib
import os
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, ValueError)

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_LOCAL_HEADER = struct.Struct("<4s22xHH")
_END_RECORD = struct.Struct("<10xH4xI2x")  # how many files there are, and where their index starts


@dataclass(frozen=True, slots=True)
class Zipped:
    """Where one file lies in a zip, so that reading it does not reload a whole class's index."""

    archive: Path | IO[bytes]
    offset: int
    method: int
    packed_size: int
    size: int
    crc: int
    encrypted: bool
    link: bool

    def is_symlink(self) -> bool:
        return self.link

    @contextlib.contextmanager
    def open(self, _mode: str = "rb") -> Iterator[IO[bytes]]:
        """Open the file as `Path.open` does, so that callers can treat both types alike."""
        if self.encrypted:
            raise zipfile.BadZipFile("it needs a password")
        if self.method not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Python puts no bound on what one read of the other methods expands to.
            raise zipfile.BadZipFile("it is not compressed in the usual way (Deflate)")
        info = zipfile.ZipInfo()
        info.compress_type, info.CRC = self.method, self.crc
        info.compress_size, info.file_size = self.packed_size, self.size
        with _opened(self.archive) as file:
            file.seek(max(self.offset, 0))
            magic, name_size, extra_size = _LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))
            if magic != b"PK\3\4":
                raise zipfile.BadZipFile("it is damaged")
            file.read(name_size + extra_size)
            with zipfile.ZipExtFile(file, "r", info) as unpacked:
                yield cast(IO[bytes], unpacked)


def members(archive: Path | IO[bytes]) -> Iterator[tuple[str, Zipped]]:
    """Yield each file and its name, with `/` between folders. A folder's own name ends in `/`."""
    with _opened(archive) as file, zipfile.ZipFile(file) as opened:
        index = opened.infolist()
        _require_whole(file, len(index), opened.start_dir)
    index.reverse()
    while index:
        info = index.pop()  # freed as we go
        place = info.header_offset, info.compress_type, info.compress_size, info.file_size
        encrypted, link = info.flag_bits & _ENCRYPTED, stat.S_ISLNK(info.external_attr >> 16)
        yield _name(info), Zipped(archive, *place, info.CRC, bool(encrypted), link)


def _opened(archive: Path | IO[bytes]) -> contextlib.AbstractContextManager[IO[bytes]]:
    return archive.open("rb") if isinstance(archive, Path) else contextlib.nullcontext(archive)


def _require_whole(file: IO[bytes], files: int, index_start: int) -> None:
    """Refuse a zip that is cut short. Python may read a zip inside it as if it were the whole."""
    file.seek(max(file.seek(0, os.SEEK_END) - _END_RECORD.size - 2**16, 0))
    tail = file.read()
    count, start = _END_RECORD.unpack_from(tail, tail.rindex(b"PK\5\6"))
    # The largest values stand for those that are too large for the record.
    if count not in (files % 2**16, 2**16 - 1) or start not in (index_start % 2**32, 2**32 - 1):
        raise zipfile.BadZipFile("it is cut short or damaged")


def escapes(name: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:/", name)) or ".." in name.split("/")


def _name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        # macOS and Info-ZIP write UTF-8 without saying so. The rest is the format's code page 437.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    return re.sub(r"^(\./)+", "", name)
