"""Files within a tar archive. As with zips, nothing is extracted to disk."""

import bz2
import contextlib
import gzip
import io
import lzma
import re
import tarfile
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, cast

TAR_DAMAGE = (tarfile.TarError, OSError, EOFError, lzma.LZMAError, zlib.error, ValueError)

_MAX_EXTENDED_HEADER = 1024  # bytes; some Pythons take quadratic time over one
_EXTENDED = (tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.SOLARIS_XHDTYPE)
_COMPRESSIONS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"BZh": bz2, b"\xfd7": lzma}


@dataclass(frozen=True, slots=True)
class Tarred:
    """One file in an open archive. Its methods are as a `Path` has them."""

    archive: tarfile.TarFile
    header: tarfile.TarInfo

    @property
    def size(self) -> int:
        return self.header.size

    def is_symlink(self) -> bool:
        return self.header.issym() or self.header.islnk()

    def open(self, _mode: str = "rb") -> IO[bytes]:
        return cast(IO[bytes], self.archive.extractfile(self.header))


class _Header(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        """Read one entry. Despite its name, `tarfile` offers this method to subclasses."""
        if self.size < 0 or (self.type in _EXTENDED and self.size > _MAX_EXTENDED_HEADER):
            raise tarfile.ReadError("a header has an unusual size")
        try:
            return super()._proc_member(archive)  # type: ignore[misc]
        except RecursionError as error:
            raise tarfile.ReadError("too many headers stand in a row") from error


def decompressed(file: IO[bytes]) -> contextlib.AbstractContextManager[IO[bytes]]:
    """Decompress a tar file by its first bytes, since a browser may unpack it and keep its name."""
    buffered = io.BufferedReader(cast(io.RawIOBase, file))
    start = buffered.peek(3)
    compression = next((c for magic, c in _COMPRESSIONS.items() if start.startswith(magic)), None)
    return compression.open(buffered) if compression else contextlib.nullcontext(buffered)


def tar_members(file: IO[bytes]) -> Iterator[tuple[str, Tarred | None]]:
    """Yield each entry's name, and its contents unless it is a folder or a device."""
    file.seek(0)
    archive = tarfile.TarFile(fileobj=file, tarinfo=_Header, encoding="utf-8", errors="replace")
    for header in archive:
        member = Tarred(archive, header)
        name = re.sub(r"^(\./)+", "", unicodedata.normalize("NFC", header.name))
        yield name, member if header.isfile() or member.is_symlink() else None
    file.seek(archive.offset)
    if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):  # `tarfile` would stop in silence
        raise tarfile.ReadError("it is cut short or damaged")
