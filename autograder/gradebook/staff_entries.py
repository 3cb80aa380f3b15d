"""What staff have decided about one student."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

_LONGEST_QUOTE = 120


@dataclass(frozen=True, slots=True)
class SourceLine:
    """A line of a student's file, as a marker saw it."""

    file: str
    number: int
    text: str

    def find(self, code: Mapping[str, str]) -> int | None:
        """Return the line's number in today's files, or None if it is no longer in them."""
        lines = enumerate(code[self.file].split("\n") if self.file in code else [], 1)
        same = (number for number, text in lines if quoted_line(text) == self.text)
        return min(same, key=lambda number: abs(number - self.number), default=None)


def quoted_line(text: str) -> str:
    """Return as much of a line as a sheet keeps, in a form that saving the sheet leaves alone."""
    return " ".join(re.sub("[^ -~]", " ", text).split())[:_LONGEST_QUOTE].strip("' ")


@dataclass(frozen=True, slots=True)
class Decision:
    """Points, a comment or both, on a question, one of its lines, the total or an adjustment."""

    item: str
    points: float | None
    comment: str
    place: str
    # The rest come only from the desk's sheets.
    id: str = ""  # of a comment, a deduction, or the one doubt that a release covers
    deducted: float | None = None  # the points that a deduction takes off the item
    beside: SourceLine | None = None
    submission: str = ""  # the digest of the files that the marker saw


@dataclass(frozen=True, slots=True)
class MistypedRow:
    """A row whose ID is nobody's, but is one slip away from a student's."""

    place: str
    item: str  # "" for an extension or a submission time


@dataclass
class StaffEntries:
    """All that staff have typed about one student."""

    decisions: list[Decision] = field(default_factory=list)
    deadline: datetime | None = None
    submitted_at: datetime | None = None
    mistyped: list[MistypedRow] = field(default_factory=list)
    disputed: list[str] = field(default_factory=list)  # items that two markers marked differently
