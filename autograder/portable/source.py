"""Compiles a file statement by statement, so that a fault in one leaves the others standing."""

import __future__

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

MAX_SYNTAX_ERRORS = 40
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"^(?:async\s+)?(?:def|class)\s+(\w+)", re.MULTILINE)
# Annotations are never evaluated: a slip in one should cost nothing.
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag

Statement = tuple[int, CodeType]  # its first line, and its code


@dataclass(frozen=True)
class BrokenBlock:
    """Top-level code that was left out for a syntax error."""

    filename: str
    line: int
    message: str
    defines: tuple[str, ...]


def defined_names(source: str) -> list[str]:
    """The top-level functions and classes in `source`, which need not parse."""
    return _DEFINITION.findall(source)


def compile_tolerantly(source: str, filename: str) -> tuple[list[Statement], list[BrokenBlock]]:
    """The statements of `source` that compile, and the blocks that do not."""
    lines = re.split(r"\r\n|\r|\n", source)
    broken: list[BrokenBlock] = []
    while len(broken) < MAX_SYNTAX_ERRORS:
        try:
            return _compile_each("\n".join(lines), filename), broken
        except SyntaxError as error:
            block, own_error = _block_to_blame(lines, error, filename)
            defines = tuple(defined_names("\n".join(lines[block])))
            broken.append(BrokenBlock(filename, own_error.lineno or 1, own_error.msg, defines))
            lines[block] = [""] * len(lines[block])
    return [], broken


def _compile_each(source: str, filename: str) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return [
                (node.lineno, compile(ast.Module([node], []), filename, "exec", _LAZY_ANNOTATIONS))
                for node in _one_name_per_import(ast.parse(source, filename).body)
            ]
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError("this is not UTF-8 text, or is nested too deeply") from error


def _one_name_per_import(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that `import numpy, heapq` still binds `heapq`."""
    for node in body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node)
        else:
            yield node


def _block_to_blame(
    lines: list[str], error: SyntaxError, filename: str
) -> tuple[slice, SyntaxError]:
    """The nearest block at or above the error that does not compile alone, and its own error.

    Python often reports an error late: an unclosed docstring shows only in the next function.
    """
    starts = [
        number
        for number, line in enumerate(lines)
        if number == 0 or (_STARTS_STATEMENT.match(line) and not lines[number - 1].startswith("@"))
    ]
    blocks = [slice(*ends) for ends in zip(starts, [*starts[1:], len(lines)], strict=True)]
    for block in reversed([block for block in blocks if block.start < (error.lineno or 0)][-50:]):
        try:
            _compile_each("\n" * block.start + "\n".join(lines[block]), filename)
        except SyntaxError as own_error:
            return block, own_error
    return slice(0, len(lines)), error
