"""Describes a program by small facts that renaming, reordering and dead code leave in place.

One feature is a statement's shape. Another is that a statement of one shape lies in a block of
another shape, or uses a value that a statement of another shape set.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .shapes import Shape, fixed_names, shape_of
from .statements import Statement, split_source

MAX_CHARACTERS = 1_000_000  # of one student's code
_SETTERS_FOLLOWED = 3  # for each name, so that the work stays linear
_WORD = re.compile(r"[^\W\d]+")
_SHORTEST_PROSE = 4  # words
_SHAPES_REMEMBERED = 50_000


class Located(NamedTuple):
    file: str
    statement: Statement
    shape: Shape
    features: list[int]


@dataclass
class Profile:
    """One submission's features."""

    structure: set[int] = field(default_factory=set)
    functions: list[set[int]] = field(default_factory=list)  # the same, function by function
    # These are easy to change. So sharing them counts against a pair, but differing clears nobody.
    wording: set[int] = field(default_factory=set)
    failures: set[int] = field(default_factory=set)


class Profiler:
    """Makes profiles that leave out whatever is also in the `given` code."""

    def __init__(self, given: Iterable[str]) -> None:
        texts = list(given)
        shape = functools.partial(shape_of, fixed=fixed_names(texts))
        self._shape = functools.lru_cache(_SHAPES_REMEMBERED)(shape)
        self.given = Profile()
        self.given = self.profile({str(number): text for number, text in enumerate(texts)})

    def profile(self, files: Mapping[str, str]) -> Profile:
        scopes, prose = self.read(files)
        functions = [
            {feature for each in scope for feature in each.features} - self.given.structure
            for scope in scopes
        ]
        structure = set[int]().union(*functions)
        wording = {each.shape.wording for scope in scopes for each in scope}.union(_phrases(prose))
        return Profile(structure, functions, wording - self.given.wording)

    def read(self, files: Mapping[str, str]) -> tuple[list[list[Located]], list[str]]:
        """Return the statements of each function, and the text of the comments and strings."""
        scopes: list[list[Located]] = []
        prose: list[str] = []
        room = MAX_CHARACTERS
        for name, text in sorted(files.items(), key=lambda file: (len(file[1]), file[0])):
            statements, its_prose = split_source(text[:room])
            room = max(0, room - len(text))
            shaped = [
                Located(name, s, shape, []) for s in statements if (shape := self._shape(s.code))
            ]
            for scope in _add_nesting(shaped):
                _add_data_flow(scope)
                scopes.append(scope)
            prose += its_prose
        return scopes, prose


def _add_nesting(statements: list[Located]) -> Iterable[list[Located]]:
    """Give each statement the features of its place, and group the statements by function."""
    scopes: dict[int, list[Located]] = defaultdict(list)
    blocks = [(-1, 0, 0, -1)]  # the indent, the two shapes and the scope of each open block
    for number, each in enumerate(statements):
        indent, shape, previous = each.statement.indent, each.shape, 0
        while blocks[-1][0] >= indent:
            previous = blocks.pop()[1]
        _, outer_exact, outer_loose, scope = blocks[-1]
        each.features.extend(
            (
                shape.exact,
                shape.loose,
                hash((1, outer_exact, shape.exact)),
                hash((2, outer_loose, shape.loose)),
            )
        )
        if previous and not shape.is_function:
            each.features.append(hash((3, previous, shape.exact)))
        if shape.is_function and scope < 0:
            scope = number
        scopes[scope].append(each)
        blocks.append((indent, shape.exact, shape.loose, scope))
    return scopes.values()


def _add_data_flow(scope: list[Located]) -> None:
    setters: dict[str, list[int]] = defaultdict(list)
    for each in scope:
        for place, name in enumerate(each.shape.sets):
            setters[name].append(hash((place, each.shape.loose)))
    for each in scope:
        shape = each.shape
        for name in shape.sets + shape.uses:
            for setter in setters[name][:_SETTERS_FOLLOWED]:
                each.features.append(hash((4, setter, shape.loose)))


def _phrases(prose: list[str]) -> Iterator[int]:
    for text in prose:
        for line in text.split("\n"):
            if len(words := _WORD.findall(line.lower())) >= _SHORTEST_PROSE:
                yield hash(tuple(words))
