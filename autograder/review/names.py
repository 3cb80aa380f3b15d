"""What the desk calls each student, with their names shown or hidden."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from autograder.common.disk import digest
from autograder.gradebook.snapshot import Student

HIDDEN = "•••"
# Shorter IDs are too likely to be ordinary numbers or variables of a program.
_ID_TO_HIDE = re.compile(r"\d{5,}|(?!\d+$).{3,}")
_MARKUP = re.compile(r"(<[^>]*>)")


def key_of(student: str) -> str:
    """Return a digest to use for a student in URLs, so that the address bar shows no name."""
    return digest([student])[:16]


class Names:
    def __init__(self) -> None:
        self.hidden = False
        self.set_class([])

    def set_class(self, students: Iterable[Student]) -> None:
        self._students = {student.id: student for student in students}
        self.by_key = dict(sorted((key_of(student), student) for student in self._students))
        self._numbers = {student: number for number, student in enumerate(self.by_key.values(), 1)}

    @property
    def order(self) -> list[str]:
        """The class's IDs. While names are hidden, their order tells nothing of the alphabet."""
        return list(self._numbers) if self.hidden else sorted(self._students)

    def label(self, student: str) -> str:
        if student not in self._students:
            return "Work from an earlier term" if self.hidden else student
        if self.hidden:
            return f"Student {self._numbers[student]}"
        name = self._students[student].name
        return f"{name} ({student})" if name not in ("", student) else student

    def masked(self, html: str, *students: str) -> Markup:
        """If names are hidden, blank these students' names and IDs in the text of a page."""
        known = [self._students[each] for each in students if each in self._students]
        patterns = [pattern for student in known for pattern in _patterns(student)]
        parts = _MARKUP.split(escape(html))
        if self.hidden and patterns:
            names = re.compile(rf"(?<![^\W_]|[&#])(?:{'|'.join(patterns)})(?![^\W_]|\()")
            parts[::2] = [names.sub(HIDDEN, text) for text in parts[::2]]
        return Markup("".join(parts))


def _patterns(student: Student) -> list[str]:
    """Return patterns for a student's name and IDs. `Max` is hidden, but `max` is not."""
    words = [word for word in re.findall(r"[^\W\d_]+", student.name) if len(word) > 1]
    ids = [each for each in (student.id, *student.roster_ids) if _ID_TO_HIDE.fullmatch(each)]
    whole = [re.escape(escape(each)) for each in sorted(ids, key=len, reverse=True)]
    whole += [r"[\s_,.-]*".join(words)] if len(words) > 1 else []
    return [*(f"(?i:{each})" for each in whole), *(word[0].upper() + word[1:] for word in words)]
