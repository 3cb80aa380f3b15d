"""Edits to one expression that need little beyond the expression itself."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations, pairwise

from .edits import Edit, Proposal, Rewrite
from .listing import Listing
from .roles import is_condition, is_value, is_whole_value
from .scope import CONTAINERS, NUMBER, SEQUENCES, Scope, bound_name, may_be, mismatch
from .wrapping import INFINITY, calls, copies, wrapped

# `**` and `<<` are not offered, since they can take for ever in a single step.
_OPERATORS: dict[str, dict[str, float]] = {
    "<": {"<=": 1, ">": 2, ">=": 3, "==": 4, "!=": 4},
    ">": {">=": 1, "<": 2, "<=": 3, "==": 4, "!=": 4},
    "<=": {"<": 1, ">=": 2, ">": 3, "==": 3.5, "!=": 4.5},
    ">=": {">": 1, "<=": 2, "<": 3, "==": 3.5, "!=": 4.5},
    "==": {"!=": 2, ">=": 3, "<=": 3, ">": 4, "<": 4, "in": 4.5, "is": 5},
    "!=": {"==": 2, "<": 3.5, ">": 3.5, "not in": 4.5, "is not": 5},
    "is": {"==": 1.5, "is not": 2.5},
    "is not": {"!=": 1.5, "is": 2.5},
    "in": {"not in": 2, "==": 4},
    "not in": {"in": 2, "!=": 4},
    "and": {"or": 2},
    "or": {"and": 2},
    "+": {"-": 2.5, "*": 4},
    "-": {"+": 2.5},
    "*": {"+": 3, "/": 3},
    "/": {"//": 2, "*": 3, "%": 4},
    "//": {"/": 2, "%": 2.5},
    "%": {"//": 2.5},
    "**": {"*": 3},
    "^": {"*": 4},
    "&": {"|": 2.5, "and": 3},
    "|": {"&": 2.5, "or": 3},
    "+=": {"=": 3, "-=": 2.5, "*=": 4.5},
    "-=": {"+=": 2.5, "=": 3.5},
    "*=": {"+=": 3},
    "=": {"+=": 3, "-=": 5.5},
}
_OPERATOR = re.compile(r"#.*|(not\s+in|is\s+not|[a-z]+|[-+*/%<>=!&|^]+)")
_SMALL_POWER = re.compile(r"\^\s*[23]\b")  # which costs no more than a product does


def operator_edits(scope: Scope, left: ast.expr, right: ast.expr) -> Iterator[Edit]:
    """Put another operator between two operands, but never multiply a sequence."""
    listing = scope.listing
    has_sequence = (scope.types(left) | scope.types(right)) & (SEQUENCES | {"str"})
    for match in _OPERATOR.finditer(listing.text, listing.end(left), listing.start(right)):
        old = " ".join((match[1] or "").split())
        power = {"**": 1.0} if _SMALL_POWER.match(listing.text, match.start()) else {}
        for new, rarity in (_OPERATORS.get(old, {}) | power).items():
            text = f" {new} " if new[0].isalpha() and not old[0].isalpha() else new
            line = listing.line_at(match.start())
            if not (has_sequence and "*" in new):
                yield listing.edit(line, "operator", rarity, (*match.span(), text))


def reordering_edits(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    """Put another operator between the expression's parts, or put them in another order."""
    for left, right in pairwise(_operands(node)):
        yield from operator_edits(scope, left, right)
    yield from _swaps(scope, node)


def rewritten_expressions(scope: Scope, node: ast.expr) -> Iterator[Proposal]:
    listing = scope.listing
    if not is_value(listing, node):
        return
    replace = partial(listing.replace, node)
    for kind, rewrites in (
        ("constant", _constants(scope, node)),
        ("extra part", _parts(scope, node)),
        ("brackets", _regrouped(listing, node)),
        ("condition", _truth_tests(scope, node)),
        ("arguments", calls(scope, node)),
        ("copy", copies(scope, node)),
        ("missing part", wrapped(scope, node)),
    ):
        for text, rarity in rewrites:
            yield rarity, text, kind, replace


def _operands(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.BinOp(left, _, right):
            return [left, right]
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.BoolOp(_, values):
            return values
    return []


def _swaps(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    listing = scope.listing
    parts: list[ast.expr] = []
    match node:
        case ast.Call(args=parts) | ast.Tuple(parts) | ast.List(parts):
            rarity = 3.0 if len(parts) < 4 else 3.8
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            parts, rarity = [left, right], 3
        case ast.Subscript(ast.Subscript(_, left), right):
            parts, rarity = [left, right], 3
        case ast.BoolOp(_, parts):
            rarity = 4.5
    spans = [(listing.start(part), listing.end(part)) for part in parts[:6]]
    orders = [[pair] for pair in combinations(range(len(spans)), 2)]
    orders += [[(0, 2), (1, 3)], [(0, 1), (2, 3)]] if len(spans) == 4 else []
    text = listing.operand if isinstance(node, ast.BinOp) else listing.source
    for pairs in orders:
        moves = [(*spans[a], text(parts[b])) for pair in pairs for a, b in (pair, pair[::-1])]
        unlike = max(mismatch(scope.types(parts[a]), scope.types(parts[b])) for a, b in pairs)
        yield listing.edit(node.lineno, "order", rarity + scope.unless_crashing(unlike / 3), *moves)


def _constants(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    returned = isinstance(scope.listing.parents[node], ast.Return)
    match node:
        case ast.Constant(bool(value)):
            yield from [(str(not value), 2), ("None", 3), ("0", 4.5), ("[]", 4.5)]
        case ast.Constant(None):
            yield from [("[]", 3), ("0", 3.5), ("False", 4), ("True", 4.5), (INFINITY, 5)]
            yield from [("{}", 4), ("set()", 5), ("()", 5)]
        case ast.Constant(int(value) | float(value)):
            large = abs(value) > 50
            yield from [(repr(value + 1), 2.2), (repr(value - 1), 2.2), ("0", 3), ("1", 3)]
            yield from [(INFINITY, 1 if large else 3.5), (f"-{INFINITY}", 3.5), ("-1", 3.5)]
            yield from [("None", 4.5), ("0.5", 5), ("2", 5)]
            if isinstance(value, int) and 10 <= value < 10**6:  # a cap that is too low
                yield repr(1000 * value), 3
        case ast.Constant(str(value)):
            yield from ((repr(other), 3) for other in strings_in(scope.listing) if other != value)
            yield from [(repr(value.swapcase()), 3), (repr(value.lower()), 3), ("None", 3.5)]
        case ast.List([]) | ast.Tuple([]) | ast.Dict([]):
            yield from [("None", 2 if returned else 5), ("[]", 3), ("()", 4), ("set()", 4)]
            yield from [("{}", 4), ("0", 5.5)]
        case ast.List([_, *_] as items) | ast.Tuple([_, *_] as items):
            inside = ", ".join(map(scope.listing.source, items))
            yield (f"[{inside}]" if isinstance(node, ast.Tuple) else f"({inside},)"), 5
            yield ("[]" if isinstance(node, ast.List) else "()"), 3.5
        case ast.Call() | ast.Attribute() | ast.Name() if "inf" in scope.listing.source(node):
            yield from [(f"-{scope.listing.source(node)}", 2.5), ("0", 3.5)]
    if is_whole_value(scope.listing, node) and not isinstance(node, ast.Constant):
        rarity = 4 if returned else 5 if _is_starting_value(scope, node) else 6.5
        yield "None", rarity
        if may_be(scope.types(node), NUMBER):
            yield from [("0", rarity - 0.5), ("1", rarity + 1), (INFINITY, rarity)]
            yield f"-{INFINITY}", rarity + 0.5
        if returned:
            yield from [("[]", 5), ("True", 5), ("False", 5)]


def _is_starting_value(scope: Scope, node: ast.expr) -> bool:
    """Whether it is given to a variable that a loop below goes on to change."""
    match statement := scope.listing.parents[node]:
        case ast.Assign([ast.Name(name)]):
            later = (each for each in scope.listing.block(statement) if each.lineno > node.lineno)
            loops = (each for each in later if isinstance(each, ast.For | ast.While))
            return any(bound_name(each) == name for loop in loops for each in ast.walk(loop))
    return False


@lru_cache(maxsize=4)
def strings_in(listing: Listing) -> list[str]:
    values = (node.value for node in listing.nodes if isinstance(node, ast.Constant))
    return list(dict.fromkeys(v for v in values if isinstance(v, str) and v.isidentifier()))[:12]


def _parts(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    """Keep only a part of the expression."""
    listing = scope.listing
    source = listing.source
    match node:
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            yield from [(source(left), 3), (source(right), 3)]
        case ast.UnaryOp(_, inner):
            yield source(inner), 2.5
        case ast.Subscript(inner, ast.Slice()):
            yield source(inner), 2.5
        case ast.Attribute(inner) | ast.Subscript(inner) | ast.List([inner]):
            yield source(inner), 4
        case ast.Call(function, arguments):
            yield from ((source(argument), 3 + len(arguments) / 2) for argument in arguments)
            if isinstance(function, ast.Attribute):
                yield source(function.value), 5
        case ast.BoolOp(operator, values):
            word = " and " if isinstance(operator, ast.And) else " or "
            for dropped in values:
                kept = [value for value in values if value is not dropped]
                texts = [listing.operand(v) if type(v) is ast.BoolOp else source(v) for v in kept]
                yield word.join(texts), 2.5
        case ast.Tuple(items) if 1 < len(items) < 7:
            for dropped in items:
                kept_text = ", ".join(source(item) for item in items if item is not dropped)
                yield (
                    (kept_text if len(items) == 2 else f"({kept_text})"),
                    2.5 + len(items) / 2 + scope.unless_crashing(1.5),
                )
        case ast.Compare(left, [_, _], [middle, right]):
            text, start = listing.text, listing.start
            yield text[start(left) : listing.end(middle)], 4
            yield text[start(middle) : listing.end(right)], 4
        case ast.Slice(lower, upper, None):
            low, high = (source(end) if end else "" for end in (lower, upper))
            yield from [(f"{high}:{low}", 3.5), (f"{low}:", 3.5), (f":{high}", 3.5)]
            yield from [(f"{low or 1}:{high}", 4), (f"{low}:{high or -1}", 4), (low or high, 4)]


def _regrouped(listing: Listing, node: ast.expr) -> Iterator[Rewrite]:
    source = listing.source

    def between(left: ast.expr, right: ast.expr) -> str:
        return listing.text[listing.end(left) : listing.start(right)].strip("() \n\\")

    if isinstance(node, ast.BinOp):
        sign = between(node.left, node.right)
        match node.left:
            case ast.BinOp(a, _, b):
                right = f"{source(b)} {sign} {listing.operand(node.right)}"
                yield f"{listing.operand(a)} {between(a, b)} ({right})", 3
            case ast.Call(function, [a]):
                yield f"{source(function)}({source(a)} {sign} {source(node.right)})", 4
        match node.right:
            case ast.BinOp(a, _, b):
                yield f"({source(node.left)} {sign} {source(a)}) {between(a, b)} {source(b)}", 3
    match node:
        case ast.Call(function, [ast.BinOp(a, _, b)], []):
            name, sign = source(function), between(a, b)
            yield f"{name}({source(a)}) {sign} {name}({source(b)})", 4
            yield f"{name}({source(a)}) {sign} {listing.operand(b)}", 4
        case ast.BinOp(a, ast.Add(), b) if isinstance(a, ast.BinOp) and isinstance(b, ast.BinOp):
            yield f"abs({source(a)}) + abs({source(b)})", 4
        case ast.BinOp(a, ast.Add(), b) if type(a) is type(b) is ast.Name:
            yield f"abs({source(a)}) + abs({source(b)})", 6


def _truth_tests(scope: Scope, node: ast.expr) -> Iterator[Rewrite]:
    listing = scope.listing
    source, text = listing.source, listing.operand(node)
    match node:
        case ast.UnaryOp(ast.Not(), inner) if scope.types(inner) != {"bool"}:
            yield f"{listing.operand(inner)} is None", 1.5
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as sign], [ast.List([]) | ast.Tuple([])]):
            yield f"len({source(left)}) {'==' if isinstance(sign, ast.Eq) else '>'} 0", 3
        case ast.Compare(left, [ast.Is() | ast.Eq()], [ast.Constant(None | False)]):
            yield f"not {listing.operand(left)}", 2 if scope.types(left) & CONTAINERS else 3.5
        case ast.Compare(left, [ast.IsNot() | ast.NotEq()], [ast.Constant(None)]):
            yield source(left), 4
        case ast.Compare(left, [ast.Eq()], [number]) if source(number) in ("1", "-1"):
            yield f"{source(left)} {'>' if source(number) == '1' else '<'} 0", 4
    if not is_condition(listing, node):
        if scope.types(node) == {"bool"} and not isinstance(node, ast.Constant):
            yield f"not {text}", 3.5
        return
    if not isinstance(node, ast.Compare | ast.UnaryOp | ast.Constant):
        yield f"not {text}", 2.5
        if scope.types(node) != {"bool"}:
            yield f"{text} is not None", 1.5
    if isinstance(listing.parents[node], ast.While | ast.comprehension):
        yield "True", 4
    match node:
        case ast.Call(ast.Attribute(table, "get"), [key]) | ast.Subscript(table, key):
            yield f"{source(key)} in {source(table)}", 2.5
