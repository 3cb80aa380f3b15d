"""Cuts a submission down to the code that one question can use, keeping every line's number."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import get_close_matches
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
from ..source import defined_names
from .edits import Place, Sources
from .syntax import broken_blocks, without_broken_blocks

MAX_CHARACTERS = 200_000  # in one file
IMPORTS = "import"  # which cannot be a name
_LIKENESS_OF_MISSPELLING = 0.75


def sliced(sources: Sources, module: str, question: str, others: Collection[str]) -> dict[str, str]:
    """The modules that `module` mentions, less the code that serves only the `others` questions.

    A helper that nothing calls is kept, since the missing call may be the fault. So is another
    answer whose name may have been misspelt.
    """
    statements = {name: _statements(sources[name]) for name in _modules_used(sources, module)}
    every = [each for found in statements.values() for each in found if each.kind != "demo"]
    definitions = [each for each in every if each.kind in DEFINITIONS]
    theirs = names_needed(others, definitions)
    unclaimed = {name for each in definitions for name in each.defines} - theirs
    on_import = (name for each in every if each.kind not in DEFINITIONS for name in each.uses)
    ours = names_needed([question, *unclaimed, *on_import], definitions)
    undefined = ours.difference(others, *(each.defines for each in every))
    meant = [name for name in others if name not in ours and is_misspelt(name, undefined)]
    ours |= names_needed(meant, definitions)
    kept = {}
    for name, found in statements.items():
        lines = sources[name].split("\n")
        for each in found:
            if each.kind == "demo" or (each.kind in DEFINITIONS and each.defines.isdisjoint(ours)):
                lines[each.lines] = [""] * len(lines[each.lines])
        kept[name] = "\n".join(lines)
    return kept


def is_misspelt(name: str, words: Collection[str]) -> bool:
    return bool(get_close_matches(name, words, 1, _LIKENESS_OF_MISSPELLING))


def definitions_used(
    sources: Sources, module: str, question: str, questions: Iterable[str]
) -> dict[str, str]:
    """The code of each function, class and constant that the question can reach, by name.

    The imports that it needs are under `IMPORTS`. Any of `questions` that it names is listed, even
    if that is not defined.
    """
    found = [
        (each, sources[name].split("\n"))
        for name in _modules_used(sources, module)
        for each in _statements(sources[name])
    ]
    needed = names_needed([question], (each for each, _ in found))
    used = {name: "" for name in questions if name in needed}
    for each, lines in found:
        for name in each.defines & needed:
            key = IMPORTS if each.kind == "import" else name
            used[key] = used.get(key, "") + "\n".join(lines[each.lines])
    return used


def defined_at(sources: Sources, place: Place) -> set[str]:
    around = (
        s for s in _statements(sources[place.file]) if s.lines.start < place.line <= s.lines.stop
    )
    return {name for each in around for name in each.defines}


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
        tree, broken = parse(text + "\n"), []
    except COMPILE_ERRORS:
        readable = without_broken_blocks(text + "\n") or ""
        tree = parse(readable)
        broken = [_guessed(lines, block) for lines, block in broken_blocks(readable)]
    # Trees are large, so they are not kept.
    return broken + [replace(each, nodes=[], shape=[]) for each in top_level(tree)]


def _guessed(lines: slice, text: str) -> TopLevel:
    """A block that does not parse may use any word in it."""
    defines, uses = frozenset(defined_names(text)), frozenset(re.findall(r"\w+", text))
    return TopLevel(lines, "function" if defines else "other", defines, uses, [], [])
