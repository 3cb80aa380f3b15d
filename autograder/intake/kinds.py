"""What a submitted file is, going by its name."""

import functools
import re
from enum import Enum, auto
from pathlib import PurePosixPath

from .names import LONGEST_NAME, uncopied


class FileKind(Enum):
    PYTHON = auto()
    NOTEBOOK = auto()
    SHEET = auto()  # of written answers
    TEXT = auto()  # read, to see whether it holds an answer
    ZIP = auto()
    TAR = auto()
    NO_WORK = auto()  # the kit's, a tool's or a platform's
    OTHER = auto()  # not read, though it could hold an answer


# Editors and browsers add a suffix of their own: `search.py.txt`, `search.ipynb (1).json`.
_ADDED_SUFFIX = re.compile(
    r"(?<=\.py)[- (\d)]{0,8}\.txt\Z|(?<=\.ipynb)[- (\d)]{0,8}\.(?:txt|json)\Z", re.IGNORECASE
)
_TAR = r"\.(?:tar(?:[- (\d)]{0,8}\.(?:gz|bz2|xz))?|tgz|tbz2?|txz)\Z"
_PATTERNS = {
    FileKind.PYTHON: r"\.py\Z",
    FileKind.NOTEBOOK: r"\.ipynb\Z",
    FileKind.SHEET: r"\Aanswers.*\.txt\Z",
    FileKind.ZIP: r"\.zip\Z",
    FileKind.TAR: _TAR,
    FileKind.NO_WORK: (
        r"\.(?:toml|ini|cfg|ya?ml|lock|iml|typed|log|code-workspace)\Z"
        r"|\A(?:readme\.md|(?:written|handout)\.html"
        r"|(?:requirements|timestamp|submission_secret)\.txt"
        r"|licen[cs]e(?:\.txt|\.md)?|makefile|dockerfile|pipfile)\Z"
    ),
    FileKind.TEXT: r"\.(?:txt|text|md)\Z",
}


def original_name(name: str) -> str:
    """Return a file's name without what a platform, a browser or an editor added to it."""
    return uncopied(_ADDED_SUFFIX.sub("", name))


@functools.lru_cache(1000)
def kind_of(name: str) -> FileKind:
    """Classify a file by its name, which must not include a folder."""
    name = original_name(name[-LONGEST_NAME:])
    kinds = (kind for kind, pattern in _PATTERNS.items() if re.search(pattern, name, re.IGNORECASE))
    return next(kinds, FileKind.OTHER)


def stem_of(name: str) -> str:
    """Return `jdoe` for `jdoe.zip`, `jdoe.tar.gz` or `jdoe.py.txt`."""
    name = re.sub(_TAR, ".tar", _ADDED_SUFFIX.sub("", name), flags=re.IGNORECASE)
    return PurePosixPath(name).stem
