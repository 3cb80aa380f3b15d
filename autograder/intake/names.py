"""Names of files and of students."""

import functools
import hashlib
import re
import unicodedata
from pathlib import PurePosixPath

MAX_ID_BYTES = 200
# No file system or platform makes a longer name, and patterns are slow on far longer text.
LONGEST_NAME = 500

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_COPY = re.compile(rf"(?:[- ]\d{{1,2}}|-{_UUID}| ?\(\d{{1,3}}\)|(?: -)? copy)\Z", re.IGNORECASE)
_ACCENTS = re.compile("[\u0300-\u036f'’]")
_UNSAFE = re.compile(r"[/\\\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e]|\A\.|\A\Z")
_UNSAFE_ON_WINDOWS = re.compile(
    r'[<>:"|?*]|[. ]\Z|\A(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\Z))', re.IGNORECASE
)


@functools.lru_cache(1000)  # a class has few different names, and each is asked about often
def uncopied(name: str) -> str:
    """Remove the `-2` or ` (1)` that a platform or a browser adds to the name of a second copy."""
    if len(name) > LONGEST_NAME:
        return name
    path = PurePosixPath(name)
    stem = path.stem
    while (copy := _COPY.search(stem)) and copy.start():
        stem = stem[: copy.start()]
    return stem + path.suffix


def copy_number(path: PurePosixPath) -> int:
    """Return 2 for `search-2.py` or `search (2).py`. Canvas gives copies after the 7th a UUID."""
    added = path.stem[len(uncopied(path.name)) - len(path.suffix) :]
    return 1000 if len(added) > 36 else max(map(int, re.findall(r"\d+", added)), default=0)


def safe_id(text: str, *, portable: bool = True) -> str:
    """Make `text` safe as a folder's name. With `portable`, Windows accepts the name too."""
    text = unicodedata.normalize("NFC", text)
    safe = _UNSAFE.sub("_", text)
    if portable:
        safe = _UNSAFE_ON_WINDOWS.sub("_", safe)
    if safe == text and len(safe.encode()) <= MAX_ID_BYTES:
        return safe
    return tagged(safe, text)


def tagged(safe: str, original: str) -> str:
    """Add a tag to `safe` that differs between originals and is the same on every run."""
    tag = hashlib.sha256(original.encode(errors="surrogatepass")).hexdigest()[:8]
    return f"{safe.encode()[: MAX_ID_BYTES - 9].decode(errors='ignore')}~{tag}"


def folded(text: str) -> str:
    """Prepare a name or heading for comparison: lower case, with no accents or apostrophes."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text))


def introduced(student: str, name: str) -> str:
    """Describe a student in a message, where a platform's number alone would mean nothing."""
    return f"{student!r} ({name})" if name and name != student else repr(student)
