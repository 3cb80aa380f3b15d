"""Whether a repair is one small edit to a real attempt, or would itself write the answer."""

import ast
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from .declarations import MISSING_IMPORT, MISSING_SELF, RESPELLING
from .edits import Edit
from .evidence import Evidence
from .listing import Listing, is_docstring, own_expressions, statements_in
from .scope import bound_name
from .slicing import is_misspelt

OWN_PER_ADDED = 3  # the student's own parts that must do the work, for each that the edit adds
_DISPLAYS = (ast.List, ast.Dict, ast.Set, ast.Constant)

Parts = Counter[str]  # the names, constants and operations in some code


def is_stub(listings: Sequence[Listing], evidence: Evidence) -> bool:
    """Whether the cases run into a function that was left as it came, or only return constants."""
    bodies = []
    for listing, function in _functions_run(listings, evidence):
        body = [node for node in function.body if not is_docstring(node)]
        match body:
            case [ast.Raise(lineno=line) as node] if evidence.raised(listing.file, line):
                if "NotImplementedError" in map(_label, ast.walk(node)):
                    return True
        bodies += body
    parts = [each for node in bodies for each in ast.walk(node)]
    return bool(bodies) and not any(isinstance(each, ast.Name) for each in parts)


def is_one_small_edit(
    edit: Edit,
    before: tuple[Sequence[Listing], Evidence],
    after: tuple[Sequence[Listing], Evidence],
    finished: Collection[str],
) -> bool:
    """Whether nearly all the code that gives the right answers is the student's own attempt.

    `finished` names the other questions' functions and the given ones, which the edit may not
    bring into use, unless it corrects their spelling. Code that does not run, or whose result is
    never used, counts for nothing.
    """
    if edit.borrowed or len(edit.lines) > 1:
        return False
    working = _parts(_working_statements(*after))
    attempt = _parts(_reachable_statements(*(after if _is_typo(edit, before[0]) else before)))
    if any(name in working and name not in attempt for name in finished):
        return False
    added = _parts(_reachable_statements(*after)) - attempt
    return (working - added).total() >= OWN_PER_ADDED * max((working & added).total(), 1)


def _is_typo(edit: Edit, listings: Sequence[Listing]) -> bool:
    """Whether the edit only makes the code say what it was plainly meant to."""
    start, end, new = edit.splices[0]
    old = [listing.text[start:end] for listing in listings if listing.file == edit.file]
    return edit.kind in ("syntax", RESPELLING, MISSING_SELF, MISSING_IMPORT) or (
        edit.kind == "misspelling" and is_misspelt(new, old)
    )


def _parts(statements: Iterable[ast.stmt]) -> Parts:
    parts = Parts()
    for statement in statements:
        parts.update(map(_label, own_expressions(statement)))
        if isinstance(statement, ast.If | ast.For | ast.While | ast.AugAssign):
            parts[_label(statement)] += 1
    return parts


def _label(node: ast.AST) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
        case ast.Constant(value):
            return f"<{value!r}>"
    return f"<{type(node).__name__}>"


def _functions_run(
    listings: Sequence[Listing], evidence: Evidence
) -> Iterator[tuple[Listing, ast.FunctionDef]]:
    for listing in listings:
        for node in statements_in(listing.tree):
            if isinstance(node, ast.FunctionDef) and evidence.ran(
                listing.file, node.body[0].lineno
            ):
                yield listing, node


def _lambdas_run(listings: Sequence[Listing], evidence: Evidence) -> list[ast.stmt]:
    """The top-level statements such as `f = lambda x: x + 1` that the cases ran."""
    return [
        node
        for listing in listings
        for node in listing.tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        if evidence.ran(listing.file, node.lineno)
    ]


def _reachable_statements(listings: Sequence[Listing], evidence: Evidence) -> list[ast.stmt]:
    """The statements of the functions that ran, of their classes, and of all that those mention."""
    definitions = [
        node
        for listing in listings
        for node in statements_in(listing.tree)
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
    ]
    lambdas = _lambdas_run(listings, evidence)
    run = [(listing.parents[each], each) for listing, each in _functions_run(listings, evidence)]
    reached = lambdas + [owner if isinstance(owner, ast.ClassDef) else each for owner, each in run]
    for node in reached:  # which grows as it is read
        names = {_label(each) for each in ast.walk(node)}
        reached += [each for each in definitions if each.name in names and each not in reached]
    return lambdas + list(dict.fromkeys(each for node in reached for each in statements_in(node)))


def _working_statements(listings: Sequence[Listing], evidence: Evidence) -> list[ast.stmt]:
    working = dict.fromkeys(_lambdas_run(listings, evidence))
    for listing, function in _functions_run(listings, evidence):
        ran = [node for node in statements_in(function) if evidence.ran(listing.file, node.lineno)]
        working |= dict.fromkeys(_of_use(listing, function, ran))
    return list(working)


def _of_use(listing: Listing, function: ast.FunctionDef, ran: list[ast.stmt]) -> list[ast.stmt]:
    """The statements on which the function's answer or effects may depend."""
    fresh = {
        bound_name(node.targets[0])
        for node in ran
        if isinstance(node, ast.Assign) and isinstance(node.value, _DISPLAYS)
    }
    useful: dict[ast.AST, None] = {}
    needed = {n for node in ran if isinstance(node, ast.Global | ast.Nonlocal) for n in node.names}
    count = -1
    while count < len(useful):
        count = len(useful)
        for node in ran:
            written = _only_writes(node, fresh)
            if node not in useful and (written is None or written & needed):
                useful |= dict.fromkeys([node, *listing.ancestors(node)])
        needed |= {_label(each) for node in ran if node in useful for each in own_expressions(node)}
    return [node for node in ran if node in useful]


def _only_writes(node: ast.stmt, fresh: Collection[str | None]) -> set[str] | None:
    """The local variables that a statement changes, or None if it may do more than that."""
    match node:
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            return {name}
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))) | ast.Assign(
            [ast.Subscript(ast.Name(name))]
        ) if name in fresh:
            return {name}
        case ast.Expr(ast.Call(ast.Name("print"))) | ast.If() | ast.For() | ast.While():
            return set()
        case ast.Expr(value) if not isinstance(value, ast.Call | ast.Yield | ast.YieldFrom):
            return set()
        case ast.Pass() | ast.Assert():
            return set()
    return None
