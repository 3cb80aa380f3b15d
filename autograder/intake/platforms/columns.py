"""Finds the gradebook's column for an assignment, and the most that it can hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.common.errors import UsageError

from ..names import LONGEST_NAME, words
from .roster import BLACKBOARD_COLUMN, Roster, moodle_maximum_column, squashed

_TITLES = {
    "Canvas": re.compile(r"(.*?)\s*\(\d+\)()"),
    "Blackboard": BLACKBOARD_COLUMN,
    "Brightspace": re.compile(r"(.*?)\s+Points Grade\s*(?:<(.*)>)?", re.IGNORECASE),
}
_MAXIMA = {
    # A column that is shown as a percentage or a letter may not take points.
    "Blackboard": re.compile(r"(?:Pts|Points):\D*([\d.,]+)\s*(?:Score\s*)?$", re.IGNORECASE),
    "Brightspace": re.compile(r"Max\s*Points:\s*([\d.,]+)", re.IGNORECASE),
}
_ANY_MAXIMUM = re.compile(r":\D*([\d.,]+)")


@dataclass(frozen=True)
class Column:
    heading: str
    place: int | None = None  # None for one that the gradebook does not have yet
    maximum: float | None = None


def find_column(roster: Roster, titles: Sequence[str], chosen: str | None = None) -> Column:
    """Choose the column for the marks. A column that already holds marks is never a guess."""
    if roster.platform == "Moodle":
        return _moodle_column(roster)
    if not roster.platform:
        heading = chosen or titles[0]
        return Column(heading, roster.column(squashed(heading)))
    columns = _grade_columns(roster)
    wanted = [words(title) for title in ([chosen] if chosen else titles)]
    exact = [c for c, title in columns.items() if words(title) in wanted or c.heading == chosen]
    similar = [c for c in columns if any(set(w) <= set(words(c.heading)) for w in wanted)]
    found = exact or similar or ([] if chosen else list(columns))
    if len(found) == 1 and (exact or chosen or _is_empty(roster, found[0])):
        return found[0]
    listed = ", ".join(repr(column.heading) for column in columns)
    advice = f"Add it in {roster.platform}, and download the gradebook again."
    if columns:
        advice = f"Choose with --column from {listed}."
    raise UsageError(f"{roster.source} has no single column for {chosen or titles[0]!r}. {advice}")


def _is_empty(roster: Roster, column: Column) -> bool:
    return not any(re.search(r"\d", person.cells[column.place or 0]) for person in roster.people)


def _grade_columns(roster: Roster) -> dict[Column, str]:
    columns = {}
    for place, heading in enumerate(roster.header):
        if match := _TITLES[roster.platform].fullmatch(heading[:LONGEST_NAME]):
            columns[Column(heading, place, _maximum(roster, place, match[2] or ""))] = match[1]
    return columns


def _maximum(roster: Roster, place: int, details: str) -> float | None:
    if roster.platform == "Canvas":
        return read_number(roster.points_possible[place]) if roster.points_possible else None
    in_english = roster.column("username", "orgdefinedid") is not None
    pattern = _MAXIMA[roster.platform] if in_english else _ANY_MAXIMUM
    return read_number(found[1]) if (found := pattern.search(details)) else None


def _moodle_column(roster: Roster) -> Column:
    if roster.column("scale") is not None:
        raise UsageError(f"{roster.source} is graded on a scale. Set the assignment to points.")
    rows = [person.cells for person in roster.people]
    maximum = roster.column("maximumgrade") or moodle_maximum_column(rows)
    place = roster.column("grade")
    if place is None:
        place = (maximum or 1) - 1
    if not maximum:
        return Column(roster.header[place], place)
    maxima = {read_number(row[maximum]) for row in rows}
    if len(maxima) > 1 or None in maxima:
        heading = roster.header[maximum]
        raise UsageError(f"{roster.source}: {heading} must be one plain number on every row.")
    return Column(roster.header[place], place, maxima.pop())


def read_number(text: str) -> float | None:
    """Read a number in any locale. Other text gives None, and so does the ambiguous `1.000`."""
    if re.fullmatch(r"[1-9]\d{0,2}((,\d{3})+\.\d+|,\d00)", text):
        return float(text.replace(",", ""))
    if re.fullmatch(r"[1-9]\d{0,2}([.\s]\d{3})+,\d+", text):
        return float(re.sub(r"[.\s]", "", text).replace(",", "."))
    if re.fullmatch(r"\d{1,9}([.,]\d+)?", text) and not re.fullmatch(r"[1-9][.,]\d{3}", text):
        return float(text.replace(",", "."))
    return None
