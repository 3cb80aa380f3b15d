"""Small automatic changes to the reference, which the tests ought to notice."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher

from autograder.errors import UsageError


@dataclass(frozen=True)
class Mutant:
    file: str
    within: str  # the top-level function, class or constant that was changed
    line: int
    before: tuple[str, ...]  # the lines that differ
    after: tuple[str, ...]
    source: str  # the whole file

    @property
    def identity(self) -> tuple[str, str, str]:
        """It outlasts edits elsewhere in the file."""
        return self.within, squeezed(" ".join(self.before)), squeezed(" ".join(self.after))


def squeezed(code: str) -> str:
    return " ".join(code.split())


def mutants_of(sources: Mapping[str, str], questions: Collection[str]) -> list[Mutant]:
    """Each distinct mutant of each file. `sources` are texts, by file name."""
    try:
        from .mutmut_edits import edits
    except ModuleNotFoundError as error:
        raise UsageError(
            f"Mutants need the package {error.name}. In Arad's source folder, run "
            '`pip install ".[mutants]"`. Or add --no-mutants to make the other checks.'
        ) from error
    found = {}
    for file, source in sources.items():
        for within, above, old, new, below in edits(source, questions):
            offset, before, after = _difference(old, new)
            line, text = above.count("\n") + offset + 1, above + new + below
            found[file, text] = Mutant(file, within, line, before, after, text)
    return list(found.values())


def _difference(old: str, new: str) -> tuple[int, tuple[str, ...], tuple[str, ...]]:
    before, after = old.split("\n"), new.split("\n")
    edits = [op for op in SequenceMatcher(None, before, after).get_opcodes() if op[0] != "equal"]
    (_, start, _, new_start, _), (_, _, end, _, new_end) = edits[0], edits[-1]
    return start, tuple(before[start:end]), tuple(after[new_start:new_end])
