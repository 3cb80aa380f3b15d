"""Cuts a submission down to the code that one question can use, keeping every line's number."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from ..dependencies import (
    COMPILE_ERRORS,
    DEFINITIONS,
    TopLevel,
    names_needed,
    parse,
    reachable,
    top_level,
)
from ..helpers import imported_words
from .edits import Sources
from .syntax import without_broken_blocks

MAX_CHARACTERS = 200_000  # in one file


def sliced(sources: Sources, module: str, question: str, others: Collection[str]) -> dict[str, str]:
    """The modules that `module` mentions, less the code that serves only the `others` questions.

    A helper that nothing calls is kept, since the missing call may be the fault.
    """
    statements = {name: _statements(sources[name]) for name in _modules_used(sources, module)}
    every = [each for found in statements.values() for each in found if each.kind != "demo"]
    definitions = [each for each in every if each.kind in DEFINITIONS]
    theirs = names_needed(others, definitions)
    unclaimed = {name for each in definitions for name in each.defines} - theirs
    on_import = (name for each in every if each.kind not in DEFINITIONS for name in each.uses)
    ours = names_needed([question, *unclaimed, *on_import], definitions)
    kept = {}
    for name, found in statements.items():
        lines = sources[name].split("\n")
        for each in found:
            if each.kind == "demo" or (each.kind in DEFINITIONS and each.defines.isdisjoint(ours)):
                lines[each.lines] = [""] * len(lines[each.lines])
        kept[name] = "\n".join(lines)
    return kept


def names_used_in(sources: Sources) -> set[str]:
    return {name for text in sources.values() for each in _statements(text) for name in each.uses}


def _modules_used(sources: Sources, module: str) -> list[str]:
    def imported(name: str) -> list[str]:
        words = set(imported_words(sources[name]))
        return [each for each in sources if each.rpartition(".")[2] in words]

    return reachable([module], imported)


@lru_cache(1000)
def _statements(text: str) -> list[TopLevel]:
    if len(text) > MAX_CHARACTERS:
        return []
    try:
        tree = parse(text + "\n")
    except COMPILE_ERRORS:
        tree = parse(without_broken_blocks(text + "\n") or "")
    return [replace(each, nodes=[], shape=[]) for each in top_level(tree)]  # trees are large
