"""Cuts a submission down to the code that one question can use, keeping every line's number."""

import ast
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from ..helpers import imported_words
from .edits import Sources
from .listing import parse, start_line
from .syntax import without_broken_blocks

MAX_CHARACTERS = 200_000  # in one file


class _Statement(NamedTuple):
    lines: slice
    defines: str  # the name of a function or class, or else ""
    mentions: frozenset[str]
    is_demo: bool


def sliced(sources: Sources, module: str, question: str, others: Collection[str]) -> dict[str, str]:
    """The modules that `module` mentions, less the code that serves only the `others` questions.

    A helper that nothing calls is kept, since the missing call may be the fault.
    """
    statements = {name: _statements(sources[name]) for name in _modules_used(sources, module)}
    every = [each for found in statements.values() for each in found if not each.is_demo]
    theirs = _reached(every, set(others))
    ours = _reached(
        every, {question, *(each.defines for each in every if each.defines not in theirs)}
    )
    kept = {}
    for name, found in statements.items():
        lines = sources[name].split("\n")
        for each in found:
            if each.is_demo or each.defines not in ours:
                lines[each.lines] = [""] * len(lines[each.lines])
        kept[name] = "\n".join(lines)
    return kept


def definitions_in(sources: Sources) -> set[str]:
    return {each.defines for text in sources.values() for each in _statements(text)} - {""}


def _modules_used(sources: Mapping[str, str], module: str) -> list[str]:
    used = [module]
    for name in used:  # which grows as it is read
        words = set(imported_words(sources[name]))
        used += [m for m in sources if m not in used and m.rpartition(".")[2] in words]
    return used


def _reached(statements: list[_Statement], names: set[str]) -> set[str]:
    while True:
        wanted = names.union(*(each.mentions for each in statements if each.defines in names))
        if wanted == names:
            return names
        names = wanted


@lru_cache(1000)
def _statements(text: str) -> list[_Statement]:
    readable = without_broken_blocks(text + "\n") if len(text) <= MAX_CHARACTERS else None
    return list(map(_statement, parse(readable).body)) if readable else []


def _statement(node: ast.stmt) -> _Statement:
    parts = ast.walk(node)
    mentions = frozenset(getattr(part, "id", "") or getattr(part, "attr", "") for part in parts)
    defines = node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else ""
    is_demo = isinstance(node, ast.If) and "__name__" in mentions and not node.orelse
    return _Statement(
        slice(start_line(node) - 1, node.end_lineno), defines, mentions - {""}, is_demo
    )
