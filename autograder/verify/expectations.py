"""What an assignment's author has recorded: the samples' marks, and the equivalent mutants."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from autograder.course.assignment import Assignment
from autograder.course.settings import Key, Settings, read_settings, rule
from autograder.portable.helpers import is_litter

EQUIVALENTS = "equivalent.toml"
ANY = "(any)"  # for a `from` or a `to` that is left out
Needed = Annotated[str, rule(str.strip, "is needed")]
OneOrMore = Annotated[list[str], BeforeValidator(lambda to: [to] if isinstance(to, str) else to)]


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
        """Return a key for the mutant that does not change with edits elsewhere in the file."""
        return self.within, squeezed(" ".join(self.before)), squeezed(" ".join(self.after))


def squeezed(code: str) -> str:
    return " ".join(code.split())


@dataclass(frozen=True)
class Sample:
    name: str
    path: Path
    status: str
    loses: dict[str, str]  # by question, its mistake's slug, or "" where none is named


class SampleSettings(Settings):
    about: Any = None
    status: str = "graded"
    loses: dict[str, str] = {}


class Equivalent(Settings):
    within: Needed = Field(alias="in")
    before: str = Field(ANY, alias="from")
    to: OneOrMore = [ANY]
    reason: Needed


class Equivalents(Settings):
    mutant: list[Equivalent] = []


def read_samples(assignment: Assignment) -> list[Sample]:
    """Read what each sample should earn. One that `samples.toml` omits must earn full marks."""
    at = Key(assignment.folder / "samples.toml")
    entries = read_settings(at.file, dict[str, SampleSettings], optional=True)
    found = sorted(p for p in assignment.folder.glob("samples/*") if not is_litter(p.name))
    paths = {path.name if path.is_dir() else path.stem: path for path in found}
    at.require_known(entries, paths, "a file or folder in samples/")
    questions = [question.name for question in assignment.rubrics]
    questions += [question.name for question in assignment.written]
    for name, entry in entries.items():
        (at / name / "loses").require_known(entry.loses, questions, "a question")
    entries = dict.fromkeys(paths, SampleSettings()) | entries
    return [Sample(name, paths[name], each.status, each.loses) for name, each in entries.items()]


def read_equivalents(assignment: Assignment) -> dict[tuple[str, str, str], str]:
    """Map the identity of each equivalent mutant to the reason that its author gave."""
    return {
        (each.within, squeezed(each.before), squeezed(after)): each.reason
        for each in read_settings(
            assignment.folder / EQUIVALENTS, Equivalents, optional=True
        ).mutant
        for after in each.to
    }


def records_for(mutant: Mutant) -> list[tuple[str, str, str]]:
    """Return the keys under which a mutant could be recorded, the most exact first."""
    within, before, _ = mutant.identity
    return [mutant.identity, (within, before, ANY), (within, ANY, ANY)]
