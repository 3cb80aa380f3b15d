"""Edits that put another of the student's names or expressions in place of one."""

import ast
import builtins
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

from ..dependencies import start_line
from .conditions import guesses
from .edits import Edit
from .listing import operand
from .roles import is_condition, is_value, is_whole_value
from .scope import BOOL, MAPPINGS, NUMBER, SEQUENCES, Scope, mismatch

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
_HOMES = {
    **dict.fromkeys(["deque", "defaultdict", "Counter", "OrderedDict"], "collections"),
    **dict.fromkeys(["heappush", "heappop", "heapify"], "heapq"),
    **dict.fromkeys(["inf", "sqrt", "log", "isqrt"], "math"),
    **dict.fromkeys(["count", "product", "combinations"], "itertools"),
    "deepcopy": "copy",
}
_FORGOTTEN_MODULES = {*_HOMES.values(), "random", "functools", "sys"} & sys.stdlib_module_names


def name_edits(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    if isinstance(node, ast.Attribute):
        yield from _other_attributes(scope, node)
    elif isinstance(node, ast.Name) and not scope.is_defined(node):
        yield from _undefined(scope, node)
    elif isinstance(node, ast.Name):
        yield from _other_names(scope, node)


def _confused_with(name: str) -> Iterator[tuple[str, float]]:
    for family in _CONFUSED:
        if name in family:
            for other in family:
                if other != name:
                    yield other, 2 if {name, other} == set(family[:2]) else 3.5


def _likeness(name: str, other: str) -> float:
    return round(SequenceMatcher(None, name.lower(), other.lower()).ratio(), 2)


def _other_names(scope: Scope, node: ast.Name) -> Iterator[Edit]:
    listing, types = scope.listing, scope.types(node)
    parent = listing.parents[node]
    if isinstance(parent, ast.Call) and parent.func is node:
        for other, rarity in _confused_with(node.id):
            if hasattr(builtins, other) or other in scope.global_names:
                yield listing.replace(node, other, "name", rarity)
        for function in () if hasattr(builtins, node.id) else listing.functions:
            if len(function.args.args) == len(parent.args):
                rarity = 5 - 2.5 * _likeness(node.id, function.name)
                yield listing.replace(node, function.name, "name", rarity)
        if not scope.is_local(node.id):
            return
    raised = scope.evidence.raised(listing.file, node.lineno)
    stored = isinstance(node.ctx, ast.Store)
    for variable in scope.variables(node):
        unlike = min(mismatch(types, variable.types), 1.5 if raised else 4)
        if isinstance(parent, ast.Return):
            unlike = min(unlike, 1)
        yield listing.replace(node, variable.text, "name", 3.3 + unlike + 1.2 * stored)
    if not scope.is_local(node.id) and node.id.isupper():
        for other in filter(str.isupper, scope.global_names):
            yield listing.replace(node, other, "name", 3)
    if node.id in scope.members(frozenset({scope.owner.name}) if scope.owner else frozenset()):
        yield listing.replace(node, f"self.{node.id}", "name", 3)


def _undefined(scope: Scope, node: ast.Name) -> Iterator[Edit]:
    """A name that has no value anywhere is misspelt, or was not imported."""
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
    if name in _FORGOTTEN_MODULES or name in _HOMES:
        line = f"from {_HOMES[name]} import {name}\n" if name in _HOMES else f"import {name}\n"
        top = [node, *listing.ancestors(node)][-2]
        assert isinstance(top, ast.stmt)
        offset = listing.line_start(start_line(top))
        yield listing.edit(node.lineno, "import", 0, (offset, offset, line))


def _other_attributes(scope: Scope, node: ast.Attribute) -> Iterator[Edit]:
    listing = scope.listing
    parent, end = listing.parents[node], listing.end(node)
    call = parent if isinstance(parent, ast.Call) and parent.func is node else None
    members = scope.members(scope.types(node.value))
    others = list(_confused_with(node.attr))
    others += [
        (name, 4.3 - _likeness(node.attr, name))
        for name, arity in members.items()
        if arity in ((0, len(call.args)) if call else (None,))
    ]
    if any(node.attr in error for error in scope.evidence.errors):
        known = [*dir(list), *dir(dict), *dir(set), "popleft"]
        known += [each.attr for each in listing.nodes if isinstance(each, ast.Attribute)]
        others += [(name, 1.5) for name in get_close_matches(node.attr, sorted(set(known)), 4)]
    for other, rarity in others:
        yield listing.edit(node.lineno, "name", rarity, (end - len(node.attr), end, other))


def built_edits(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    """The many edits that bring in another of the student's expressions."""
    listing = scope.listing
    if isinstance(node, ast.Call):
        yield from _added_arguments(scope, node)
    parent = listing.parents[node]
    if not is_value(listing, node) or isinstance(node, ast.Slice) or isinstance(parent, ast.Expr):
        return
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        yield from _added_filters(scope, node.generators[-1])
    rewrites = _conditions if is_condition(listing, node) else _values
    for text, kind, rarity in rewrites(scope, node):
        yield listing.replace(node, text, kind, rarity)


def _values(scope: Scope, node: ast.expr) -> Iterator[tuple[str, str, float]]:
    listing, types = scope.listing, scope.types(node)
    parent, source = listing.parents[node], listing.source(node)
    returned, whole = isinstance(parent, ast.Return), is_whole_value(listing, node)
    raised = scope.evidence.raised(listing.file, node.lineno)
    text = source if isinstance(node, ast.BinOp) else operand(source)
    for member, arity in scope.members(types).items():
        if arity is None and not isinstance(parent, ast.Attribute):
            yield f"{text}.{member}", "missing part", 3.5 if returned or raised else 5.5
    for other, other_types, rarity, _ in scope.values(node):
        unlike = mismatch(types, other_types)
        if returned or raised or types == {"NoneType"}:
            unlike = min(unlike, 1.5)
        if unlike < 4 and other != source:
            base = 4.3 if isinstance(node, ast.Constant) or returned else 5
            yield other, "expression", base + rarity + unlike
        if types == other_types == NUMBER and "inf" in source.lower():
            yield f"-{operand(other)}", "expression", 5 + rarity
        if other == source or (len(other) > 3 and other in source):
            continue
        if types == NUMBER and other_types <= NUMBER and not isinstance(node, ast.Constant):
            base = rarity + (4.5 if whole else 6.5)
            yield f"{text} + {other}", "missing part", base
            yield f"{operand(other)} * {operand(source)}", "missing part", base + 1
            yield f"{text} - {operand(other)}", "missing part", base + 2
            yield f"{operand(source)} / {operand(other)}", "missing part", base + 2
            for name in ("min", "max") if isinstance(parent, ast.Assign | ast.Call) else ():
                yield f"{name}({other}, {source})", "missing part", base + 2
        elif types & SEQUENCES and whole:
            joined = other if types & other_types else f"[{other}]"
            yield f"{text} + {joined}", "missing part", 5.5 + rarity + (not returned)
            yield f"{joined} + {text}", "missing part", 6 + rarity + (not returned)
        is_indexed = other_types & MAPPINGS or (other_types & SEQUENCES and types == NUMBER)
        if is_indexed and isinstance(node, ast.Name):
            yield f"{other}[{source}]", "missing part", 6 + rarity
        if returned and types & SEQUENCES and other_types == NUMBER:
            yield f"{operand(source)}[:{other}]", "missing part", 6 + rarity
        if returned and not isinstance(node, ast.Tuple):
            yield f"{source}, {other}", "missing part", 5.5 + rarity
            yield f"{other}, {source}", "missing part", 6 + rarity
    if returned and not isinstance(node, ast.Tuple):
        yield f"{source}, None", "missing part", 4.5
    if isinstance(node, ast.Constant) and types == BOOL:
        for condition in guesses(scope, node):
            yield condition.text, "expression", 4 + returned + condition.rarity
    if types == NUMBER and not isinstance(node, ast.Constant):
        for name in ("math.sqrt", "math.log", "sqrt", "log"):
            if name.partition(".")[0] in scope.global_names:
                yield f"{name}({source})", "missing part", 6


def _conditions(scope: Scope, node: ast.expr) -> Iterator[tuple[str, str, float]]:
    source = scope.listing.source(node)
    text = f"({source})" if isinstance(node, ast.BoolOp | ast.IfExp | ast.NamedExpr) else source
    is_part = isinstance(scope.listing.parents[node], ast.BoolOp | ast.UnaryOp)
    for other, _, rarity, _ in guesses(scope, node):
        if other != source:
            yield other, "condition", 5.5 + rarity
            if not is_part:
                yield f"{other} and {text}", "missing condition", 5.5 + rarity
                yield f"{other} or {text}", "missing condition", 5.8 + rarity
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        yield from _cheaper_routes(scope, node)


def _cheaper_routes(scope: Scope, test: ast.Compare) -> Iterator[tuple[str, str, float]]:
    """Where a key's presence is tested, its stored value may have to be compared too."""
    source = scope.listing.source
    if scope.types(test.comparators[0]) & MAPPINGS:
        stored = f"{source(test.comparators[0])}[{source(test.left)}]"
        absent = isinstance(test.ops[0], ast.NotIn)
        for value in scope.values(test):
            for sign in ("<", ">") if absent else (">=", ">", "<="):
                if value.types == NUMBER:
                    text = (
                        f"{source(test)} {'or' if absent else 'and'} {value.text} {sign} {stored}"
                    )
                    yield text, "missing condition", 4 + value.rarity


def _added_filters(scope: Scope, generator: ast.comprehension) -> Iterator[Edit]:
    last = [generator.iter, *generator.ifs][-1]
    end = scope.listing.end(last)
    for condition in guesses(scope, last):
        splice = end, end, f" if {condition.text}"
        yield scope.listing.edit(last.lineno, "missing condition", 5.5 + condition.rarity, splice)


def _added_arguments(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    """Pass one more argument, if the call raised or its function has a default for one."""
    listing = scope.listing
    name = listing.source(call.func).rpartition(".")[2]
    raised = any(f"{name}()" in error or "missing" in error for error in scope.evidence.errors)
    raised = raised and scope.evidence.raised(listing.file, call.lineno)
    optional = any(each.name == name and each.args.defaults for each in listing.functions)
    if not (raised or optional or name in scope.global_names):
        return
    texts = [listing.source(each) for each in [*call.args, *call.keywords]]
    for index in range(len(call.args) + 1) if raised else [len(call.args)]:
        for value in scope.values(call):
            arguments = ", ".join([*texts[:index], value.text, *texts[index:]])
            text = f"{listing.source(call.func)}({arguments})"
            rarity = value.rarity + (3.5 if raised or optional else 7)
            yield listing.replace(call, text, "arguments", rarity)
