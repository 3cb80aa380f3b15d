"""What each top-level statement of a cell defines, uses and changes, found without running it.

A name too many would run a student's experiment, so `symtable` tells global names from local ones.
"""

import ast
import builtins
import contextlib
import re
import symtable
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from autograder.portable.dependencies import (
    COMPILE_ERRORS,
    TopLevel,
    assigned_names,
    is_main_guard,
    parse,
    reachable,
    top_level,
)
from autograder.portable.source import defined_names

from .cells import Cell, as_python

MAX_SCOPES = 1000  # in a cell that is read closely: `symtable` visits each for each name

_Scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef | ast.comprehension
_ASSIGNED = re.compile(r"^(\w+)[ \t]*(?::[^=\n]+)?=", re.MULTILINE)
_IMPORTED = re.compile(r"^(?:from \S+ )?import (.*)", re.MULTILINE)
_HARMLESS = set(vars(builtins)) - {"setattr"}


@dataclass(eq=False)
class Statement:
    cell: int  # its cell's index
    line: int
    text: str
    kind: str  # as in `TopLevel`, or "broken" for a whole cell
    binds: set[str]
    uses: set[str]  # global names, now or when a function in it is called
    uses_now: set[str]
    calls: set[str] = field(default_factory=set)  # a function's: when it is called
    stores_in: set[str] = field(default_factory=set)  # x, for `x[0] = 1` or `x.y = 1`
    may_change: set[str] = field(default_factory=set)  # x, for `x.append(1)` or `fill(x)`
    decorators: set[str] = field(default_factory=set)
    aliases: dict[str, set[str]] = field(default_factory=dict)  # y: {x}, for `y = x` or `y = x[0]`
    is_stub: bool = False

    @property
    def position(self) -> tuple[int, int]:
        return self.cell, self.line

    @cached_property
    def has_lambda(self) -> bool:
        return "lambda" in self.text

    @cached_property
    def dotted(self) -> set[str]:
        """x, for `x.y`."""
        return set(re.findall(r"\b(\w+)\.", self.text))


def statements_of(cell: Cell, index: int) -> list[Statement]:
    """Return a cell's statements. A text cell has statements only if it reads as code."""
    text = as_python(cell.text)
    if not cell.is_code and ("```" in text or not _binds_by_eye(text)):
        return []
    lines = text.split("\n")
    with contextlib.suppress(*COMPILE_ERRORS):  # `symtable` refuses more, such as a `nonlocal`
        found = list(top_level(parse(text)))
        if sum(isinstance(node, _Scope) for each in found for node in each.nodes) <= MAX_SCOPES:
            return [_statement(index, s, lines) for s in found if not is_main_guard(s.nodes[0])]
    binds = _binds_by_eye(text) if cell.is_code else set(defined_names(text))
    return [Statement(index, 1, text, "broken", binds, set(re.findall(r"\w+", text)), set())]


def _binds_by_eye(text: str) -> set[str]:
    imported = re.findall(r"\w+", " ".join(_IMPORTED.findall(text)))
    return {*defined_names(text), *_ASSIGNED.findall(text), *imported}


def _statement(cell: int, found: TopLevel, lines: list[str]) -> Statement:
    node, text = found.nodes[0], "\n".join(lines[found.lines])
    with warnings.catch_warnings(action="ignore"):
        table = symtable.symtable(text, "", "exec")
    top = table.get_symbols()
    binds = {each.get_name() for each in top if each.is_assigned() or each.is_imported()}
    now = {each.get_name() for each in top if each.is_referenced()}
    inner = list(_inner_globals(table))
    if isinstance(node, ast.AugAssign):
        now |= binds
    uses = now | {each.get_name() for each in inner}
    statement = Statement(cell, found.lines.start + 1, text, found.kind, binds, uses, uses)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        in_class = table.get_children()[-1].get_symbols() if statement.kind == "class" else []
        statement.uses_now = now | {each.get_name() for each in in_class if each.is_global()}
        statement.decorators = {_root(getattr(each, "func", each)) for each in node.decorator_list}
        statement.is_stub = _is_stub(node)
    statement.stores_in = {each.get_name() for each in inner if each.is_assigned()}
    _add_effects(statement, found.nodes)
    return statement


def _inner_globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    for child in table.get_children():
        yield from (symbol for symbol in child.get_symbols() if symbol.is_global())
        yield from _inner_globals(child)


def _add_effects(statement: Statement, parts: list[ast.AST]) -> None:
    for part in parts:
        if isinstance(part, ast.Attribute | ast.Subscript) and not isinstance(part.ctx, ast.Load):
            statement.stores_in.add(_root(part))
        elif isinstance(part, ast.Call):
            if isinstance(part.func, ast.Name):
                statement.calls.add(part.func.id)
                if part.func.id in _HARMLESS:
                    continue
            else:
                statement.may_change.add(_root(part.func))
            statement.may_change.update(map(_root, part.args))
    aliases = _aliases(parts, statement)
    for names in (statement.stores_in, statement.may_change):
        names |= with_aliased(names, aliases)
    for names in (statement.stores_in, statement.may_change, statement.calls):
        names &= statement.uses
    known = statement.uses | statement.binds
    for name in statement.binds & aliases.keys():
        statement.aliases[name] = with_aliased([name], aliases) & known - {name}


def with_aliased(names: Iterable[str], aliases: Mapping[str, set[str]]) -> set[str]:
    """Return `names`, and all the names whose values they may share."""
    return set(reachable(names, lambda name: aliases.get(name, ())))


def _aliases(parts: list[ast.AST], statement: Statement) -> dict[str, set[str]]:
    """Map each name to those whose values it may share. A function shares what it returns."""
    aliases: dict[str, set[str]] = defaultdict(set)
    for part in parts:
        match part:
            case ast.Assign(targets=targets, value=value):
                names = {name for target in targets for name in assigned_names(target)}
                shared = _shared(value) | (names if len(targets) > 1 else set())
            case (
                ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.NamedExpr(target=target, value=value)
                | ast.For(target=target, iter=value)
            ):
                names, shared = assigned_names(target), _shared(value)
            case ast.Return(value=ast.expr() as value) if statement.kind == "function":
                names, shared = statement.binds, _shared(value)
            case _:
                continue
        for name in names:
            aliases[name] |= shared
    return aliases


def _shared(value: ast.expr) -> set[str]:
    """Return the names whose values `value` may be, or may hold a part of, without copying."""
    match value:
        case ast.Name(id=name):
            return {name}
        case ast.Attribute(value=inner) | ast.Subscript(value=inner):
            return _shared(inner)
        case ast.Call(func=ast.Name(id="enumerate" | "zip" | "reversed"), args=inside):
            return {name for each in inside for name in _shared(each)}
        case ast.Call(func=inner):
            return _shared(inner)
        case ast.Tuple(elts=inside) | ast.List(elts=inside) | ast.Dict(values=inside):
            return {name for each in inside for name in _shared(each)}
        case ast.IfExp(body=one, orelse=other):
            return _shared(one) | _shared(other)
    return set()


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_stub(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return all(map(_is_stub, node.body))
        case ast.Raise(exc=ast.expr() as raised):
            return _root(getattr(raised, "func", raised)) == "NotImplementedError"
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )
