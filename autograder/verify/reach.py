"""Which top-level definitions each question uses, so that a mutant is tried only where it acts."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace

from autograder.portable.dependencies import TopLevel, names_needed, parse, top_level


def first_name(statement: str) -> str | None:
    """Return a name that a top-level statement defines, if it is no import."""
    found = next(top_level(parse(statement)))
    return None if found.kind == "import" else min(found.defines, default=None)


def definitions_used(sources: Iterable[str], questions: Iterable[str]) -> dict[str, set[str]]:
    """Map each question to the definitions it uses. Matching by name may find too many."""
    statements = [each for source in sources for each in _statements(source)]
    return {question: names_needed([question], statements) for question in questions}


def _statements(source: str) -> Iterator[TopLevel]:
    tree = parse(source)
    for node in ast.walk(tree):  # a worker never evaluates annotations
        for field in {"annotation", "returns"}.intersection(node._fields):
            setattr(node, field, None)
    for each in top_level(tree):
        if each.kind != "import":
            yield replace(each, uses=each.uses | each.defines)
        for node in each.nodes:
            if isinstance(node, ast.alias) and node.asname:
                yield replace(each, defines=frozenset([node.asname]), uses=frozenset([node.name]))
