"""Compiles a file statement by statement, so that a fault in one leaves the others standing."""

import __future__

import ast
import contextlib
import io
import marshal
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from .loader import CompiledModule

MAX_SYNTAX_ERRORS = 100
MAX_REREAD = 2_000_000  # characters, in search of where open brackets and strings close
TOO_COMPLEX = "it takes too much time or memory to compile"
_STILL_OPEN = re.compile("never closed|unterminated triple|unexpected EOF")
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_ONE_SPACE_IN = re.compile(r" [^\s#]")
_DEFINITION = re.compile(r"^ ?(?:async[ \t]+)?(?:def|class)[ \t]+(\w+)", re.MULTILINE)
# Annotations are never evaluated: a slip in one should cost nothing.
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag

Statement = tuple[int, bytes]  # its first line, and its code, marshalled


@dataclass(frozen=True)
class BrokenBlock:
    """Top-level code that was left out for a syntax error."""

    filename: str
    line: int
    message: str
    defines: tuple[str, ...]

    @classmethod
    def too_complex(cls, filename: str, line: int, text: str) -> "BrokenBlock":
        return cls(filename, line, TOO_COMPLEX, tuple(defined_names(text)))


def defined_names(source: str) -> list[str]:
    """The top-level functions and classes in `source`, which need not parse."""
    return _DEFINITION.findall(source)


def compile_given(sources: Mapping[str, str]) -> dict[str, CompiledModule]:
    """The modules that come with an assignment, by name, from their texts by path."""
    units = {}
    for path, text in sources.items():
        module = path.removesuffix(".py").replace("/", ".")
        if module.endswith(".__init__"):
            exports, _ = compile_tolerantly(text, path)  # so that one missing name spoils no other
            units[module.removesuffix(".__init__")] = CompiledModule(path, exports, is_package=True)
        else:
            units[module] = CompiledModule(path, [(1, marshal.dumps(compile(text, path, "exec")))])
    return units


def compile_tolerantly(source: str, filename: str) -> tuple[list[Statement], list[BrokenBlock]]:
    """The statements of `source` that compile, and the blocks that do not."""
    with contextlib.suppress(SyntaxError):
        return _compile_each(source, filename, 0), []
    return compile_in_blocks(source, filename, lambda line: True)


def compile_in_blocks(
    source: str, filename: str, admit: Callable[[int], bool]
) -> tuple[list[Statement], list[BrokenBlock]]:
    """`admit` hears the first line of each block, and may keep it from being compiled."""
    statements: list[Statement] = []
    broken: list[BrokenBlock] = []
    blocks = _blocks(source)
    allowance = MAX_REREAD
    while blocks and len(broken) < MAX_SYNTAX_ERRORS:
        offset, text = blocks.popleft()
        if not admit(offset + 1):
            broken.append(BrokenBlock.too_complex(filename, offset + 1, text))
            continue
        joined, error = text, None
        # A bracket or a string that is still open may close in a later block.
        for extra, (_, more) in enumerate(chain([(0, "")], blocks)):
            joined += more
            try:
                statements += _compile_each(joined, filename, offset)
            except SyntaxError as failure:
                error = error or failure
                allowance -= len(joined)
                if allowance > 0 and _STILL_OPEN.search(failure.msg):
                    continue
            else:
                error = None
                for _ in range(extra):
                    blocks.popleft()
            break
        if error:
            above = "\n".join(text.split("\n")[: error.lineno or 1])
            line = offset + above.rstrip().count("\n") + 1  # never an empty one
            message = re.sub(r" (\(detected at|on) line \d+\)?", "", error.msg)  # block-relative
            broken.append(BrokenBlock(filename, line, message, tuple(defined_names(text))))
    return statements, broken


def block_starts(lines: Sequence[str]) -> list[int]:
    """The positions of the lines that begin top-level statements. The file need not parse.

    A definition after one stray space is among them, unless the file is indented by single spaces.
    """
    stray = {number for number, line in enumerate(lines) if _ONE_SPACE_IN.match(line)}
    if not all(_DEFINITION.match(lines[number]) for number in stray):
        stray = set()
    return [
        number
        for number, line in enumerate(lines)
        if number == 0
        or number in stray
        or (_STARTS_STATEMENT.match(line) and not lines[number - 1].startswith("@"))
    ]


def _blocks(source: str) -> deque[tuple[int, str]]:
    """The text of each top-level statement, with the number of lines above it."""
    lines = io.StringIO(source, newline=None).readlines()
    return deque((a, "".join(lines[a:b])) for a, b in pairwise([*block_starts(lines), len(lines)]))


def _compile_each(source: str, filename: str, offset: int) -> list[Statement]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, "")  # given a name, Python would quote that file in errors
            body = (ast.increment_lineno(tree, offset) if offset else tree).body
            return [(node.lineno, _code(node, filename)) for node in one_name_per_import(body)]
    except SyntaxError as error:
        if error.filename == filename and error.lineno:  # from the compiler, after the shift
            error.lineno -= offset
        raise
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError("this is not UTF-8 text, or is nested too deeply") from error


def _code(node: ast.stmt, filename: str) -> bytes:
    return marshal.dumps(compile(ast.Module([node], []), filename, "exec", _LAZY_ANNOTATIONS))


def one_name_per_import(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """So that `import numpy, heapq` still binds `heapq`."""
    for node in body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node)
        else:
            yield node
