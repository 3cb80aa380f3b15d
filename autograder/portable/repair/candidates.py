"""All the general edits of a program, the likeliest first."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice

from .edits import Edit
from .evidence import Evidence
from .expressions import expression_edits
from .gaps import gaps
from .insertions import insertions
from .listing import Listing, is_docstring, own_expressions, statements_in
from .names import built_edits, name_edits
from .scope import ENDLESS, Scope, bound_name
from .statements import moves, statement_edits

MAX_STATEMENTS = 150  # the most suspect are kept
MAX_FUNCTION_CHARACTERS = 12_000
MAX_EXPRESSIONS = 150  # in one statement
MAX_EDITS = 30_000  # of each of the two sorts
_COMMON = 4.0  # edits more common than this are tried before the built ones are even made
_RAREST = 8.0  # no budget reaches as far as this
_USE_OF_UNREAD = 2.0  # how much likelier an edit is if it reads a variable that nothing read
_WORD = re.compile(r"(?<![\w.])\w+(?!\w| [-+]?= )")
_MIRROR = str.maketrans("<", ">")

Suspect = tuple[float, Scope, ast.stmt]  # with its innocence


def general_edits(listings: Iterable[Listing], evidence: Evidence) -> Iterator[Edit]:
    """Edits to the code that failing cases run. They depend on nothing but the student's text."""
    suspects = [each for listing in listings for each in _suspects(listing, evidence)]
    suspects = sorted(suspects, key=lambda suspect: suspect[0])[:MAX_STATEMENTS]
    if not suspects:
        return
    least = suspects[0][0]
    suspects = [(innocence - least, scope, node) for innocence, scope, node in suspects]
    texts = {scope.listing.file: scope.listing.text for _, scope, _ in suspects}
    seen: set[object] = set()

    def new(edits: Iterable[Edit]) -> Iterator[Edit]:
        for edit in sorted(edits, key=lambda edit: edit.rarity):
            text, key = texts[edit.file], edit[:2]
            if key not in seen and any(text[a:b] != new for a, b, new in edit.splices):
                seen.add(key)
                yield edit

    simple = list(islice(_ranked(suspects, _simple), MAX_EDITS))
    simple += _repeated(simple, texts)
    yield from new(edit for edit in simple if edit.rarity < _COMMON)
    yield from new([*simple, *islice(_ranked(suspects, _built), MAX_EDITS)])


def _ranked(
    suspects: list[Suspect], edits: Callable[[Scope, ast.stmt], Iterator[Edit]]
) -> Iterator[Edit]:
    for innocence, scope, node in suspects:
        for file, splices, lines, kind, rarity, _ in edits(scope, node):
            if scope.unread and not scope.unread.isdisjoint(_WORD.findall(splices[-1].text)):
                rarity -= _USE_OF_UNREAD * (kind not in ("position", "indentation", "statement"))
            if rarity + innocence < _RAREST:
                yield Edit(file, splices, lines, kind, rarity + innocence)


def _editable(scope: Scope, node: ast.stmt) -> Iterator[ast.expr]:
    """The statement's expressions, less endless iterators and what is called on one."""
    for expression in own_expressions(node):
        parent = scope.listing.parents[expression]
        near = [expression, *(parent.args if isinstance(parent, ast.Call) else ())]
        is_called = getattr(parent, "func", None) is expression
        if not any(scope.types(each) & ENDLESS for each in (near if is_called else near[:1])):
            yield expression


def _simple(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    yield from statement_edits(scope, node)
    for expression in _editable(scope, node):
        yield from expression_edits(scope, expression)
        yield from name_edits(scope, expression)


def _built(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    if not scope.outer or node is scope.function:
        return
    for expression in _editable(scope, node):
        yield from built_edits(scope, expression)
    yield from moves(scope, node)
    for gap in gaps(scope):
        if node is (gap.after or gap.before):
            yield from insertions(scope, gap)


def _suspects(listing: Listing, evidence: Evidence) -> Iterator[Suspect]:
    scopes: dict[ast.AST, Scope] = {}
    ran = [node for node in statements_in(listing.tree) if evidence.ran(listing.file, node.lineno)]
    used = {
        getattr(each, "id", None) or getattr(each, "attr", None)
        for node in ran
        for each in own_expressions(node)
    }
    for node in statements_in(listing.tree) if ran else ():
        around = [node, *listing.ancestors(node)]
        home = next((each for each in around if isinstance(each, ast.FunctionDef)), listing.tree)
        if home is listing.tree:  # a constant is run as the file loads, and not by any case
            is_setting = isinstance(node, ast.Assign | ast.AnnAssign)
            is_used = is_setting and any(bound_name(n) in used - {None} for n in ast.walk(node))
            innocence = 2.0 if is_used else None
        else:
            innocence = _innocence(listing, evidence, node)
        if innocence is not None and not is_docstring(node) and _is_small(listing, node):
            if home not in scopes:
                scopes[home] = Scope(listing, evidence, home)
            yield innocence, scopes[home], node


def _is_small(listing: Listing, node: ast.stmt) -> bool:
    """Whether the statement and its function are of a size for which edits can be listed."""
    functions = [f for f in [node, *listing.ancestors(node)] if isinstance(f, ast.FunctionDef)]
    if any(listing.end(f) - listing.start(f) > MAX_FUNCTION_CHARACTERS for f in functions):
        return False
    return not any(islice(own_expressions(node), MAX_EXPRESSIONS, None))


def _innocence(listing: Listing, evidence: Evidence, node: ast.stmt) -> float | None:
    line = node.body[0].lineno if isinstance(node, ast.FunctionDef) else node.lineno
    innocence = evidence.innocence(listing.file, line)
    if innocence is None and isinstance(node, ast.FunctionDef):
        return evidence.innocence(listing.file, node.lineno)  # an inner one, defined and not called
    if innocence is None:
        # Failing cases may never reach a statement because it stands in the wrong place.
        parent = listing.parents[node]
        around = evidence.innocence(listing.file, getattr(parent, "lineno", 0))
        if around is not None and not isinstance(parent, ast.FunctionDef):
            return around + 4
    return innocence


def _repeated(edits: list[Edit], texts: dict[str, str]) -> Iterator[Edit]:
    """The same edit in several places, as in the two halves of a game search."""
    alike: defaultdict[object, dict[int, Edit]] = defaultdict(dict)
    for edit in edits:
        if len(edit.splices) == 1 and edit.rarity < _COMMON + 2:
            start, end, new = edit.splices[0]
            change = f"{texts[edit.file][start:end]} {new}".translate(_MIRROR)
            alike[edit.file, change.replace("min", "max")][start] = edit
            alike[edit.file, edit.lines, change][start] = edit
    for group in alike.values():
        if len(group) < 2:
            continue
        ordered = [group[start] for start in sorted(group)]
        teams = [*combinations(ordered, 2)] if len(ordered) <= 4 else []
        for team in teams + [tuple(ordered)] * (2 < len(ordered) <= 6):
            splices = tuple(edit.splices[0] for edit in team)
            if all(a.end <= b.start for a, b in combinations(splices, 2)):
                lines = tuple(dict.fromkeys(edit.lines[0] for edit in team))
                rarity = max(edit.rarity for edit in team) + 0.7 * len(lines) + len(ordered) / 5
                yield Edit(team[0].file, splices, lines, team[0].kind, rarity)
