"""Edits that change, delete or move one statement."""

import ast
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from itertools import combinations

from .edits import Edit, Proposal, Rewrite
from .expressions import operator_edits
from .gaps import Gap, gaps
from .listing import JUMPS, blocks_of, own_expressions
from .scope import NUMBER, Scope, may_be, mismatch

_MAX_MOVED_LINES = 6


def statement_edits(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    listing = scope.listing
    match node:
        case ast.AugAssign(target, _, value) | ast.Assign([target], value):
            yield from operator_edits(scope, target, value)
        case ast.FunctionDef():
            yield from _shared_defaults(scope, node)
            yield from _indentation(scope, node) if len(scope.outer) > 1 else ()
            return
    for text, rarity in _rewritten(scope, node):
        yield listing.replace(node, text, "statement", rarity)
    if scope.outer:
        yield from _other_parameters(scope, node)
        yield from _exchanged_names(scope, node)
        yield from _keywords(scope, node)
        yield from _deletions(scope, node)
        yield from _indentation(scope, node)


def _other_parameters(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    """Take the next or the previous parameter for each of a pair, as `a, b` for `x, y`."""
    listing, parameters = scope.listing, [each.arg for each in scope.outer[0].args.args]
    uses = [e for e in own_expressions(node) if isinstance(e, ast.Name) and e.id in parameters]
    for pair in combinations(sorted({parameters.index(use.id) for use in uses}), 2):
        for shift in (1, -1, 2, -2):
            if pair[0] + shift >= 0 and pair[1] + shift < len(parameters):
                others = {parameters[at]: parameters[at + shift] for at in pair}
                chosen = [use for use in uses if use.id in others]
                splices = [(listing.start(use), listing.end(use), others[use.id]) for use in chosen]
                yield listing.edit(node.lineno, "name", 4 if len(uses) == 2 else 6, *splices)


def _exchanged_names(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    """Write each of two variables of one type wherever the statement has the other."""
    listing = scope.listing
    uses = [e for e in own_expressions(node) if isinstance(e, ast.Name) and scope.is_local(e.id)]
    types = {use.id: scope.types(use) for use in uses}
    for a, b in combinations(types, 2):
        if mismatch(types[a], types[b]) <= 1:
            others = {a: b, b: a}
            splices = [
                (listing.start(u), listing.end(u), others[u.id]) for u in uses if u.id in others
            ]
            yield listing.edit(node.lineno, "order", 4.3, *splices)


def _rewritten(scope: Scope, node: ast.stmt) -> Iterator[Rewrite]:
    source = scope.listing.source
    newline = "; " if (indent := scope.listing.indent(node)) is None else f"\n{indent}"
    match node:
        case ast.Assign([target], value):
            yield from _assignments(scope, node, target, value)
        case ast.AugAssign(target, ast.Add(), value) if may_be(scope.types(target), {"list"}):
            yield f"{source(target)}.append({source(value)})", 3.5
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield f"{source(left)} = {source(right)}", 0
        case ast.Expr(ast.Call(ast.Name("print"), [value])):
            yield f"return {source(value)}", 3
        case ast.Expr(value) if not isinstance(value, ast.Constant):
            yield from _dropped_results(scope, value, newline)
        case ast.Return(value):
            yield from _returns(scope, node, value, newline)
        case ast.Break():
            yield from [("continue", 2.5), ("return", 5)]
        case ast.Continue() | ast.Pass():
            yield from [("break", 3), ("continue", 3), ("return", 5)]


def _assignments(
    scope: Scope, node: ast.stmt, target: ast.expr, value: ast.expr
) -> Iterator[Rewrite]:
    name, text = scope.listing.source(target), scope.listing.source(value)
    if may_be(scope.types(value), NUMBER) and not isinstance(value, ast.Constant):
        yield from ((f"{name} = {best}({name}, {text})", 4) for best in ("max", "min"))
    if isinstance(value, ast.Call) and may_be(scope.types(value), {"NoneType"}):
        yield text, 2.5
    if isinstance(target, ast.Name):
        if scope.types(target) & {"list"}:
            yield f"{name}[:] = {text}", 5.5
        if isinstance(value, ast.Call) and scope.types(value) == {"tuple"}:
            yield from [(f"{name}, _ = {text}", 4.5), (f"_, {name} = {text}", 4.5)]
    if isinstance(value, ast.Name | ast.Attribute | ast.Subscript) and scope.may_change(text):
        yield f"{text} = {name}", 5.5
    if isinstance(target, ast.Subscript):
        yield f"del {name}", 6.5
    match value:
        case ast.List([item]) | ast.Set([item]):
            method = "append" if isinstance(value, ast.List) else "add"
            yield f"{name}.{method}({scope.listing.source(item)})", 3.5


def _dropped_results(scope: Scope, value: ast.expr, newline: str) -> Iterator[Rewrite]:
    source, text = scope.listing.source, scope.listing.source(value)
    is_none = scope.types(value) == {"NoneType"}
    yield f"return {text}", 5 if is_none else 2.5
    if not is_none:
        mentioned = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
        for variable in scope.variables(value):
            yield f"{variable.text} = {text}", 3 if variable.text in mentioned else 5
        for test, answer in ((text, "True"), (f"not {text}", "False"), (f"not {text}", "None")):
            yield f"if {test}:{newline}    return {answer}", 5
    match value:
        case ast.Call(ast.Attribute(table, "setdefault"), [key, item]):
            yield f"{source(table)}[{source(key)}] = {source(item)}", 2
        case ast.Call(ast.Attribute(owner, "append" | "add"), [item]):
            if may_be(scope.types(owner), {"tuple"}):
                yield f"{source(owner)} += ({source(item)},)", 3
            yield f"{source(owner)} = {source(owner)} + [{source(item)}]", 5.5


def _returns(
    scope: Scope, node: ast.stmt, value: ast.expr | None, newline: str
) -> Iterator[Rewrite]:
    listing = scope.listing
    if any(isinstance(each, ast.For | ast.While) for each in listing.ancestors(node)):
        yield from [("continue", 3.5), ("break", 3.5)]
        if isinstance(value, ast.Call):
            text = listing.source(value)
            for test in ("is not None", "") if newline != "; " else ():
                check = f"if found {test}".rstrip()
                yield f"found = {text}{newline}{check}:{newline}    return found", 4
    match value:
        case None:
            yield from ((f"return {variable.text}", 3) for variable in scope.variables(node))
            yield from ((f"return {text}", 3.5) for text in ("True", "False", "[]", "0"))
        case ast.Call(ast.Attribute(owner)) if scope.types(value) == {"NoneType"}:
            yield f"{listing.source(value)}{newline}return {listing.source(owner)}", 1.5


def _keywords(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    listing = scope.listing
    start = listing.start(node)

    def change(old: str, new: str, rarity: float) -> Edit:
        return listing.edit(node.lineno, "keyword", rarity, (start, start + len(old), new))

    if isinstance(node, ast.While):
        yield change("while", "if", 4.5)
    elif listing.is_elif(node):
        yield change("elif", "if", 3.5)
    elif isinstance(node, ast.If):
        if not node.orelse:
            yield change("if", "while", 4)
        block = listing.block(node)
        if node is not block[0] and isinstance(block[block.index(node) - 1], ast.If):
            yield change("if", "elif", 4)
    match node:
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            first = scope.outer[0].body[0]
            words = ["nonlocal"] * (len(scope.outer) > 1) + ["global"] * (
                name in scope.global_names
            )
            for word in words if (indent := listing.indent(first)) else ():
                offset = listing.whole_lines(first)[0]
                splice = offset, offset, f"{indent}{word} {name}\n"
                yield listing.edit(node.lineno, "keyword", 3.5, splice)


def _shared_defaults(scope: Scope, function: ast.FunctionDef) -> Iterator[Edit]:
    """A default such as `[]` is shared by all calls, so make a new one for each."""
    listing, arguments, first = scope.listing, function.args, function.body[0]
    indent, offset = listing.indent(first), listing.whole_lines(first)[0]
    for argument, default in zip(arguments.args[::-1], arguments.defaults[::-1], strict=False):
        if indent and isinstance(default, ast.List | ast.Dict | ast.Set | ast.Call):
            name = argument.arg
            fresh = f"{indent}{name} = {listing.source(default)} if {name} is None else {name}\n"
            splices = (
                (listing.start(default), listing.end(default), "None"),
                (offset, offset, fresh),
            )
            yield listing.edit(default.lineno, "shared default", 0, *splices)


def _removal(scope: Scope, node: ast.stmt) -> tuple[int, int, str]:
    listing = scope.listing
    if listing.is_elif(node):
        return *listing.whole_lines(node), ""
    if listing.indent(node) is None or len(listing.block(node)) == 1:
        return listing.start(node), listing.end(node), "pass"
    return *listing.whole_lines(node), ""


def _length(node: ast.stmt) -> int:
    return (node.end_lineno or 0) - node.lineno + 1


def _deletions(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    listing = scope.listing
    if _length(node) <= _MAX_MOVED_LINES:
        rarity = 2.8 if isinstance(node, (*JUMPS, ast.If)) else 3.5
        yield listing.edit(node.lineno, "extra statement", rarity, _removal(scope, node))
    if isinstance(node, ast.If):
        yield listing.replace(node.test, "True", "extra condition", 3.6)
        if node.orelse:
            yield listing.replace(node.test, "False", "extra condition", 4.5)


def _indentation(scope: Scope, node: ast.stmt) -> Iterator[Edit]:
    """Take the end of a block out of it, or take the statements that follow a block into it."""
    listing = scope.listing
    if (indent := listing.indent(node)) is None or not (blocks := blocks_of(node)):
        return
    inner, block = blocks[-1], listing.block(node)
    while listing.is_elif(inner[0]):
        inner = blocks_of(inner[0])[-1]
    if (inner_indent := listing.indent(inner[0])) is None:
        return
    after = block[block.index(node) + 1 :]
    moves = [(inner[-count:], indent) for count in range(1, min(len(inner), 5))]
    moves += [(after[:count], inner_indent) for count in range(1, min(len(after), 4) + 1)]
    for moved, new_indent in moves:
        splice = *listing.whole_lines(moved[0], moved[-1]), listing.reindented(moved, new_indent)
        yield listing.edit(moved[0].lineno, "indentation", 2 + len(moved) / 2, splice)
    if isinstance(node, ast.For | ast.While) and isinstance(inner[-1], ast.If):
        yield from _else_after_loop(scope, inner[-1], indent)


def _else_after_loop(scope: Scope, last: ast.If, indent: str) -> Iterator[Edit]:
    """An `else: return` at the end of a loop's body is often meant for when the loop is over."""
    listing = scope.listing
    if last.orelse and isinstance(last.orelse[0], ast.If) and listing.is_elif(last.orelse[0]):
        yield from _else_after_loop(scope, last.orelse[0], indent)
    elif last.orelse and listing.indent(last.orelse[0]):
        start = listing.whole_lines(last.body[-1])[1]
        splice = start, listing.whole_lines(last)[1], listing.reindented(last.orelse, indent)
        yield listing.edit(last.orelse[0].lineno, "indentation", 2.5, splice)


def moves(scope: Scope, node: ast.stmt) -> Iterator[Proposal]:
    """Put the statement somewhere else in its function: the nearer, the likelier."""
    listing = scope.listing
    if listing.indent(node) is None or _length(node) > _MAX_MOVED_LINES:
        return
    start, end = listing.whole_lines(node)
    around = set(listing.ancestors(node))
    lines = [each.lineno for each in scope.statements]

    def move(gap: Gap, _text: str, kind: str, rarity: float) -> Edit:
        insertion = gap.offset, gap.offset, listing.reindented([node], gap.indent)
        return listing.edit(node.lineno, kind, rarity, _removal(scope, node), insertion)

    for gap in gaps(scope):
        inside = start <= listing.start(gap.owner) < end
        if not inside and node not in (gap.before, gap.after):
            passed = abs(bisect_right(lines, node.lineno) - bisect_right(lines, gap.line))
            distance = passed / 2 + (gap.owner not in around)
            yield (
                3.5 + min(distance, 4) + (gap.after is None) / 2,
                "",
                "position",
                partial(move, gap),
            )
