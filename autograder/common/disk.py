"""The one way to list and hash files, and the one way to write a file whole or not at all."""

import contextlib
import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

AnyPath = str | Path


def digest(parts: Iterable[str | bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        total.update(b"%d:%b" % (len(data), data))
    return total.hexdigest()[:24]


def path_from(folder: Path, typed: str) -> Path:
    """Return the place that a setting names. It starts from `folder`, which need not exist yet."""
    return (folder / os.path.expanduser(typed)).resolve()  # noqa: PTH111


def files_in(places: Iterable[Path]) -> Iterator[Path]:
    """Yield the files in `places` and under them, except hidden files and Python's caches."""
    for place in places:
        if place.is_file():
            yield place
        for parent, folders, names in os.walk(place):
            folders[:] = sorted(filter(_counts, folders))
            files = map(Path(parent).joinpath, sorted(filter(_counts, names)))
            yield from filter(Path.is_file, files)


def _counts(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__" and not name.endswith(".pyc")


def files_digest(files: Iterable[Path]) -> str:
    return digest(file_digest(str(file), read_bytes(file)) for file in files)


def file_digest(path: str, content: bytes) -> str:
    """Digest a file's name and content, with the same result wherever it is checked out."""
    return digest([path.rpartition(os.sep)[2], content.replace(b"\r\n", b"\n")])


def read_bytes(path: AnyPath) -> bytes:
    with open(path, "rb", buffering=0) as file:  # noqa: PTH123
        return file.read()


def write_whole(path: Path, content: bytes, *, private: bool = False, keep: bool = False) -> None:
    """Write a file whole or not at all. The options are those of `drafting`."""
    with drafting(path, private=private, keep=keep) as draft:
        draft.write_bytes(content)


@contextlib.contextmanager
def drafting(
    path: Path, *, within: Path | None = None, private: bool = False, keep: bool = False
) -> Iterator[Path]:
    """Give an empty draft to fill, which takes the place of `path` only if all goes well.

    The draft is made beside `path`, or `within` another folder on the same disk. Only its owner
    can read a `private` file. With `keep`, a file that is already at `path` stays.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = (within or path.parent) / f".draft-{os.urandom(8).hex()}"
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        yield draft
        if keep:
            # A rename on Windows never replaces a file, and some of its disks have no links.
            with contextlib.suppress(FileExistsError):
                (os.rename if os.name == "nt" else os.link)(draft, path)
        else:
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
