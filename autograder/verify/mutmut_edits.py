"""The only user of mutmut. Its operators are no public interface, so its version is pinned."""

from collections.abc import Collection, Iterator

import libcst as cst
from mutmut.mutation.mutators import mutation_operators

from .reach import first_name


def edits(source: str, questions: Collection[str]) -> Iterator[tuple[str, str, str, str, str]]:
    """Yields each edit as the name that it is in, the text above, old and new, and that below."""
    module = cst.parse_module(source)
    pieces = [module.code_for_node(statement) for statement in module.body]
    header = "".join(map(module.code_for_node, module.header))
    for place, statement in enumerate(module.body):
        if not (within := first_name(pieces[place])):
            continue
        above, below = header + "".join(pieces[:place]), "".join(pieces[place + 1 :])
        given = _signatures(statement) if within in questions else []
        for node, replacement in _changes(statement, given):
            changed = statement.deep_replace(node, replacement)
            assert isinstance(changed, cst.CSTNode)
            if (text := module.code_for_node(changed)) != pieces[place]:
                yield within, above, pieces[place], text, below


def _signatures(node: cst.CSTNode) -> list[cst.CSTNode]:
    """Those of a question, which students are given in its stub, defaults and all."""
    members = node.body.body if isinstance(node, cst.ClassDef) else [node]
    return [member.params for member in members if isinstance(member, cst.FunctionDef)]


def _changes(
    node: cst.CSTNode, given: list[cst.CSTNode]
) -> Iterator[tuple[cst.CSTNode, cst.CSTNode]]:
    """Annotations and the wording of errors are passed over: no mark depends on them."""
    if isinstance(node, cst.Annotation | cst.Raise | cst.Assert) or node in given:
        return
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from ((node, replacement) for replacement in operator(node))
    for child in node.children:
        yield from _changes(child, given)
