"""All the general edits of a program, the likeliest first."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import combinations, islice
from operator import itemgetter

from .building import built_expressions
from .edits import Edit, Maker, Place, Proposal
from .evidence import Evidence
from .expressions import reordering_edits, rewritten_expressions
from .gaps import gaps
from .insertions import insertions, other_updates
from .listing import Listing, is_docstring, own_expressions, statements_in
from .names import name_edits, other_names
from .scope import ENDLESS, Scope, bound_name
from .statements import moves, statement_edits

MAX_STATEMENTS = 150  # the most suspect are kept
MAX_FUNCTION_CHARACTERS = 12_000
MAX_EXPRESSIONS = 150  # in one statement
MAX_EDITS = 30_000  # of each of the two sorts
_COMMON = 4.5  # edits more common than this are tried before the rest are put in order
_NEAR_HELPFUL = 1.2  # how much likelier an edit is on a line where another has mended some cases
_IN_SIGNATURE = 1.5  # a default value is seldom at fault
_TRUSTED = 3.0  # the innocence of a function that has passed its own question
_RAREST = 8.0  # no budget reaches as far as this
_USE_OF_UNREAD = 2.0  # how much likelier an edit is if it reads a variable that nothing read
_READ_NOTHING_NEW = {"position", "indentation", "statement", "order"}
_SHIFT = re.compile(r" [-+] 1(?=\)?$)")
_MIRROR = str.maketrans("<", ">")

Suspect = tuple[float, Scope, ast.stmt]  # with its innocence
Ranked = tuple[float, str, str, Maker, Place | None]  # a proposal, and its statement's place


def general_edits(
    listings: Iterable[Listing],
    evidence: Evidence,
    trusted: Container[str] = (),
    helpful: Iterable[Edit] = (),
) -> Iterator[Edit]:
    """Edits to the code that failing cases run. They depend on nothing but the student's text.

    `trusted` names the functions that have passed their own questions. `helpful` is read once the
    common edits have been tried. It should then have those that mended some cases.
    """
    suspects = [each for listing in listings for each in _suspects(listing, evidence, trusted)]
    suspects = sorted(suspects, key=lambda suspect: suspect[0])[:MAX_STATEMENTS]
    if not suspects:
        return
    least = suspects[0][0]
    suspects = [(innocence - least, scope, node) for innocence, scope, node in suspects]
    texts = {scope.listing.file: scope.listing.text for _, scope, _ in suspects}
    seen: set[object] = set()

    def new(edits: Iterable[Edit]) -> Iterator[Edit]:
        for edit in edits:
            text, key = texts[edit.file], edit.variant
            if key not in seen and any(text[a:b] != new for a, b, new in edit.splices):
                seen.add(key)
                yield edit

    simple, built = _ranked(suspects, _simple), _ranked(suspects, _built)
    made = list(_made(each for each in simple if each[0] < _COMMON + 1))
    simple += _ranked_as_they_are(_repeated(made, texts))
    yield from new(_made(each for each in simple + built if each[0] < _COMMON))
    promising = {Place(edit.file, line) for edit in helpful for line in edit.lines}
    rare = (
        (rarity - _NEAR_HELPFUL * (place in promising), text, kind, make, place)
        for rarity, text, kind, make, place in simple + built
        if rarity >= _COMMON
    )
    yield from new(_made(rare))


def _made(proposals: Iterable[Ranked]) -> Iterator[Edit]:
    for rarity, text, kind, make, _ in sorted(proposals, key=itemgetter(0)):
        yield make(text, kind, rarity)


def _ranked(
    suspects: list[Suspect], propose: Callable[[Scope, ast.stmt], Iterator[Proposal]]
) -> list[Ranked]:
    ranked: list[Ranked] = []
    for innocence, scope, node in suspects:
        reads_unread, place = _reader_of(scope.unread), Place(scope.listing.file, node.lineno)
        for rarity, text, kind, make in propose(scope, node):
            if reads_unread and kind not in _READ_NOTHING_NEW and reads_unread(text):
                rarity -= _USE_OF_UNREAD
            if rarity + innocence < _RAREST:
                ranked.append((rarity + innocence, text, kind, make, place))
        if len(ranked) > MAX_EDITS:
            break
    return ranked


def _ranked_as_they_are(edits: Iterable[Edit]) -> list[Ranked]:
    return [(*each, None) for each in _proposed(edits)]


def _reader_of(names: frozenset[str]) -> Callable[[str], object] | None:
    """What tells whether some code reads one of these variables."""
    pattern = rf"(?<![\w.])(?:{'|'.join(sorted(names))})(?!\w| [-+]?= )"
    return re.compile(pattern).search if names else None


def _proposed(edits: Iterable[Edit]) -> Iterator[Proposal]:
    for edit in edits:
        yield edit.rarity, edit.splices[-1].text, edit.kind, partial(_with_rarity, edit)


def _with_rarity(edit: Edit, _text: str, kind: str, rarity: float) -> Edit:
    return Edit(edit.file, edit.splices, edit.lines, kind, rarity)


def _editable(scope: Scope, node: ast.stmt) -> Iterator[ast.expr]:
    """The statement's expressions, less endless iterators and what is called on one."""
    for expression in own_expressions(node):
        parent = scope.listing.parents[expression]
        near = [expression, *(parent.args if isinstance(parent, ast.Call) else ())]
        is_called = getattr(parent, "func", None) is expression
        if not any(scope.types(each) & ENDLESS for each in (near if is_called else near[:1])):
            yield expression


def _simple(scope: Scope, node: ast.stmt) -> Iterator[Proposal]:
    yield from _proposed(statement_edits(scope, node))
    for expression in _editable(scope, node):
        yield from _proposed(reordering_edits(scope, expression))
        yield from rewritten_expressions(scope, expression)
        yield from other_names(scope, expression)
        yield from _proposed(name_edits(scope, expression))


def _built(scope: Scope, node: ast.stmt) -> Iterator[Proposal]:
    if not scope.outer or node is scope.function:
        return
    for expression in _editable(scope, node):
        yield from built_expressions(scope, expression)
    yield from moves(scope, node)
    yield from other_updates(scope, node)
    for gap in gaps(scope):
        if node is (gap.after or gap.before):
            yield from insertions(scope, gap)


def _suspects(listing: Listing, evidence: Evidence, trusted: Container[str]) -> Iterator[Suspect]:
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
            innocence += _IN_SIGNATURE * isinstance(node, ast.FunctionDef)
            is_trusted = any(getattr(each, "name", "") in trusted for each in around)
            yield innocence + _TRUSTED * is_trusted, scopes[home], node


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
        if len(edit.splices) == 1:
            start, end, new = edit.splices[0]
            old = texts[edit.file][start:end]
            change = f"{old} {new}".translate(_MIRROR)
            alike[edit.file, change.replace("min", "max")][start] = edit
            alike[edit.file, edit.lines, change][start] = edit
            if shift := _SHIFT.search(new):  # as in `a[i - 1] == b[j - 1]`
                alike[edit.file, edit.lines, shift[0]][start] = edit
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
