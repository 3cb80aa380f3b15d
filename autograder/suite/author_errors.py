"""Reports an error in an author's own code by its file and line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from autograder.common.errors import UsageError
from autograder.portable.question import GraderError


@contextmanager
def pointing_into(folder: Path) -> Iterator[None]:
    try:
        yield
    except (UsageError, GraderError, OSError):
        raise
    except Exception as error:
        places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        own = [f"{file}, line {line}" for file, line in places if Path(file).is_relative_to(folder)]
        raise UsageError(
            f"{own[-1] if own else folder}: {type(error).__name__}: {error}"
        ) from error
