"""What an assignment's author has recorded: the samples' marks, and the equivalent mutants."""

from dataclasses import dataclass
from pathlib import Path

from autograder.assignment.model import Assignment
from autograder.assignment.settings import Table, read_table
from autograder.portable.helpers import is_litter

EQUIVALENTS = "equivalent.toml"
ANY = "(any)"  # for a `from` or a `to` that is left out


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


@dataclass(frozen=True)
class Sample:
    name: str
    path: Path
    status: str
    loses: dict[str, str]  # by question, its mistake's slug, or "" where none is named


def read_samples(assignment: Assignment) -> list[Sample]:
    """A sample that `samples.toml` does not list must earn full marks."""
    top = _table_if_any(assignment.folder / "samples.toml")
    found = sorted(p for p in assignment.folder.glob("samples/*") if not is_litter(p.name))
    paths = {path.name if path.is_dir() else path.stem: path for path in found}
    for name in top:
        if name != "format" and name not in paths:
            raise top.error(name, "is not a file or folder in samples/")
    questions = [question.name for question in assignment.rubrics]
    questions += [question.name for question in assignment.written]
    return [_sample(name, path, top.table(name), questions) for name, path in paths.items()]


def _sample(name: str, path: Path, entry: Table, questions: list[str]) -> Sample:
    entry.allow("about", "status", "loses")
    loses = entry.table("loses")
    for question in loses:
        loses.require_known(question, question, questions, "a question")
    slugs = {question: loses.get(question, str, "") for question in loses}
    return Sample(name, path, entry.get("status", str, "graded"), slugs)


def read_equivalents(assignment: Assignment) -> dict[tuple[str, str, str], str]:
    """The reason given for each, by the mutant's identity."""
    top = _table_if_any(assignment.folder / EQUIVALENTS)
    top.allow("format", "mutant")
    reasons = {}
    for number, values in enumerate(top.get("mutant", list, []), 1):
        if not isinstance(values, dict):
            raise top.error("mutant", "must be written as [[mutant]] tables")
        entry = Table(values, top.file, f"mutant {number}: ")
        entry.allow("in", "from", "to", "reason")
        for key in ("in", "reason"):
            if not entry.get(key, str, "").strip():
                raise entry.error(key, "is needed")
        several = isinstance(values.get("to"), list)
        for after in entry.strings("to") if several else [entry.get("to", str, ANY)]:
            before = squeezed(entry.get("from", str, ANY))
            reasons[values["in"], before, squeezed(after)] = values["reason"]
    return reasons


def records_for(mutant: Mutant) -> list[tuple[str, str, str]]:
    """Each record that would cover it, the most exact first."""
    within, before, _ = mutant.identity
    return [mutant.identity, (within, before, ANY), (within, ANY, ANY)]


def _table_if_any(path: Path) -> Table:
    return read_table(path) if path.exists() else Table({}, path)
