"""A problem: all that is needed to show, explain and mark it, with no further call to its kind."""

from dataclasses import KW_ONLY, dataclass, field, replace
from hashlib import sha256
from typing import Any, Literal

from .errors import BankError
from .figures import Figure, Trace
from .markup.pictures import Picture
from .notation import exact
from .parts import AnyField, Number, Part, Selection, Table, fields_of


@dataclass(frozen=True)
class Grid:
    """A table to read, in a statement or a solution."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Block = str | Grid  # a string is a paragraph of plain text, unless the problem is Markdown
OWN = "own"  # stands for the kind, in an instructor's own question


@dataclass
class Problem:
    """A kind gives the fields down to `pictures`; the bank fills in the rest."""

    statement: tuple[Block, ...]
    parts: tuple[Part, ...]
    solution: tuple[Block, ...]
    _: KW_ONLY
    figure: Figure | None = None
    traces: tuple[Trace, ...] = ()
    facts: dict[str, Any] = field(default_factory=dict)  # more JSON for `answers`
    markdown: bool = False  # whether its paragraphs, prompts, options and rubric are Markdown
    pictures: dict[str, Picture] = field(default_factory=dict)  # by their names in the Markdown

    kind: str = ""
    title: str = ""
    topic: str = ""
    seed: str = ""  # with `kind` and `difficulty`, it regenerates a drawn problem
    difficulty: str = ""
    name: str = ""  # of a named problem
    measures: dict[str, int] = field(default_factory=dict)
    misconceptions: dict[str, str] = field(default_factory=dict)
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        self.statement, self.solution = tuple(self.statement), tuple(self.solution)
        self.parts, self.traces = tuple(self.parts), tuple(self.traces)
        seen = {part.id for part in self.parts if isinstance(part, Table)}
        for cell in self.fields:
            if cell.id in seen:
                raise BankError(f"Two parts have the id {cell.id!r}.")
            if cell.follow and not seen.issuperset(cell.follow.sources()):
                raise BankError(f"{cell.id!r} can follow only from fields that come before it.")
            seen.add(cell.id)

    @property
    def fields(self) -> list[AnyField]:
        """Return every field in order, including those inside tables."""
        return [cell for part in self.parts for cell in fields_of(part)]

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)

    def worth(self, points: float) -> "Problem":
        """Return the same problem, with `points` shared among its parts in the same proportions."""
        scale = points / (self.points or 1)
        return replace(self, parts=tuple(replace(p, points=p.points * scale) for p in self.parts))

    def answers(self) -> dict[str, Any]:
        """Return each field's key by its id, and the `facts`, with numbers as JSON numbers."""
        return {cell.id: _plain(cell) for cell in self.fields} | self.facts

    def fingerprint(self) -> str:
        """Return a digest that two problems share exactly when they ask the same thing."""
        asked = [
            (cell.prompt, cell.key, cell.texts if isinstance(cell, Selection) else None)
            for cell in self.fields
        ]
        pictures = (picture.file_name for picture in self.pictures.values())
        seen = (self.statement, self.figure.alt if self.figure else "", asked, *pictures)
        return sha256(ascii(seen).encode()).hexdigest()[:16]


def _plain(cell: AnyField) -> Any:
    if not isinstance(cell, Number) or "inf" in cell.key:
        return list(cell.key) if isinstance(cell.key, tuple) else cell.key
    return float(exact(cell.key)) if "/" in cell.key else int(cell.key)
