"""Finds the student whom staff mean by an ID, however it was typed."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

_MOST_NEAR = 50


class StudentIds:
    """`students` has each student's ID, with those that the roster has for them."""

    def __init__(self, students: Mapping[str, Sequence[str]]) -> None:
        self._students = students
        self._by_id = _by_spelling({student: [student] for student in students})
        # Until they hand in, a student goes by the roster's ID, so an extension is typed under it.
        self._by_roster_id = _by_spelling(students)

    def matching(self, typed: str) -> list[str]:
        if typed in self._students:
            return [typed]
        return self._by_id.get(_loosely(typed)) or self.on_roster(typed)

    def on_roster(self, typed: str) -> list[str]:
        return self._by_roster_id.get(_loosely(typed), [])

    def one_slip_from(self, typed: str) -> Iterator[str]:
        spelling = _loosely(typed)
        one_slip = max(0.6, 1 - 1.01 / max(1, len(spelling)))
        for index in (self._by_id, self._by_roster_id):
            for near in get_close_matches(spelling, index, _MOST_NEAR, one_slip):
                yield from index[near]


def _by_spelling(students: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for student, ids in students.items():
        for spelling in set(map(_loosely, ids)):
            found[spelling].append(student)
    return found


def _loosely(student: str) -> str:
    """An ID, less what typing it or saving it in a spreadsheet may change."""
    plain = unicodedata.normalize("NFKC", student).casefold().strip().removeprefix("'")
    number = plain.removesuffix(".0")
    return number.lstrip("0") if number.isdigit() else plain
