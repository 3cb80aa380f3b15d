"""Edits to imports, parameters and the names that are defined."""

import ast
import builtins
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from ..dependencies import start_line
from .edits import Edit
from .evidence import Evidence
from .listing import Listing
from .scope import bound_name

RESPELLING, MISSING_SELF, MISSING_IMPORT = "misspelt declaration", "missing self", "import"
MAX_DECLARATIONS = 500
_LIKENESS = 0.65
_HOMES = {
    **dict.fromkeys(["deque", "defaultdict", "Counter", "OrderedDict"], "collections"),
    **dict.fromkeys(["heappush", "heappop", "heapify"], "heapq"),
    **dict.fromkeys(["inf", "sqrt", "log", "isqrt"], "math"),
    **dict.fromkeys(["count", "product", "combinations"], "itertools"),
    "deepcopy": "copy",
}
_FORGOTTEN_MODULES = {*_HOMES.values(), "random", "functools", "sys"} & sys.stdlib_module_names
_CALLED_BY_PYTHON = ("__init__", "__lt__", "__eq__", "__hash__", "__len__")
_DATACLASS = re.compile(r"(?m)^@((?:dataclasses\.)?dataclass)(?:\(\)|\(order=False\))?$")


def declaration_edits(
    listing: Listing, evidence: Evidence, asked: str, finished: Collection[str]
) -> Iterator[Edit]:
    """`asked` is the question's name. No name in `finished` is changed."""
    if evidence.errors:
        missing = {word for error in evidence.errors for word in re.findall(r"\w+", error)}
        unbound = _unbound(listing, missing)[:MAX_DECLARATIONS]
        yield from _missing_imports(listing, evidence, unbound)
        yield from _respellings(listing, {asked, *missing, *(n.id for n in unbound)}, finished)
        yield from _missing_selves(listing, missing)
    if any("not supported between" in error for error in evidence.errors):
        for match in _DATACLASS.finditer(listing.text):
            ordered = (*match.span(), f"@{match[1]}(order=True)")
            yield listing.edit(listing.line_at(match.start()), "arguments", 1, ordered)


def _unbound(listing: Listing, missing: set[str]) -> list[ast.Name]:
    """The uses of names that the file never sets, or that an error says are `missing`."""
    bound = {*map(bound_name, listing.nodes), *dir(builtins)} - missing
    names = (node for node in listing.nodes if isinstance(node, ast.Name))
    return sorted((node for node in names if node.id not in bound), key=listing.start)


def _missing_imports(
    listing: Listing, evidence: Evidence, unbound: list[ast.Name]
) -> Iterator[Edit]:
    """Each is put above the first use of its name, and points at a use that raised an error."""
    for name in sorted({node.id for node in unbound} & {*_FORGOTTEN_MODULES, *_HOMES}):
        uses = [node for node in unbound if node.id == name]
        top = [uses[0], *listing.ancestors(uses[0])][-2]
        assert isinstance(top, ast.stmt)
        offset = listing.line_start(start_line(top))
        text = f"from {_HOMES[name]} import {name}\n" if name in _HOMES else f"import {name}\n"
        shown = min(uses, key=lambda node: not evidence.raised(listing.file, node.lineno))
        yield listing.edit(shown.lineno, MISSING_IMPORT, 0, (offset, offset, text))


def _respellings(listing: Listing, needed: set[str], finished: Collection[str]) -> Iterator[Edit]:
    """Give a declaration that nothing reads a name that is nearly its own, and that is needed."""
    declared = list(_declared(listing))[:MAX_DECLARATIONS]
    read = Counter(filter(None, map(_name_read, listing.nodes)))
    wanted = {"dataclass", *_CALLED_BY_PYTHON, *needed}
    for name, node in declared:
        is_read = read[name] > isinstance(node, ast.Name)  # a decorator is itself a reading
        if is_read or name in finished or name in wanted or name in sys.stdlib_module_names:
            continue
        is_module = isinstance(node, ast.ImportFrom) and not node.level
        choices = sorted(sys.stdlib_module_names if is_module else wanted)
        start = (
            listing.end(node) - len(name) if type(node) is ast.Attribute else listing.start(node)
        )
        if found := re.compile(rf"\b{re.escape(name)}\b").search(listing.text, start):
            line = listing.line_at(found.start())
            for other in get_close_matches(name, choices, 2, _LIKENESS):
                yield listing.edit(line, RESPELLING, 0, (*found.span(), other))


def _name_read(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Load()) | ast.Attribute(_, name, ast.Load()):
            return name
    return None


def _declared(listing: Listing) -> Iterator[tuple[str, ast.AST]]:
    """Each name that is declared, with the node in which it stands."""
    for node in listing.nodes:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name, node
                for decorator in node.decorator_list:
                    if isinstance(called := getattr(decorator, "func", decorator), ast.Name):
                        yield called.id, called
            case ast.alias(name) | ast.ImportFrom(str(name)) | ast.Attribute(_, name, ast.Store()):
                yield name, node
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                if isinstance(listing.parents[node], ast.Module | ast.ClassDef):
                    yield name, node


def _missing_selves(listing: Listing, missing: Collection[str]) -> Iterator[Edit]:
    """Add `self` to a method's parameters, or to a variable that is `missing` as an attribute."""
    for method in listing.functions:
        if not isinstance(listing.parents[method], ast.ClassDef) or method.decorator_list:
            continue
        if "self" not in (names := [each.arg for each in method.args.args]):
            at = listing.text.index("(", listing.start(method)) + 1
            text = "self, " if names else "self"
            yield listing.edit(method.lineno, MISSING_SELF, 1, (at, at, text))
        for node in ast.walk(method):
            match node:
                case ast.Name(name, ast.Store()) if name in missing:
                    at = listing.start(node)
                    yield listing.edit(node.lineno, MISSING_SELF, 1, (at, at, "self."))
