"""Edits to imports, parameters and the names that are defined. No case runs these lines."""

import ast
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from .edits import Edit
from .evidence import Evidence
from .listing import Listing

RESPELLING = "misspelt declaration"
MAX_DECLARATIONS = 500
_LIKENESS = 0.7
_CALLED_BY_PYTHON = ("__init__", "__lt__", "__eq__", "__hash__", "__len__")
_DATACLASS = re.compile(r"(?m)^@((?:dataclasses\.)?dataclass)(?:\(\)|\(order=False\))?$")


def declaration_edits(
    listing: Listing, evidence: Evidence, asked: str, finished: Collection[str]
) -> Iterator[Edit]:
    """`asked` is the question's name. No name in `finished` is changed."""
    if evidence.errors:
        yield from _respellings(listing, evidence, asked, finished)
        yield from _missing_selves(listing)
    if any("not supported between" in error for error in evidence.errors):
        for match in _DATACLASS.finditer(listing.text):
            ordered = (*match.span(), f"@{match[1]}(order=True)")
            yield listing.edit(listing.line_at(match.start()), "arguments", 1, ordered)


def _respellings(
    listing: Listing, evidence: Evidence, asked: str, finished: Collection[str]
) -> Iterator[Edit]:
    """Give a declaration that nothing reads a name that is nearly its own, and that is needed."""
    declared = list(_declared(listing))[:MAX_DECLARATIONS]
    read = Counter(filter(None, map(_name_read, listing.nodes)))
    missing = {word for error in evidence.errors for word in re.findall(r"'(\w+)'", error)}
    wanted = {asked, "dataclass", *_CALLED_BY_PYTHON, *missing}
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


def _missing_selves(listing: Listing) -> Iterator[Edit]:
    for method in listing.functions:
        names = [each.arg for each in method.args.args]
        is_method = isinstance(listing.parents[method], ast.ClassDef) and not method.decorator_list
        if is_method and "self" not in names:
            at = listing.text.index("(", listing.start(method)) + 1
            yield listing.edit(
                method.lineno, "arguments", 1, (at, at, "self, " if names else "self")
            )
