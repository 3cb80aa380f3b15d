"""An edit is a small replacement in the text of one file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher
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
            for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
                if tag != "equal":
                    found.append(Change(file, a + 1, tuple(old[a:b]), tuple(new[c:d])))
    return found


def changed(sources: Sources, made: Sequence[Change]) -> dict[str, str]:
    """The program with these changes, which are in order, made to it."""
    lines = {file: text.split("\n") for file, text in sources.items()}
    for file, line, old, new in reversed(made):
        lines[file][line - 1 : line - 1 + len(old)] = new
    return {file: "\n".join(each) for file, each in lines.items()}
