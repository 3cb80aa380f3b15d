"""What the bank raises. Every message is fit to show to whoever caused it."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib.util import find_spec


class BankError(ValueError):
    """A request that the bank cannot meet."""


class Unreadable(BankError):
    """An answer that cannot be understood, which is not the same as a wrong one."""


class TypingError(BankError):
    """A mistake in a typed problem, shown with a caret under `text[at]`."""

    def __init__(self, message: str, text: str, at: int) -> None:
        self.line = text.count("\n", 0, at) + 1
        self.column = at - text.rfind("\n", 0, at)
        skipped = max(0, self.column - 60)
        source = text.split("\n")[self.line - 1][skipped : skipped + 76].replace("\t", " ")
        caret = "^".rjust(self.column - skipped)
        where = f"Line {self.line}, column {self.column}"
        super().__init__(f"{where}: {message}\n  {source}\n  {caret}")


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Say how to install one of Arad's optional parts, unless all of its `modules` are there."""
    if not all(map(find_spec, modules)):
        raise BankError(
            f"{purpose} needs Arad's `{extra}` extra. "
            f'In its source folder, run: python -m pip install ".[{extra}]"'
        )


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that there is no such thing, and what may have been meant."""
    known = list(known)
    if close := get_close_matches(name, known, 1, 0.7):
        return f"There is no {what} {name!r}. Did you mean {close[0]!r}?"
    return f"There is no {what} {name!r}." + (f" Choose from: {', '.join(known)}." if known else "")
