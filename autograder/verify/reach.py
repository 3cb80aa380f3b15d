"""Which top-level definitions each question uses, so that a mutant is tried only where it acts."""

import ast
from collections import defaultdict
from collections.abc import Iterable

from autograder.common.graphs import reachable


def first_name(statement: str) -> str | None:
    """Return the first name that a top-level statement defines, if any."""
    return next(iter(_defined(ast.parse(statement).body[0])), None)


def definitions_used(sources: Iterable[str], questions: Iterable[str]) -> dict[str, set[str]]:
    """Map each question to the definitions it uses. Matching by name may find too many."""
    mentions: dict[str, set[str]] = defaultdict(set)
    for statement in (node for source in sources for node in ast.parse(source).body):
        for name in _defined(statement):
            mentions[name] |= {*_mentioned(statement), *_defined(statement)}
        if isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                mentions[alias.asname or alias.name].add(alias.name)
    return {question: set(reachable([question], mentions.__getitem__)) for question in questions}


def _defined(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if not isinstance(statement, ast.Assign | ast.AnnAssign):
        return []
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _mentioned(node: ast.AST) -> Iterable[str]:
    """Annotations are never evaluated in a worker, so a name that is only there is not used."""
    if isinstance(node, ast.Name | ast.Attribute):
        yield node.id if isinstance(node, ast.Name) else node.attr
    unevaluated = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in unevaluated:
            yield from _mentioned(child)
