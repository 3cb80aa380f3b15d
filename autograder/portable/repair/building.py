"""The many edits that build a new expression from the student's own."""

import ast
from collections.abc import Iterator
from functools import partial

from .conditions import guesses
from .edits import Proposal
from .expressions import strings_in
from .listing import operand
from .roles import is_condition, is_value, is_whole_value
from .scope import BOOL, MAPPINGS, NUMBER, SEQUENCES, Scope, mismatch

Built = tuple[str, str, float]  # new text, the kind of edit, and its rarity


def built_expressions(scope: Scope, node: ast.expr) -> Iterator[Proposal]:
    replace = partial(scope.listing.replace, node)
    for text, kind, rarity in _built(scope, node):
        yield rarity, text, kind, replace


def _built(scope: Scope, node: ast.expr) -> Iterator[Built]:
    listing = scope.listing
    if isinstance(node, ast.Call):
        yield from _added_arguments(scope, node)
    parent = listing.parents[node]
    if not is_value(listing, node) or isinstance(node, ast.Slice) or isinstance(parent, ast.Expr):
        return
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        yield from _added_filters(scope, node, node.generators[-1])
    elif isinstance(node, ast.Tuple | ast.List):
        yield from _added_items(scope, node)
    if is_condition(listing, node):
        yield from _conditions(scope, node)
    else:
        yield from _values(scope, node)
        yield from _recursive_calls(scope, node) if isinstance(parent, ast.Return) else ()


def _values(scope: Scope, node: ast.expr) -> Iterator[Built]:
    listing, types = scope.listing, scope.types(node)
    parent, source = listing.parents[node], listing.source(node)
    returned, whole = isinstance(parent, ast.Return), is_whole_value(listing, node)
    raised = scope.evidence.raised(listing.file, node.lineno)
    text = source if isinstance(node, ast.BinOp) else operand(source)
    for member in () if isinstance(parent, ast.Attribute) else scope.attributes(types):
        yield f"{text}.{member}", "missing part", 3.5 if returned or raised else 4.5
    if types == {"str"}:
        yield from ((repr(each), "constant", 5) for each in strings_in(listing))
    is_number = isinstance(node, ast.Constant) and types == NUMBER
    for other, other_types, rarity, _ in scope.values(node):
        unlike = mismatch(types, other_types)
        if returned or raised or types == {"NoneType"}:
            unlike = min(unlike, 1.5)
        if unlike < 4 and other != source:
            base = 4.3 if isinstance(node, ast.Constant) or returned or whole else 5
            yield other, "expression", base + rarity + unlike
        if types == other_types == NUMBER and "inf" in source.lower():
            yield f"-{operand(other)}", "expression", 5 + rarity
        if is_number and other_types == NUMBER and "." in source:  # such as a probability
            yield f"1 - {operand(other)}", "expression", 5 + rarity
        if is_number and whole and source in ("2", "3", "4") and other_types == NUMBER:
            yield f"int({operand(other)} ** 0.5)", "expression", 3.5 + rarity  # a square's side
        if other == source or (len(other) > 3 and other in source):
            continue
        if types == NUMBER and other_types <= NUMBER and not isinstance(node, ast.Constant):
            base = rarity + (4.5 if whole else 6.5)
            yield f"{text} + {other}", "missing part", base - 0.5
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


def _conditions(scope: Scope, node: ast.expr) -> Iterator[Built]:
    source = scope.listing.source(node)
    text = f"({source})" if isinstance(node, ast.BoolOp | ast.IfExp | ast.NamedExpr) else source
    is_part = isinstance(scope.listing.parents[node], ast.BoolOp | ast.UnaryOp)
    for other, _, rarity, _ in guesses(scope, node):
        if other != source:
            yield other, "condition", 5 + rarity
            if not is_part:
                yield f"{other} and {text}", "missing condition", 5 + rarity
                yield f"{other} or {text}", "missing condition", 5.3 + rarity
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        yield from _cheaper_routes(scope, node)


def _cheaper_routes(scope: Scope, test: ast.Compare) -> Iterator[Built]:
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


def _added_filters(scope: Scope, node: ast.expr, generator: ast.comprehension) -> Iterator[Built]:
    listing, last = scope.listing, [generator.iter, *generator.ifs][-1]
    before = listing.text[listing.start(node) : listing.end(last)]
    after = listing.text[listing.end(last) : listing.end(node)]
    for text, _, rarity, _ in guesses(scope, last):
        yield f"{before} if {text}{after}", "missing condition", 5 + rarity


def _added_items(scope: Scope, node: ast.Tuple | ast.List) -> Iterator[Built]:
    items = list(map(scope.listing.source, node.elts))
    opening, closing = "()" if isinstance(node, ast.Tuple) else "[]"
    others = [(term.text, 5 + term.rarity) for term in scope.values(node) if term.rarity <= 1]
    if any(isinstance(each, ast.Constant) for each in node.elts):
        others += [(repr(each), 4.5) for each in strings_in(scope.listing)]
    for other, rarity in others if items or opening == "[" else ():
        rarity -= 2.5 * other.startswith("next(")  # a counter, to break ties
        for at in range(len(items) + 1) if isinstance(node, ast.Tuple) else [len(items)]:
            listed = ", ".join([*items[:at], other, *items[at:]])
            yield (
                opening + listed + closing,
                "missing part",
                rarity + len(items) / 4 + scope.unless_crashing(isinstance(node, ast.Tuple)),
            )


def _recursive_calls(scope: Scope, node: ast.expr) -> Iterator[Built]:
    """What is returned may be what the function should have called itself on."""
    function = scope.outer[0]
    for at, parameter in enumerate(function.args.args):
        if scope.types(node) & scope.evidence.types(scope.listing.file, parameter):
            names = [each.arg for each in function.args.args]
            names[at] = scope.listing.source(node)
            yield f"{function.name}({', '.join(names)})", "missing part", 4.5


def _added_arguments(scope: Scope, call: ast.Call) -> Iterator[Built]:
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
            yield text, "arguments", value.rarity + (3.5 if raised or optional else 7)
