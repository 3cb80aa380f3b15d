"""Rewrites that call, copy or add to an expression, as the type of its value allows."""

import ast
from collections.abc import Iterator

from .edits import Rewrite
from .roles import is_whole_value
from .scope import CONTAINERS, MAPPINGS, MUTABLE, NUMBER, SEQUENCES, Scope, may_be

INFINITY = 'float("inf")'


def calls(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    source = scope.listing.source
    match node:
        case ast.Subscript(table, key) if not isinstance(key, ast.Slice):
            name, types = scope.listing.operand(table), scope.types(table)
            if may_be(types, {"function", "builtin_function_or_method"}):
                yield f"{name}({source(key)})", 2
            if types & MAPPINGS:
                for default in ("", ", 0", f", {INFINITY}"):
                    yield f"{name}.get({source(key)}{default})", 5
            if types & MUTABLE and source(key) in ("0", "-1"):
                yield f"{name}.pop({source(key).replace('-1', '')})", 3.5
        case ast.Attribute() | ast.Name() if any("function" in t for t in scope.types(node)):
            yield f"{source(node)}()", 3
        case ast.Call(function, arguments, keywords):
            name, texts = source(function), [source(each) for each in [*arguments, *keywords]]
            for index in range(len(texts)):
                rest = ", ".join(texts[:index] + texts[index + 1 :])
                yield f"{name}({rest})", 2 if name.endswith("pop") else 4.5
            for extra, rarity in _further_arguments(name.rpartition(".")[2], texts):
                yield f"{name}({', '.join([*texts, extra])})", rarity
            if len(texts) == 1 and scope.types(function) & CONTAINERS:
                yield f"{name}[{texts[0]}]", 1.5
            if not texts and not any("function" in t for t in scope.types(function)):
                yield name, 2.5
            if name == "range" and len(texts) == 1:
                yield from [(f"range(1, {texts[0]})", 4), (f"range(len({texts[0]}))", 4)]
            if name.endswith(".insert") and len(texts) == 2:
                yield f"{name.removesuffix('insert')}append({texts[1]})", 3
            if name.endswith(".append") and len(texts) == 1:
                yield f"{name.removesuffix('append')}insert(0, {texts[0]})", 4
            if name.endswith(".get") and texts:
                yield f"{name.removesuffix('.get')}[{texts[0]}]", 5
            yield from _in_other_words(scope, node, texts)
        case ast.BinOp(ast.List([item]), ast.Mult(), count):  # every item is the same object
            yield f"[{source(item)} for _ in range({source(count)})]", 2


def _in_other_words(scope: Scope, call: ast.Call, arguments: list[str]) -> Iterator[Rewrite]:
    """What was meant by a call that returns nothing, or that treats a heap as a plain list."""
    listing = scope.listing
    owner, _, method = listing.source(call.func).rpartition(".")
    listed = ", ".join([owner, *arguments])
    if method in ("min", "max", "sorted") and len(arguments) == 1:
        for table in scope.variables(call):
            if table.types & MAPPINGS:
                items = table.text if arguments[0] == f"{table.text}.values()" else arguments[0]
                yield f"{method}({items}, key={table.text}.get)", 3
    if owner and not isinstance(listing.parents[call], ast.Expr):
        with_value = {
            "append": f"{owner} + [{', '.join(arguments)}]",
            "extend": f"{owner} + {', '.join(arguments)}",
            "add": f"{owner} | {{{', '.join(arguments)}}}",
            "sort": f"sorted({listed})",
            "reverse": f"{owner}[::-1]",
        }
        if method in with_value:
            yield with_value[method], 1.5
    if owner and "heapq" in listing.text and method in ("pop", "append"):
        module = "heapq." * ("heapq" in scope.global_names)
        yield f"{module}heappop({owner})" if method == "pop" else f"{module}heappush({listed})", 2.5


def _further_arguments(function: str, given: list[str]) -> Iterator[Rewrite]:
    if function == "pop" and not given:
        yield "0", 2
    if function == "get" and len(given) == 1:
        yield from [("0", 3), (INFINITY, 3)]
    if function in ("sort", "sorted"):
        yield "reverse=True", 2.5
    if function in ("sort", "sorted", "min", "max") and not any("key" in text for text in given):
        yield from ((f"key=lambda item: item[{index}]", 3.5) for index in (0, 1))


def copies(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    listing, types = scope.listing, scope.types(node)
    looped_over = getattr(listing.parents[node], "iter", None) is node
    is_named = isinstance(node, ast.Name | ast.Attribute | ast.Subscript)
    if is_named and types & MUTABLE and (looped_over or is_whole_value(listing, node)):
        yield f"{listing.source(node)}.copy()", 3
    match node:
        case ast.Call(ast.Attribute(table, "copy"), []) | ast.Call(_, [table]):
            original = table
        case _:
            original = node
    if types & MAPPINGS and scope.types(original) & MAPPINGS and is_whole_value(listing, node):
        copy = f"{{k: v.copy() for k, v in {listing.operand(original)}.items()}}"
        yield copy, 5 if original is node else 3


def wrapped(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    """Add something around the expression, as its type allows."""
    listing, types = scope.listing, scope.types(node)
    parent = listing.parents[node]
    if isinstance(node, ast.Constant | ast.Slice) or isinstance(parent, ast.Expr | ast.Attribute):
        return
    source, text = listing.source(node), listing.operand(node)
    returned = isinstance(parent, ast.Return)
    looped_over = getattr(parent, "iter", None) is node
    base = 3.5 if returned else 5.0
    if may_be(types, NUMBER):
        sum_text = source if isinstance(node, ast.BinOp) else text
        off_by_one = 3.2 if types and isinstance(parent, ast.Call | ast.Assign) else 4
        yield from [(f"{sum_text} + 1", off_by_one), (f"{sum_text} - 1", off_by_one)]
        yield f"-{text}", 4.2
        is_difference = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub)
        yield from [(f"abs({source})", 2 if is_difference else 6), (f"1 - {text}", 6)]
    if may_be(types, SEQUENCES) and not isinstance(node, ast.Tuple):
        yield f"{text}[::-1]", base - 1
        yield from ((f"{text}[{index}]", base + 0.5) for index in ("0", "1", "-1", "1:", ":-1"))
        yield from ((f"{name}({source})", base + 1.5) for name in ("len", "sorted", "tuple"))
    if not types & {"number", "bool", "list", "NoneType", "function"}:
        yield f"list({source})", base + (0 if returned else 1.5)
    if isinstance(parent, ast.AugAssign | ast.BinOp | ast.Call | ast.Return):
        raised = scope.evidence.raised(listing.file, node.lineno)
        yield from [(f"[{source}]", 3.5 if raised else 6.5), (f"({source},)", 4.5 if raised else 8)]
    elif isinstance(parent, ast.Assign):
        yield f"[{source}]", 5
    if looped_over:
        yield from [(f"range({source})", 4), (f"range(len({source}))", 4)]
        yield f"enumerate({source})", 4.5
    if types & MAPPINGS and (looped_over or isinstance(parent, ast.Call)):
        yield from [(f"{text}.items()", 4), (f"{text}.values()", 4)]
