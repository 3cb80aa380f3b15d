"""An edit is a small replacement in the text of one file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

Sources = Mapping[str, str]  # the text of each of the student's files, by the file's name


Rewrite = tuple[str, float]  # new text, and the rarity of the slip that it undoes


class Place(NamedTuple):
    file: str
    line: int


class Splice(NamedTuple):
    """`text` takes the place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """One change. It has several splices if it moves a statement or mends a repeated slip."""

    file: str
    splices: tuple[Splice, ...]  # in order, and not overlapping
    lines: tuple[int, ...]  # to point at; for a missing statement, the line above the gap
    kind: str
    rarity: float  # each unit makes the slip about half as likely
    borrowed: bool = False  # from a right solution, so that no student may see its text

    @property
    def variant(self) -> tuple[str, tuple[Splice, ...]]:
        return self.file, self.splices

    def apply(self, sources: Sources) -> dict[str, str]:
        return {**sources, self.file: spliced(sources[self.file], self.splices)}


# An edit that is made only if its turn comes, as few do: its rarity, its new text, its kind, and
# what makes the edit from those three.
Maker = Callable[[str, str, float], Edit]
Proposal = tuple[float, str, str, Maker]


class Change(NamedTuple):
    """The lines `new` take the place of the lines `old`, which start at `line`."""

    file: str
    line: int
    old: tuple[str, ...]
    new: tuple[str, ...]

    @property
    def place(self) -> Place:
        return Place(self.file, self.line if self.old else max(self.line - 1, 1))


def spliced(text: str, splices: Iterable[Splice], start: int = 0, end: int | None = None) -> str:
    """The part of `text` from `start` to `end`, with the splices made in it."""
    pieces = []
    for splice in splices:
        pieces += [text[start : splice.start], splice.text]
        start = splice.end
    return "".join([*pieces, text[start:end]])


def changes(before: Sources, after: Sources) -> list[Change]:
    """The runs of whole lines in which two versions of a program differ."""
    found = []
    for file, text in before.items():
        if text != after[file]:
            old, new = text.split("\n"), after[file].split("\n")
            # The ends that agree are cut off, or one run of blank lines may be paired with another.
            same = _alike(old, new)
            old, new = old[same:], new[same:]
            end = -_alike(old[::-1], new[::-1]) or None
            matcher = SequenceMatcher(None, old[:end], new[:end], autojunk=False)
            for tag, a, b, c, d in matcher.get_opcodes():
                if tag != "equal":
                    found.append(Change(file, same + a + 1, tuple(old[a:b]), tuple(new[c:d])))
    return found


def _alike(old: list[str], new: list[str]) -> int:
    """How many lines agree at the start."""
    return sum(takewhile(bool, map(eq, old, new)))


def changed(sources: Sources, made: Sequence[Change]) -> dict[str, str]:
    """The program with these changes, which are in order, made to it."""
    lines = {file: text.split("\n") for file, text in sources.items()}
    for file, line, old, new in reversed(made):
        lines[file][line - 1 : line - 1 + len(old)] = new
    return {file: "\n".join(each) for file, each in lines.items()}


def all_fit(made: Iterable[Change], sources: Sources) -> bool:
    """Whether the changes are to code that `sources` has, and not to a part that was cut out."""

    def fits(change: Change) -> bool:
        lines, at = sources.get(change.file, "").split("\n"), change.line - 1
        if change.old:
            return tuple(lines[at : at + len(change.old)]) == change.old and any(change.old)
        is_top_level = change.file in sources and not change.new[0][:1].isspace()
        return is_top_level or any(lines[max(at - 1, 0) : at + 1])

    return all(map(fits, made))


def apart(made: Iterable[Change]) -> list[Change]:
    """In order, and without any change to lines that an earlier one replaces."""
    kept: list[Change] = []
    for change in sorted(made):
        if not kept or change[:2] >= (kept[-1].file, kept[-1].line + len(kept[-1].old)):
            kept.append(change)
    return kept


def place_before(place: Place, made: Sequence[Change]) -> Place:
    """Where a line stood before these changes were made."""
    line = place.line
    for change in made:
        if change.file == place.file and change.line < line:
            line = max(change.line, line - len(change.new) + len(change.old))
    return Place(place.file, line)


def diff(made: Iterable[Change]) -> list[str]:
    signed = (pair for change in made for pair in (("-", change.old), ("+", change.new)))
    return [f"{sign} {line}" for sign, lines in signed for line in lines]
