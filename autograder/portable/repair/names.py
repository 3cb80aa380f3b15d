"""Edits that put another name in place of one."""

import ast
import builtins
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache, partial

from .edits import Edit, Proposal, Rewrite
from .scope import Scope, mismatch

_CONFUSED = [
    ("min", "max", "sum"),
    ("any", "all"),
    ("sorted", "reversed", "list"),
    ("list", "set", "tuple"),
    ("pop", "popleft"),
    ("append", "appendleft", "extend"),
    ("append", "add"),
    ("extend", "extendleft"),
    ("add", "update"),
    ("remove", "discard", "pop"),
    ("sort", "reverse"),
    ("keys", "values", "items"),
    ("copy", "deepcopy"),
    ("log", "log2", "log10", "sqrt"),
    ("floor", "ceil"),
    ("index", "count"),
    ("nlargest", "nsmallest"),
]


def name_edits(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, ast.Attribute):
        yield from _other_attributes(scope, node)
    elif isinstance(node, ast.Name) and not scope.is_defined(node):
        yield from _undefined(scope, node)


def other_names(scope: Scope, node: ast.expr) -> Iterator[Proposal]:
    if isinstance(node, ast.Name) and scope.is_defined(node):
        replace = partial(scope.listing.replace, node)
        for name, rarity in _other_names(scope, node):
            yield rarity, name, "name", replace


def _confused_with(name: str) -> Iterator[tuple[str, float]]:
    for family in _CONFUSED:
        if name in family:
            for other in family:
                if other != name:
                    yield other, 2 if {name, other} == set(family[:2]) else 3.5


@lru_cache(maxsize=1024)
def _likeness(name: str, other: str) -> float:
    return round(SequenceMatcher(None, name.lower(), other.lower()).ratio(), 2)


def _other_names(scope: Scope, node: ast.Name) -> Iterator[Rewrite]:
    listing, types = scope.listing, scope.types(node)
    parent = listing.parents[node]
    if isinstance(parent, ast.Call) and parent.func is node:
        for other, rarity in _confused_with(node.id):
            if hasattr(builtins, other) or other in scope.global_names:
                yield other, rarity
        for function in () if hasattr(builtins, node.id) else listing.functions:
            if len(function.args.args) == len(parent.args):
                rarity = 5 - 2.5 * _likeness(node.id, function.name)
                yield function.name, rarity
        if not scope.is_local(node.id):
            return
    raised = scope.evidence.raised(listing.file, node.lineno)
    stored = isinstance(node.ctx, ast.Store)
    for variable in scope.variables(node):
        unlike = min(mismatch(types, variable.types), 1.5 if raised else 4)
        if isinstance(parent, ast.Return):
            unlike = min(unlike, 1)
        yield variable.text, 3.3 + unlike + 1.8 * stored
    if not scope.is_local(node.id) and node.id.isupper():
        for other in filter(str.isupper, scope.global_names):
            yield other, 3
    own_type = frozenset({scope.owner.name} if scope.owner else ())
    if node.id in {**scope.methods(own_type), **scope.attributes(own_type)}:
        yield f"self.{node.id}", 3


def _undefined(scope: Scope, node: ast.Name) -> Iterator[Edit]:
    """A name that has no value anywhere may be misspelt."""
    listing, name = scope.listing, node.id
    uses = [each for each in scope.nodes if isinstance(each, ast.Name) and each.id == name]
    uses = sorted(uses or [node], key=listing.start)
    others = [variable.text for variable in scope.variables(node)]
    known = [*scope.global_names, *(n for n in dir(builtins) if not n.endswith("Error"))]
    others += get_close_matches(name, known, 3) + [f"self.{name}"] * bool(scope.owner)
    for other in others:
        rarity = 2.5 - 2.5 * _likeness(name, other)
        yield listing.replace(node, other, "misspelling", rarity + (len(uses) > 1))
        if len(uses) > 1:
            splices = [(listing.start(use), listing.end(use), other) for use in uses]
            yield listing.edit(uses[0].lineno, "misspelling", rarity, *splices)


def _other_attributes(scope: Scope, node: ast.Attribute) -> Iterator[Edit]:
    listing = scope.listing
    parent, end = listing.parents[node], listing.end(node)
    call = parent if isinstance(parent, ast.Call) and parent.func is node else None
    types = scope.types(node.value)
    if call:
        members = [name for name, n in scope.methods(types).items() if n in (0, len(call.args))]
    else:
        members = list(scope.attributes(types))
    others = list(_confused_with(node.attr))
    others += [(name, 4.3 - _likeness(node.attr, name)) for name in members]
    if any(node.attr in error for error in scope.evidence.errors):
        known = [*dir(list), *dir(dict), *dir(set), "popleft"]
        known += [each.attr for each in listing.nodes if isinstance(each, ast.Attribute)]
        others += [(name, 1.5) for name in get_close_matches(node.attr, sorted(set(known)), 4)]
    for other, rarity in others:
        yield listing.edit(node.lineno, "name", rarity, (end - len(node.attr), end, other))
