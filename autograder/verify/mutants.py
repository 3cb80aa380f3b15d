"""Small automatic changes to the reference, made by mutmut's private, pinned operators."""

from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher

import libcst as cst
from mutmut.mutation.mutators import mutation_operators

from .expectations import Mutant
from .reach import first_name


def mutants_of(sources: Mapping[str, str], questions: Collection[str]) -> list[Mutant]:
    """Return each distinct mutant of each file. `sources` are texts, by file name."""
    found = (each for file, text in sources.items() for each in _mutants(file, text, questions))
    return list({(mutant.file, mutant.source): mutant for mutant in found}.values())


def _mutants(file: str, source: str, questions: Collection[str]) -> Iterator[Mutant]:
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
            text = module.code_for_node(changed)
            if text != pieces[place]:
                offset, before, after = _difference(pieces[place], text)
                line = above.count("\n") + offset + 1
                yield Mutant(file, within, line, before, after, above + text + below)


def _signatures(node: cst.CSTNode) -> list[cst.CSTNode]:
    """Return a question's parameter lists, which students are given in its stub."""
    members = node.body.body if isinstance(node, cst.ClassDef) else [node]
    return [member.params for member in members if isinstance(member, cst.FunctionDef)]


def _changes(
    node: cst.CSTNode, given: list[cst.CSTNode]
) -> Iterator[tuple[cst.CSTNode, cst.CSTNode]]:
    """Yield each node and its mutation.

    Annotations and errors are skipped, as no mark needs them.
    """
    if isinstance(node, cst.Annotation | cst.Raise | cst.Assert) or node in given:
        return
    for kind, _, operator in mutation_operators:
        if isinstance(node, kind):
            yield from ((node, replacement) for replacement in operator(node))
    for child in node.children:
        yield from _changes(child, given)


def _difference(old: str, new: str) -> tuple[int, tuple[str, ...], tuple[str, ...]]:
    before, after = old.split("\n"), new.split("\n")
    edits = [op for op in SequenceMatcher(None, before, after).get_opcodes() if op[0] != "equal"]
    (_, start, _, new_start, _), (_, _, end, _, new_end) = edits[0], edits[-1]
    return start, tuple(before[start:end]), tuple(after[new_start:new_end])
