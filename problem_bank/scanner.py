"""Reading a typed problem piece by piece, so that an error can point at its place."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NoReturn

from .errors import TypingError

_SPACE = {False: re.compile(r"(?:\s|#.*)*"), True: re.compile(r"(?:[^\S\n]|#.*)*")}


class Scanner:
    """Reads typed text piece by piece, and skips spaces and # comments.

    Inside `lines()`, a new line or `;` ends a statement.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.last = 0  # where the piece last taken began
        self._by_line = False

    def take(self, pattern: str) -> str:
        """Consume the next piece if it matches the pattern, ignoring case. Otherwise return ''."""
        space = _SPACE[self._by_line].match(self.text, self.at)
        self.at = space.end() if space else self.at
        match = re.compile(pattern, re.IGNORECASE).match(self.text, self.at)
        if not match:
            return ""
        self.last, self.at = match.span()
        return match[0]

    def expect(self, pattern: str, what: str) -> str:
        return self.take(pattern) or self.fail(f"expected {what}.", self.at)

    def name(self, what: str = "a name") -> str:
        """Read a word, or any text in double quotes."""
        return self.expect(r'\w{1,40}\b|["“][^"”\n]{1,40}["”]', what).strip('"“”')

    def number(self, what: str = "a number") -> Fraction:
        """Read a number such as 3, -2.5 or 1/3."""
        pattern = r"[-−+]?(\d{1,9}/0*[1-9]\d{0,8}|\d{0,9}\.\d{1,9}|\d{1,9})(?![\d/.])"
        return Fraction(self.expect(pattern, what).replace("−", "-"))

    def at_end(self) -> bool:
        """Return whether the text has ended or, inside `lines()`, whether the statement has."""
        self.take("(?!)")
        return self.text[self.at : self.at + 1] in (("", "\n", ";") if self._by_line else ("",))

    def end(self) -> None:
        if not self.at_end():
            self.fail("expected nothing more here.", self.at)

    def lines(self) -> Iterator[int]:
        """Yield the start of each statement. The loop's body must read all of it."""
        while True:
            self._by_line = False
            while self.take(";"):
                pass
            if self.at_end():
                return
            self._by_line = True
            yield self.at
            self.end()

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        """Raise an error that points to `at`, or else to the piece last taken."""
        raise TypingError(message, self.text, self.last if at is None else at)
