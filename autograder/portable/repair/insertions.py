"""Edits that add a missing statement, built from the student's own expressions."""

import ast
import builtins
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, product

from .conditions import guesses, stored_keys
from .edits import Edit, Proposal, Rewrite
from .gaps import Gap
from .listing import JUMPS, Listing, is_docstring, statements_in
from .scope import BOOL, CONTAINERS, MAPPINGS, NUMBER, Scope, Term, mismatch, usable
from .wrapping import INFINITY

_MAX_ITEMS = 50  # each is paired with every other
_RAREST = 8
_UNBOUND = re.compile(r"(?:name|variable) '(\w+)'")
_STARTING_VALUES = (
    "0",
    "None",
    "[]",
    "False",
    "True",
    "1",
    "set()",
    "{}",
    INFINITY,
    f"-{INFINITY}",
)
_OTHER_HALF = {"max": "min", "alpha": "beta", "<": ">"}
_OTHER_HALF |= {new: old for old, new in _OTHER_HALF.items()}
_HALVES = re.compile("|".join(_OTHER_HALF))
_UNDOING = {"append": ["pop()"], "add": ["remove({})"], "remove": ["append({})", "add({})"]}


def insertions(scope: Scope, gap: Gap) -> Iterator[Proposal]:
    def insert(text: str, kind: str, rarity: float) -> Edit:
        unit = "\t" if "\t" in gap.indent else "    "
        lines = gap.indent + text.replace("\n", f"\n{gap.indent}{unit}") + "\n"
        return scope.listing.edit(gap.line, kind, rarity, (gap.offset, gap.offset, lines))

    echoes = [*usable(_echoes(scope), scope.variables(gap.offset)), *_undoing_in_block(scope, gap)]
    if gap.before:
        echoes += [each._replace(rarity=each.rarity - 1) for each in _mirrored(scope, gap.before)]
    for text, rarity in chain(
        ((echo.text, echo.rarity) for echo in echoes),
        *(
            sort(scope, gap)
            for sort in (
                _twins,
                _tighter_bounds,
                _starting_values,
                _updates,
                _helper_calls,
                _exits,
                _guards,
            )
        ),
    ):
        yield rarity, text, "missing statement", insert


def other_updates(scope: Scope, node: ast.stmt) -> Iterator[Proposal]:
    """In place of a jump, set a flag that nothing else sets."""
    for name, types, _, _ in scope.variables(node) if isinstance(node, JUMPS) else ():
        for value in ("True", "False") if types == BOOL and name in _neglected(scope) else ():
            yield 4, f"{name} = {value}", "statement", partial(scope.listing.replace, node)


def _twins(scope: Scope, gap: Gap) -> Iterator[Rewrite]:
    """What stands at the same point of a like block, as in the other half of a game search."""
    source = scope.listing.source
    for side, neighbour in (1, gap.before), (-1, gap.after):
        for twin in _alike(scope.listing).get(_shape(source(neighbour)), ()) if neighbour else ():
            block = scope.listing.block(twin)
            at = block.index(twin) + side
            if twin is not neighbour and 0 <= at < len(block) and "\n" not in source(block[at]):
                yield source(block[at]), 3.5
                yield _HALVES.sub(lambda word: _OTHER_HALF[word[0]], source(block[at])), 3.5


@lru_cache(maxsize=4)
def _alike(listing: Listing) -> dict[str, list[ast.stmt]]:
    alike: dict[str, list[ast.stmt]] = {}
    for node in statements_in(listing.tree):
        alike.setdefault(_shape(listing.source(node)), []).append(node)
    return alike


def _shape(statement: str) -> str:
    return _HALVES.sub("", statement.partition("\n")[0])


def _statement(text: str, rarity: float, *parts: Term) -> Term:
    return Term(text, frozenset(), rarity, frozenset().union(*(part.needs for part in parts)))


@lru_cache(maxsize=16)
def _echoes(scope: Scope) -> list[Term]:
    """Statements that repeat, undo or complete those that the student wrote."""
    listing, found = scope.listing, []
    relatives = ast.walk(scope.owner) if scope.owner else scope.nodes
    own = set(scope.nodes)
    for node in relatives:
        if not isinstance(node, ast.Assign | ast.AugAssign | ast.Expr) or is_docstring(node):
            continue
        if node.lineno == node.end_lineno and (node in own or "self." in listing.source(node)):
            found.append(_statement(listing.source(node), 6.5, scope.term(node.value)))
            found += _undoing(scope, node)
            found += _mirrored(scope, node)
    for table, key in stored_keys(scope):
        is_filled = any(f"{table.text}{how}" in listing.text for how in (".add(", ".append("))
        for kind, method in (("set", "add"), ("list", "append")):
            if kind in table.types:
                text = f"{table.text}.{method}({key.text})"
                found.append(_statement(text, 5 if is_filled else 2.5, table, key))
    return found


def _mirrored(scope: Scope, node: ast.stmt) -> Iterator[Term]:
    """The statement with two of its operands exchanged, as for the other direction of an edge."""
    source = scope.listing.source
    match node:
        case ast.Expr(ast.Call(function, [a, b]) as call):
            yield _statement(f"{source(function)}({source(b)}, {source(a)})", 5.5, scope.term(call))
        case ast.Expr(ast.Call(ast.Attribute(ast.Subscript(table, a), method), [b]) as call):
            text = f"{source(table)}[{source(b)}].{method}({source(a)})"
            yield _statement(text, 4, scope.term(call))


def _undoing_in_block(scope: Scope, gap: Gap) -> Iterator[Term]:
    """A change is most often undone at the end of the block that made it."""
    if gap.before and (gap.after is None or isinstance(gap.after, JUMPS)):
        block = scope.listing.block(gap.before)
        for node in block[: block.index(gap.before)]:
            yield from (t._replace(rarity=t.rarity - 2.5) for t in _undoing(scope, node))


def _undoing(scope: Scope, node: ast.stmt) -> Iterator[Term]:
    source = scope.listing.source
    match node:
        case ast.Expr(ast.Call(ast.Attribute(owner, method), [item])):
            for undo in _UNDOING.get(method, []):
                text = f"{source(owner)}.{undo.format(source(item))}"
                yield _statement(text, 5, scope.term(owner), scope.term(item))
        case ast.Assign([ast.Subscript(table, key) as target]):
            yield _statement(f"{source(target)} = None", 6, scope.term(target))
            if scope.types(table) & MAPPINGS:
                text = f"{source(table)}.pop({source(key)}, None)"
                yield _statement(text, 5, scope.term(target))
        case ast.Assign([ast.Name() as saved], ast.Attribute() | ast.Subscript() as original):
            if scope.may_change(source(original)):
                yield _statement(f"{source(original)} = {source(saved)}", 6, scope.term(saved))
        case ast.AugAssign(target, ast.Add(), value):
            yield _statement(f"{source(target)} -= {source(value)}", 6.5, scope.term(value))
        case ast.Assign([target], ast.Constant(bool(value))):
            yield _statement(f"{source(target)} = {not value}", 5)


@lru_cache(maxsize=16)
def _neglected(scope: Scope) -> frozenset[str]:
    """The variables and attributes that are given a starting value and never changed."""
    source, changes, started = scope.listing.source, [], set()
    known = {*scope.global_names, *vars(builtins)}
    for node in ast.walk(scope.owner) if scope.owner else scope.nodes:
        match node:
            case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                changes.append(source(node))
            case ast.Subscript(owner, ctx=ast.Store()) | ast.Expr(ast.Call(ast.Attribute(owner))):
                changes.append(source(owner))
            case ast.Assign([target], value):
                names = [each for each in ast.walk(value) if isinstance(each, ast.Name)]
                is_display = isinstance(value, ast.List | ast.Dict | ast.Set)
                if is_display or all(name.id in known for name in names):
                    started.add(source(target))
            case ast.While(test):
                started |= {each.id for each in ast.walk(test) if isinstance(each, ast.Name)}
    return frozenset(name for name in started if changes.count(name) <= 1)


def _tighter_bounds(scope: Scope, gap: Gap) -> Iterator[Rewrite]:
    """A parameter that is compared, and that a loop never changes, may be a search's bound."""
    numbers = [each.text for each in scope.variables(gap.offset) if each.types == NUMBER]
    for bound in _unchanged_bounds(scope) if gap.in_loop else ():
        for best, number in product(("max", "min"), numbers if bound in numbers else ()):
            if number != bound:
                yield f"{bound} = {best}({bound}, {number})", 5


@lru_cache(maxsize=16)
def _unchanged_bounds(scope: Scope) -> list[str]:
    names = [node for node in scope.nodes if isinstance(node, ast.Name)]
    changed = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    compared = {name.id for name in names if isinstance(scope.listing.parents[name], ast.Compare)}
    parameters = [each.arg for each in scope.outer[0].args.args]
    return [name for name in parameters if name not in changed] if compared & {*parameters} else []


def _starting_values(scope: Scope, gap: Gap) -> Iterator[Rewrite]:
    """Statements that give a value to a variable that was read before it had one."""
    if gap.after is None:
        return
    names = [match[1] for error in scope.evidence.errors if (match := _UNBOUND.search(error))]
    used = {node.id for node in ast.walk(gap.after) if isinstance(node, ast.Name)}
    for name in dict.fromkeys(name for name in names if name in used):
        yield from ((f"{name} = {text}", 2) for text in _STARTING_VALUES)
        for value in scope.values(gap.offset):
            yield f"{name} = {value.text}", 2.5 + value.rarity


def _updates(scope: Scope, gap: Gap) -> Iterator[Rewrite]:
    """Statements that change a variable, as its type allows."""
    values = scope.values(gap.offset)
    items = [value for value in values if value.rarity <= 1.5][:_MAX_ITEMS]
    for name, types, rarity, _ in items:
        if "(" in name or " " in name or not scope.may_change(name):
            continue
        is_unused = types & CONTAINERS and "." in name and name not in scope.listing.text
        base = 4.0 if name in _neglected(scope) or is_unused else 6.5 + rarity
        base += 0 if gap.in_loop or "." in name else 1
        base -= 0.5 * (gap.after is None and isinstance(gap.owner, ast.For | ast.While))
        if "list" in types:
            is_last = isinstance(gap.after, ast.Return)
            yield f"{name}.reverse()", 3.5 + rarity if is_last else 7 + rarity
            yield from ((f"{name}.{call}", 6.5 + rarity) for call in ("sort()", "pop()"))
        if types & CONTAINERS - {"tuple"}:
            yield f"{name}.clear()", 7 + rarity
            is_first = gap.owner is scope.function and (not gap.before or is_docstring(gap.before))
            yield f"{name} = {name}.copy()", (3.5 if is_first else 6.5) + rarity
        if types == NUMBER:
            yield from ((f"{name} {sign}= 1", base - 0.5) for sign in "+-")
            yield f"{name} = -{name}", 6.5 + rarity
            yield f"{name} = 1 - {name}", 7 + rarity
        for item in items:
            if item.text != name and base + item.rarity < _RAREST:
                yield from _stores(scope, Term(name, types, base + item.rarity), item)
    for table, key in stored_keys(scope):
        if table.types & MAPPINGS and len(usable([table, key], scope.variables(gap.offset))) == 2:
            base = 3.5 if table.text in _neglected(scope) else 6.5
            for item in [*items, Term("True", BOOL)]:
                yield f"{table.text}[{key.text}] = {item.text}", base + item.rarity


def _stores(scope: Scope, target: Term, item: Term) -> Iterator[Rewrite]:
    name, types, rarity, _ = target
    if types & {"list", "deque"}:
        yield f"{name}.append({item.text})", rarity + 0.5
        yield f"{name}.remove({item.text})", rarity + 1.5
    if "set" in types:
        yield f"{name}.add({item.text})", rarity
        yield f"{name}.discard({item.text})", rarity + 0.5
    if (unlike := mismatch(types, item.types)) <= 1 or "NoneType" in types:
        yield f"{name} = {item.text}", rarity + min(unlike, 1)
    if types == item.types == NUMBER:
        yield f"{name} += {item.text}", rarity + 1
        for best in ("max", "min"):
            yield f"{name} = {best}({name}, {item.text})", rarity + 0.5


def _helper_calls(scope: Scope, gap: Gap) -> Iterator[Rewrite]:
    """Calls of helpers that return nothing, with the variables that their parameters name."""
    names = [variable.text for variable in scope.variables(gap.offset) if variable.text != "self"]
    for variable in scope.variables(gap.offset):
        for method, arity in scope.methods(variable.types).items():
            if not arity and method not in scope.mentioned:
                yield f"{variable.text}.{method}()", 4
    for helper, prefix, base in _procedures(scope):
        parameters = [each.arg for each in helper.args.args if each.arg != "self"]
        choices = [[name] if name in names else names for name in parameters]
        if sum(len(choice) > 1 for choice in choices) <= 2:
            for arguments in product(*choices):
                rarity = base + 1.5 * sum(
                    a != b for a, b in zip(arguments, parameters, strict=True)
                )
                yield f"{prefix}{helper.name}({', '.join(arguments)})", rarity


@lru_cache(maxsize=16)
def _procedures(scope: Scope) -> list[tuple[ast.FunctionDef, str, float]]:
    """Each with the prefix of a call, and its rarity. One that nothing calls is the likeliest."""
    listing = scope.listing
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in listing.nodes}
    return [
        (node, "self." * (listing.parents[node] is scope.owner), 4.5 if node.name in used else 3)
        for node in listing.nodes
        if isinstance(node, ast.FunctionDef)
        and not node.name.startswith("__")
        and not any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
        and node not in scope.outer
    ][:5]


def _answers(scope: Scope, gap: Gap) -> list[Term]:
    """What the function may have to return: first what it returns elsewhere."""
    returns = [node.value for node in scope.statements if isinstance(node, ast.Return)]
    own = [
        scope.term(value, 0.5)
        for value in returns[:10]
        if value and value.lineno == value.end_lineno
    ]
    types = frozenset().union(*(term.types for term in own))
    constants = {"None": "NoneType", "[]": "list", "0": "number", "False": "bool", "True": "bool"}
    found = {
        text: Term(text, frozenset(), 0.5 if kind in types or text == "None" else 2)
        for text, kind in constants.items()
    }
    return list((found | {t.text: t for t in usable(own, scope.variables(gap.offset))}).values())


def _exits(scope: Scope, gap: Gap) -> Iterator[Rewrite]:
    if gap.after is not None:
        return
    at_end = gap.owner is scope.function
    is_constructor = scope.outer[0].name == "__init__"
    for answer in () if is_constructor else [*_answers(scope, gap), *scope.values(gap.offset)]:
        yield f"return {answer.text}", answer.rarity + (2.5 if at_end else 6)
    if gap.in_loop and isinstance(gap.owner, ast.If):
        yield from [("break", 4), ("continue", 4.5)]
    elif gap.in_loop:
        yield "break", 5


def _guards(scope: Scope, gap: Gap) -> Iterator[Rewrite]:
    """Statements that leave early, which usually come first or just after an assignment."""
    is_first = gap.before is None or is_docstring(gap.before)
    at_top = is_first and gap.owner is scope.function
    base = 4.0 if at_top else 5.5 if is_first or isinstance(gap.before, ast.Assign) else 6.5
    jumps = [
        Term(f"return {a.text}", a.types, a.rarity + gap.in_loop) for a in _answers(scope, gap)
    ]
    if gap.in_loop:
        jumps += [Term("break", frozenset(), 1)]
        jumps += [Term("continue", frozenset(), -0.5)] if gap.after else []
    for jump in jumps:
        for condition in guesses(scope, gap.offset):
            if (rarity := base + condition.rarity + jump.rarity) >= _RAREST:
                break
            yield f"if {condition.text}:\n{jump.text}", rarity
