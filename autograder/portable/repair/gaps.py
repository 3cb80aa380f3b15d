"""The points between a function's statements, at which another could stand."""

import ast
from functools import lru_cache
from typing import NamedTuple

from .listing import JUMPS, blocks_of, is_docstring
from .scope import Scope


class Gap(NamedTuple):
    """A point between statements."""

    offset: int
    line: int  # the one above it
    indent: str
    owner: ast.AST  # the statement whose block this is
    before: ast.stmt | None
    after: ast.stmt | None
    in_loop: bool


@lru_cache(maxsize=16)
def gaps(scope: Scope) -> list[Gap]:
    """The points of the function at which a new statement could be reached."""
    listing, found = scope.listing, []
    for owner in [scope.function, *scope.statements]:
        around = [owner, *listing.ancestors(owner)]
        if next((n for n in around if isinstance(n, ast.FunctionDef)), None) is not scope.function:
            continue
        in_loop = any(isinstance(node, ast.For | ast.While) for node in around)
        for block in blocks_of(owner):
            if (indent := listing.indent(block[0])) is None:
                continue
            for before, after in zip([None, *block], [*block, None], strict=True):
                offset = listing.whole_lines(before or block[0])[bool(before)]
                if not isinstance(before, JUMPS) and not (after and is_docstring(after)):
                    line = listing.line_at(offset) - 1
                    found.append(Gap(offset, line, indent, owner, before, after, in_loop))
    return found
