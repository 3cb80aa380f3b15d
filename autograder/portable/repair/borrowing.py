"""Edits that borrow lines from right solutions, with the student's names for the variables."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from heapq import nlargest
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from ..dependencies import COMPILE_ERRORS
from .edits import Edit, Splice
from .evidence import Evidence
from .listing import Listing, is_docstring, statements_in
from .scope import bound_name

MAX_BORROWED_LINES = 6  # in one function, at least half of whose lines must stay
MAX_HUNKS = 3
_NEAREST = 24  # functions to borrow from, for each of the student's
_MAX_FUNCTIONS = 12
_MAX_TOKENS = 1000
_TOKEN = re.compile(r"""#.*|"[^"\n]*"|'[^'\n]*'|\.\w+|\w+|\S""")
_CLAUSE = re.compile(r"\s*(?:else|except|finally)\b")


class Row(NamedTuple):
    """A simple statement, or the header of a compound one."""

    depth: int
    tokens: tuple[str, ...]
    indent: str
    text: str  # without the indent, and with its newline
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.indent + self.text)


class Function(NamedTuple):
    name: str
    rows: list[Row]  # the first is the `def`
    variables: frozenset[str]
    tokens: list[str]
    shape: tuple[str, ...]  # the tokens, with all variables alike
    features: frozenset[object]


class Hunk(NamedTuple):
    """The rows `new` take the place of the student's rows from `first` up to `end`."""

    first: int
    end: int
    new: tuple[Row, ...]


def borrowed_edits(
    listings: Iterable[Listing], evidence: Evidence, solutions: Iterable[str]
) -> Iterator[Edit]:
    """Edits that bring a function nearer to one in the right `solutions`, the smallest first."""
    donors = {
        (*donor.shape, *(row.depth for row in donor.rows)): donor
        for text in solutions
        for donor in _functions_of(text)
    }
    edits: dict[object, Edit] = {}
    for listing in listings:
        ran = (own for own in _functions(listing) if evidence.ran(listing.file, own.rows[1].line))
        for own in islice(ran, _MAX_FUNCTIONS):
            scores = (evidence.innocence(listing.file, row.line) for row in own.rows[1:])
            if (innocence := min((s for s in scores if s is not None), default=None)) is None:
                continue
            nearest = nlargest(_NEAREST, donors.values(), key=lambda d: _likeness(own, d))
            for rank, donor in enumerate(nearest):
                for hunks in _selections(own.rows, _renamed(donor, own)):
                    if edit := _edit(listing.file, own.rows, hunks, innocence + rank / 8):
                        edits.setdefault(edit.variant, edit)
    return iter(sorted(edits.values(), key=lambda edit: edit.rarity))


@lru_cache(maxsize=4096)
def _functions_of(solution: str) -> list[Function]:
    try:
        return list(_functions(Listing("", "\n".join([*solution.splitlines(), ""]))))
    except COMPILE_ERRORS:
        return []


def _functions(listing: Listing) -> Iterator[Function]:
    for node in statements_in(listing.tree):
        if isinstance(node, ast.FunctionDef):
            rows = list(_rows(listing, node))
            variables = frozenset(filter(None, map(bound_name, ast.walk(node))))
            tokens = [token for row in rows for token in row.tokens]
            shape = tuple("" if token in variables else token for token in tokens)
            features = {*zip(shape, shape[1:], shape[2:], strict=False)}
            outline = [
                (row.depth, "" if row.tokens[0] in variables else row.tokens[0]) for row in rows
            ]
            if len(rows) > 1 and len(tokens) < _MAX_TOKENS:
                described = frozenset({*features, *pairwise(outline), *enumerate(outline)})
                yield Function(node.name, rows, variables, tokens, shape, described)


def _rows(listing: Listing, function: ast.FunctionDef) -> Iterator[Row]:
    statements = list(statements_in(function))
    skipped = {node.lineno for node in statements if is_docstring(node)}
    last = function.end_lineno or 0
    clauses = {n for n in range(function.lineno, last) if _CLAUSE.match(listing.lines[n - 1])}
    starts = sorted({function.lineno, *(node.lineno for node in statements), *clauses})
    indents: list[str] = []
    for line, following in pairwise([*starts, last + 1]):
        start = listing.line_start(line)
        text = listing.text[start : listing.line_start(following)]
        indent = text[: -len(text.lstrip())]
        indents = [*(each for each in indents if len(each) < len(indent)), indent]
        tokens = tuple(t.replace("'", '"') for t in _TOKEN.findall(text) if t[0] != "#")
        if line not in skipped or line == function.lineno:
            yield Row(len(indents), tokens, indent, text.lstrip(), start, line)


def _likeness(own: Function, donor: Function) -> float:
    shared = len(own.features & donor.features)
    return (
        shared / (len(own.features) + len(donor.features) - shared) + (own.name == donor.name) / 5
    )


def _renamed(donor: Function, own: Function) -> list[Row]:
    """The donor's rows, each variable named as the student's that is most often in its place."""
    votes = Counter[tuple[str, str]]()
    matcher = SequenceMatcher(None, donor.shape, own.shape, autojunk=False)
    for a, b, size in matcher.get_matching_blocks():
        for index in range(size):
            if not donor.shape[a + index]:
                in_header = a + index < len(donor.rows[0].tokens)
                votes[donor.tokens[a + index], own.tokens[b + index]] += 100 if in_header else size
    names: dict[str, str] = {}
    for (theirs, ours), _ in votes.most_common():
        if theirs not in names and ours not in names.values():
            names[theirs] = ours
    names |= {name: f"{name}_" for name in donor.variables - names.keys() if name in names.values()}

    def rename(match: re.Match[str]) -> str:
        return "" if match[0][0] == "#" else names.get(match[0], match[0])

    return [
        row._replace(
            tokens=tuple(names.get(token, token) for token in row.tokens),
            text=_TOKEN.sub(rename, row.text).rstrip() + "\n",
        )
        for row in donor.rows
    ]


def _selections(own: list[Row], donor: list[Row]) -> Iterator[Sequence[Hunk]]:
    """Some or all of the differences between the two functions, and single rows out of them."""
    matcher = SequenceMatcher(None, [r[:2] for r in own[1:]], [r[:2] for r in donor[1:]], False)
    hunks = [
        Hunk(a + 1, b + 1, tuple(donor[c + 1 : d + 1]))
        for tag, a, b, c, d in matcher.get_opcodes()
        if tag != "equal"
    ]
    for count in range(1, MAX_HUNKS + 1 if len(hunks) <= 4 else 2):
        yield from combinations(hunks, count)
    for first, end, new in hunks:
        for index, row in enumerate(new):
            for at in range(first, end):
                if _are_alike(own[at], row):
                    yield [Hunk(at, at + 1, (row._replace(depth=own[at].depth),))]
            size = next(
                (n for n, r in enumerate(new[index + 1 :], 1) if r.depth <= row.depth), None
            )
            statement = new[index:][:size]
            if row.tokens[0] not in ("else", "elif") and len(statement) < len(new) + end - first:
                yield from ([Hunk(at, at, statement)] for at in {first, end})


def _are_alike(own: Row, other: Row) -> bool:
    shared = len({*own.tokens} & {*other.tokens})
    same_sort = (own.tokens[-1] == ":") == (other.tokens[-1] == ":")
    return same_sort and 2 * shared >= len({*own.tokens}) and own.tokens != other.tokens


def _edit(file: str, own: list[Row], hunks: Sequence[Hunk], rarity: float) -> Edit | None:
    """The edit that makes these hunks, unless it would rewrite too much of the function."""
    lost = {at for hunk in hunks for at in range(hunk.first, _end_of_effect(own, hunk))}
    old = Counter(own[at].tokens for at in lost)
    new = Counter(row.tokens for hunk in hunks for row in hunk.new)
    removed, added = (old - new).total(), (new - old).total()
    kept = len(own) - 1 - removed
    if max(removed, added) > MAX_BORROWED_LINES or max(removed, added - 1) > max(kept, 1):
        return None
    splices, lines = [], []
    for first, end, rows in hunks:
        text = "".join(_indent(own, first, row.depth) + row.text for row in rows)
        start = own[first].start if end > first else own[first - 1].end
        splices.append(Splice(start, own[end - 1].end, text))
        lines.append(own[first if end > first else first - 1].line)
    size = max(removed, added) + len(hunks)
    return Edit(file, tuple(splices), tuple(lines), "borrowed", size + rarity, borrowed=True)


def _end_of_effect(own: list[Row], hunk: Hunk) -> int:
    """A hunk that ends by returning also takes the place of the rest of that block."""
    if not hunk.new or (last := hunk.new[-1]).tokens[0] != "return":
        return hunk.end
    return next((at for at in range(hunk.end, len(own)) if own[at].depth < last.depth), len(own))


def _indent(own: list[Row], at: int, depth: int) -> str:
    for row in [*own[at::-1], *own[at:]]:
        if row.depth == depth:
            return row.indent
    return _indent(own, at, depth - 1) + ("\t" if "\t" in own[1].indent else "    ")
