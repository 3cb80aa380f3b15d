"""What each top-level statement of a module defines and uses, found without running it.

Names are matched by their spelling, whatever their scope, so an answer may hold too many.
"""

import ast
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeGuard, TypeVar

T = TypeVar("T")

COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
DEFINITIONS = ("function", "class")


@dataclass(frozen=True, eq=False)
class TopLevel:
    """One statement at the top level of a module, or several that `;` joins on one line."""

    lines: slice  # of the module's list of lines, with any decorators
    kind: str  # "function", "class", "import", "star", "loop", "demo" or "other"
    defines: frozenset[str]  # the names that a definition, an import or an assignment sets
    uses: frozenset[str]  # the names and the attributes that it mentions
    nodes: list[ast.AST]  # its own first, and then all those inside it
    shape: list[object]  # the kinds of those nodes, and the names and values in them

    @cached_property
    def code(self) -> str:
        """All that it says. Comments, layout and position make no difference to this."""
        return repr(self.shape)

    @cached_property
    def imports(self) -> list[tuple[int, str]]:
        """Each module that it may import, even inside a function, after its number of dots."""
        found = []
        for node in self.nodes:
            if type(node) is ast.Import:
                found += [(0, each.name) for each in node.names]
            elif type(node) is ast.ImportFrom:
                inside = (f"{node.module or ''}.{each.name}".lstrip(".") for each in node.names)
                found += [(node.level, module) for module in (node.module or "", *inside)]
        return found


def parse(text: str | bytes) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, "")  # given a name, Python would quote that file in errors


def top_level(tree: ast.Module) -> Iterator[TopLevel]:
    groups: list[list[ast.stmt]] = []
    for node in tree.body:
        if groups and groups[-1][-1].end_lineno == node.lineno:
            groups[-1].append(node)
        else:
            groups.append([node])
    return map(_read, groups)


def _read(group: list[ast.stmt]) -> TopLevel:
    nodes, shape = _flattened(group)
    uses = {node.id for node in nodes if type(node) is ast.Name}
    uses |= {node.attr for node in nodes if type(node) is ast.Attribute}
    uses |= {node.name for node in nodes if type(node) is ast.alias and node.asname}
    defines = frozenset(name for node in group for name in _defined(node))
    lines = slice(start_line(group[0]) - 1, group[-1].end_lineno)
    return TopLevel(lines, _kind(group[0]), defines, frozenset(uses), nodes, shape)


def _flattened(group: list[ast.stmt]) -> tuple[list[ast.AST], list[object]]:
    """Do the work of `ast.walk` and `ast.dump` in one pass, which is quicker than either."""
    nodes: list[ast.AST] = []
    shape: list[object] = []
    parts: list[object] = [group]
    for part in parts:  # the list grows as it is read
        if isinstance(part, ast.AST):
            nodes.append(part)
            shape.append(type(part).__name__)
            for field in part._fields:
                parts.append(getattr(part, field, None))
        elif isinstance(part, list):
            shape.append(len(part))
            parts += part
        else:
            shape.append(part)
    return nodes, shape


def start_line(node: ast.stmt) -> int:
    decorators = getattr(node, "decorator_list", None)
    return int(decorators[0].lineno) if decorators else node.lineno


def _kind(node: ast.stmt) -> str:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            return "function"
        case ast.ClassDef():
            return "class"
        case ast.ImportFrom(names=[ast.alias(name="*")]):
            return "star"
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.For() | ast.While():
            return "loop"
    return "demo" if is_main_guard(node) and not node.orelse else "other"


def is_main_guard(node: ast.AST) -> TypeGuard[ast.If]:
    """Whether a statement is an `if __name__ == "__main__"`, whose body no import runs."""
    test = node.test if isinstance(node, ast.If) else None
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        test = test.values[0]
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
        case ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")]):
            return True
    return False


def _defined(node: ast.stmt) -> Iterable[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Import() | ast.ImportFrom():
            return {each.asname or each.name.partition(".")[0] for each in node.names} - {"*"}
        case ast.Assign():
            return [name for target in node.targets for name in assigned_names(target)]
        case ast.AnnAssign():
            return assigned_names(node.target)
    return []


def assigned_names(target: ast.expr) -> set[str]:
    """Return the names that an assignment to `target` sets."""
    if isinstance(target, ast.Tuple | ast.List):
        return {name for each in target.elts for name in assigned_names(each)}
    if isinstance(target, ast.Starred):
        return assigned_names(target.value)
    return {target.id} if isinstance(target, ast.Name) else set()


def names_needed(names: Iterable[str], statements: Iterable[TopLevel]) -> set[str]:
    """Return `names`, and all that the statements which define them use, directly or not."""
    uses: dict[str, list[str]] = defaultdict(list)
    for statement in statements:
        for name in statement.defines:
            uses[name] += statement.uses
    return set(reachable(names, lambda name: uses.get(name, ())))


def reachable(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[T]:
    """Return `starts` and all that they lead to, each once, in breadth-first order."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for item in found:  # the list grows as it is read
        for each in successors(item):
            if each not in seen:
                seen.add(each)
                found.append(each)
    return found
