"""One of the student's files, parsed, with the means to edit it and keep its layout."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from ..dependencies import parse, start_line
from .edits import Edit, Splice, spliced

JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)
_BINDS_TIGHTLY = (ast.BinOp, ast.UnaryOp, ast.Attribute, ast.Starred)
_BRACKETED = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}")
_WORD_OPERATOR = re.compile(r"\b(?:and|or|not|if|in|is|lambda)\b|[<>=,]")


class Patch(NamedTuple):
    """`text` takes the place of the top-level statements that start on lines `first` to `last`."""

    file: str
    first: int
    last: int
    text: str


def is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def blocks_of(node: Any) -> list[list[ast.stmt]]:
    """The lists of statements directly inside a statement."""
    if not hasattr(node, "body"):
        return [case.body for case in getattr(node, "cases", ())]
    handlers = [handler.body for handler in getattr(node, "handlers", ())]
    blocks = [node.body, *handlers, getattr(node, "orelse", []), getattr(node, "finalbody", [])]
    return [block for block in blocks if block]


def statements_in(node: ast.AST) -> Iterator[ast.stmt]:
    for block in blocks_of(node):
        for child in block:
            yield child
            yield from statements_in(child)


def own_expressions(node: ast.AST) -> Iterator[ast.expr]:
    """The expressions of a statement, less its annotations and the statements inside it."""
    for child in ast.iter_child_nodes(node):
        skipped = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if child is skipped or isinstance(child, ast.stmt | ast.JoinedStr | ast.pattern):
            continue
        if isinstance(child, ast.expr):
            yield child
        yield from own_expressions(child)


def _outside_brackets(text: str) -> str:
    count = 1
    while count:
        text, count = _BRACKETED.subn("_", text)
    return text


@lru_cache(maxsize=1024)
def operand(text: str) -> str:
    """The expression `text`, in brackets if an operator beside it could split it."""
    return f"({text})" if re.search(r"[^\w.'\"]", _outside_brackets(text)) else text


class Listing:
    """`text` must parse, end in a newline, and have no other kind of line ending."""

    def __init__(self, file: str, text: str) -> None:
        self.file, self.text = file, text
        self.tree = parse(text)
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self._extents = [(start_line(node), node.end_lineno or 0) for node in self.tree.body]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        is_leaf = ast.expr_context | ast.operator | ast.boolop | ast.unaryop | ast.cmpop
        return [self.tree, *(node for node in self.parents if not isinstance(node, is_leaf))]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        nodes = ast.walk(self.tree)
        return {child: node for node in nodes for child in ast.iter_child_nodes(node)}

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        return [node for node in self.nodes if isinstance(node, ast.FunctionDef)]

    def line_start(self, line: int) -> int:
        return self._starts[line - 1]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start(self, node: Any) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Any) -> int:
        return self._offset(node.end_lineno, node.end_col_offset)

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]  # the parser counts bytes
        width = column if text.isascii() else len(text.encode()[:column].decode())
        return self._starts[line - 1] + width

    def source(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def operand(self, node: ast.AST) -> str:
        return operand(self.source(node))

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def block(self, node: ast.stmt) -> list[ast.stmt]:
        """The statements among which `node` stands."""
        parent = self.parents[node]
        return next(block for block in blocks_of(parent) if node in block)

    def indent(self, node: ast.stmt) -> str | None:
        """None unless the statement has its lines to itself, as an `elif` has not."""
        before = self.text[self.line_start(node.lineno) : self.start(node)]
        after = self.text[self.end(node) : self.whole_lines(node)[1]].strip()
        is_alone = not before.strip() and after[:1] in ("", "#")
        return before if is_alone and not self.is_elif(node) else None

    def is_elif(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and self.text.startswith("elif", self.start(node))

    def whole_lines(self, first: ast.stmt, last: ast.stmt | None = None) -> tuple[int, int]:
        return self.line_start(start_line(first)), self._starts[(last or first).end_lineno or 0]

    def reindented(self, statements: Sequence[ast.stmt], indent: str) -> str:
        """The lines of these consecutive statements, at another depth."""
        start, end = self.whole_lines(statements[0], statements[-1])
        old = self.indent(statements[0]) or ""
        return re.sub(f"(?m)^{old}(?=.)", indent, self.text[start:end])

    def edit(self, line: int, kind: str, rarity: float, *splices: tuple[int, int, str]) -> Edit:
        made = tuple(map(Splice._make, sorted(splices)))
        return Edit(self.file, made, (line,), kind, rarity)

    def replace(self, node: Any, text: str, kind: str, rarity: float) -> Edit:
        """Put `text` in place of a statement or an expression, with brackets if it needs them."""
        start, end = self.start(node), self.end(node)
        if isinstance(node, ast.expr) and self.text[start - 1] + self.text[end] != "()":
            text = self._bracketed(node, text)
        return Edit(self.file, (Splice(start, end, text),), (node.lineno,), kind, rarity)

    def _bracketed(self, node: ast.expr, text: str) -> str:
        parent = self.parents[node]
        if isinstance(parent, ast.stmt) or text.isidentifier():
            return text
        if isinstance(parent, _BINDS_TIGHTLY) or (
            isinstance(parent, ast.Subscript) and parent.value is node
        ):
            return operand(text)
        if isinstance(parent, ast.Compare | ast.BoolOp | ast.IfExp):
            return f"({text})" if _WORD_OPERATOR.search(_outside_brackets(text)) else text
        return text

    def patches(self, splices: Sequence[Splice]) -> list[Patch]:
        """The top-level statements that the splices change, as they then read."""
        patches = []
        for (first, last), own in groupby(splices, self._top_level_lines):
            text = spliced(self.text, own, self.line_start(first), self._starts[last])
            patches.append(Patch(self.file, first, last, text))
        return patches

    def _top_level_lines(self, splice: Splice) -> tuple[int, int]:
        first = last = self.line_at(splice.start)
        if splice.end > splice.start:
            last = self.line_at(splice.end - 1)
        if splice.start == self.line_start(first) and splice.text[:1].isspace():
            # Indented text belongs to the statement above it, even where that has ended.
            above = [end for start, end in self._extents if start < first]
            first = min(first, above[-1]) if above else first
            last = first if splice.end == splice.start else last
        for start, end in self._extents:
            if start <= last and end >= first:
                first, last = min(first, start), max(last, end)
        return first, last
