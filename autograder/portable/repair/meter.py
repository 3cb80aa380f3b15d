"""Counts a program's steps, and observes what it does. This runs beside student code.

A step is a call of one of the student's functions, or one turn of a loop or a comprehension. The
counting is compiled into the code, so it is the same on any machine and version of Python.
"""

import __future__

import ast
import builtins
import contextlib
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from types import CodeType, MemberDescriptorType, MethodType, ModuleType
from typing import Any, TypeVar

from ..dependencies import COMPILE_ERRORS, start_line
from ..source import one_name_per_import
from .listing import Patch, blocks_of
from .trials import Observation, Span

T = TypeVar("T")
Statements = Sequence[tuple[int, CodeType]]  # top-level ones, each with its first line

LOADING_STEPS = 5000  # for running the student's files, before any case
MAX_MEMBERS = 40  # of one type
_ITEMS_PER_STEP, _BITS_PER_STEP = 256, 64
_TYPE_NAMES = {"int": "number", "float": "number", "method": "function", "type": "function"}
_MAY_REPEAT = re.compile(r"\bfor\b|lambda")
_REPEATED = (ast.For, ast.While, ast.FunctionDef)
_OBSERVED = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.IfExp, ast.UnaryOp)


class OutOfSteps(BaseException):
    """Ends a run. If the student's code catches it, the next step raises it again."""


class Meter:
    """Making one lets metered code run in this process. Call `start` before each case."""

    def __init__(self) -> None:
        self.start(LOADING_STEPS)
        vars(builtins).update(
            __step__=self._step, __weigh__=self._weigh, __reach__=self._reach, __see__=self._see
        )

    def start(self, limit: int) -> None:
        self._limit = self._left = limit
        self._lines: set[tuple[str, int]] = set()
        self._values: defaultdict[Span, dict[type, Any]] = defaultdict(dict)

    @property
    def steps(self) -> int:
        return self._limit - max(self._left, 0)

    @property
    def exhausted(self) -> bool:
        """If so, the case is lost, whatever the code returned."""
        return self._left < 0

    def end_waits(self) -> None:
        """Make a wait on an empty queue use up the steps. Call this only in a worker, once loaded.

        Students use `queue.Queue` as a frontier, and an edit may take from it once too often.
        """

        def wait(condition: object, timeout: float | None = None) -> bool:
            self._left = -1
            raise OutOfSteps

        if "queue" in sys.modules:
            sys.modules["threading"].Condition.wait = wait

    def observation(self) -> Observation:
        """What code compiled with `observed=True` has done since `start`."""
        values = {_type_name(v): v for seen in self._values.values() for v in seen.values()}
        return Observation(
            sorted(self._lines),
            {span: [*map(_type_name, seen.values())] for span, seen in self._values.items()},
            {name: found for name, value in values.items() if (found := _members(value))},
        )

    def _step(self) -> bool:
        self._left -= 1
        if self._left < 0:
            raise OutOfSteps
        return True

    def _weigh(self, value: T) -> T:
        """Charge for size, since a value that doubles fills the memory in a few steps."""
        if isinstance(value, int):
            self._left -= value.bit_length() // _BITS_PER_STEP
        elif isinstance(value, (list, tuple, str)):
            self._left -= len(value) // _ITEMS_PER_STEP
        return value

    def _reach(self, place: tuple[str, int]) -> None:
        self._lines.add(place)

    def _see(self, span: Span, value: T) -> T:
        self._values[span][type(value)] = value
        return value


def _type_name(value: object) -> str:
    name = value.__name__ if type(value) is ModuleType else type(value).__name__
    return _TYPE_NAMES.get(name, name)


def _members(value: object) -> dict[str, int | str]:
    kind = type(value)
    if kind.__module__ in ("builtins", "collections"):
        return {}
    members = {name: member for base in kind.__mro__[::-1] for name, member in vars(base).items()}
    own = getattr(value, "__dict__", {})
    members |= own if type(own) is dict else {}
    public = sorted(name for name in members if type(name) is str and not name.startswith("_"))
    return {name: _member(value, members[name], name in own) for name in public[:MAX_MEMBERS]}


def _member(owner: object, member: object, is_own: bool) -> int | str:
    if type(member) is MemberDescriptorType:  # a slot, which runs no code when it is read
        with contextlib.suppress(AttributeError):
            return _type_name(member.__get__(owner))
    if not callable(member):
        return "" if hasattr(type(member), "__get__") else _type_name(member)
    is_method = isinstance(member, MethodType) or not is_own
    code = getattr(member, "__code__", None)
    return code.co_argcount - is_method if type(code) is CodeType else 0


def compile_metered(text: str, file: str, *, observed: bool = False) -> Statements:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text, "")
        if observed:
            _Observer(file).visit(tree)
        add_steps(tree, text)
        return compile_each(tree, file)


def compile_each(tree: ast.Module, file: str) -> Statements:
    """The top-level statements, less any that do not compile."""
    statements = []
    for node in one_name_per_import(tree.body):
        with contextlib.suppress(*COMPILE_ERRORS):
            statements.append(_compiled(node, file))
    return statements


def patched(
    program: Mapping[str, Statements], patches: Iterable[Patch]
) -> dict[str, Statements] | None:
    """The statements of each file with the patches made, or None if a patch does not compile."""
    result = dict(program)
    for file, first, last, text in patches:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text := "\n" * (first - 1) + text, "")
                add_steps(tree, text)
                new = [(first, _compiled(node, file)[1]) for node in one_name_per_import(tree.body)]
        except COMPILE_ERRORS:
            return None
        old = result[file]
        result[file] = [*(s for s in old if s[0] < first), *new, *(s for s in old if s[0] > last)]
    return result


def _compiled(node: ast.stmt, file: str) -> tuple[int, CodeType]:
    lazy_annotations = __future__.annotations.compiler_flag
    return start_line(node), compile(ast.Module([node], []), file, "exec", lazy_annotations)


def add_steps(tree: ast.Module, text: str) -> None:
    """Make the code that was parsed from `text` count its steps."""
    # Searching every expression for comprehensions would take longer than compiling does.
    numbered = enumerate(text.split("\n"), 1)
    lines = frozenset(n for n, line in numbered if line and _MAY_REPEAT.search(line))
    for node in tree.body:
        _add_steps(node, lines)


def _add_steps(node: ast.stmt, lines_to_search: frozenset[int]) -> None:
    blocks = blocks_of(node)
    _add_weighing(node)
    if not blocks and lines_to_search and _is_on(node, lines_to_search):
        _add_steps_to_expressions(node)
    for block in blocks:
        for child in block:
            _add_steps(child, lines_to_search)
    header = getattr(node, "test", None) or getattr(node, "iter", None)
    if blocks and header and _is_on(header, lines_to_search):
        _add_steps_to_expressions(header)
    if isinstance(node, _REPEATED):
        has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node, False)
        node.body.insert(1 if has_docstring else 0, _statement(_call("__step__", node)))


def _add_steps_to_expressions(root: ast.AST) -> None:
    for node in list(ast.walk(root)):
        if isinstance(node, ast.comprehension):
            node.ifs.insert(0, _call("__step__", node.iter))
        elif isinstance(node, ast.Lambda):
            both = ast.BoolOp(ast.And(), [_call("__step__", node), node.body])
            node.body = ast.copy_location(both, node)


def _add_weighing(node: ast.stmt) -> None:
    """Charge for the size of any value that the statement may double."""
    match node:
        case ast.Assign(value=ast.BinOp()) | ast.AugAssign() if not isinstance(
            node.value, ast.Constant
        ):
            node.value = _call("__weigh__", node, node.value)
        case ast.Expr(ast.Call(ast.Attribute(attr="extend"), [ast.Name() | ast.BinOp()]) as call):
            call.args = [_call("__weigh__", node, call.args[0])]


def _is_on(node: ast.stmt | ast.expr, lines: frozenset[int]) -> bool:
    return not lines.isdisjoint(range(node.lineno, (node.end_lineno or node.lineno) + 1))


def _call(name: str, at: ast.stmt | ast.expr, *arguments: ast.expr) -> ast.expr:
    line = at.lineno
    function = ast.Name(name, ast.Load(), lineno=line, col_offset=0)
    return ast.Call(
        function,
        list(arguments),
        [],
        lineno=line,
        col_offset=0,
        end_lineno=at.end_lineno,
        end_col_offset=0,
    )


def _statement(call: ast.expr) -> ast.stmt:
    return ast.Expr(call, lineno=call.lineno, col_offset=0)


class _Observer(ast.NodeTransformer):
    """Makes code report the statements that it reaches and the values that it computes."""

    def __init__(self, file: str) -> None:
        self.file = file

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.pattern | ast.JoinedStr | ast.arguments):
            return node  # a call is not allowed in these, or tells nothing
        if isinstance(node, ast.AnnAssign):  # a dataclass reads the text of an annotation
            node.value = node.value and self.visit(node.value)
            return node
        self.generic_visit(node)
        if isinstance(node, ast.stmt):
            for block in blocks_of(node):
                block[:] = [new for child in block for new in self._reporting(child)]
        elif isinstance(node, _OBSERVED) and not isinstance(
            getattr(node, "ctx", None), ast.Store | ast.Del
        ):
            return self._see(node, node)
        if isinstance(node, ast.FunctionDef):
            node.body[:0] = [self._see_variable(each.arg, each) for each in node.args.args]
        elif isinstance(node, ast.Assign) and isinstance(function := node.value, ast.Lambda):
            both = ast.BoolOp(ast.Or(), [self._reach(node), function.body])
            function.body = ast.copy_location(both, function)
        elif isinstance(node, ast.For):
            node.body[:0] = self._see_targets(getattr(node.target, "elts", [node.target]))
        return node

    def _reporting(self, node: ast.stmt) -> list[ast.stmt]:
        unpacked = getattr(node.targets[0], "elts", []) if isinstance(node, ast.Assign) else []
        return [_statement(self._reach(node)), node, *self._see_targets(unpacked)]

    def _see_targets(self, targets: list[ast.expr]) -> list[ast.stmt]:
        return [self._see_variable(each.id, each) for each in targets if type(each) is ast.Name]

    def _see(self, value: ast.expr, at: Any) -> ast.expr:
        span = self.file, at.lineno, at.col_offset, at.end_lineno, at.end_col_offset
        return _call("__see__", at, self._constant(span, at), value)

    def _see_variable(self, name: str, at: ast.arg | ast.Name) -> ast.stmt:
        """Report a variable where it is bound, since a faulty program may never read it."""
        return _statement(self._see(ast.copy_location(ast.Name(name, ast.Load()), at), at))

    def _reach(self, node: ast.stmt) -> ast.expr:
        return _call("__reach__", node, self._constant((self.file, node.lineno), node))

    def _constant(self, value: Any, at: ast.stmt | ast.expr) -> ast.expr:
        return ast.Constant(value, lineno=at.lineno, col_offset=0)
