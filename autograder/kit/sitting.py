"""One student's code and the papers that it is tried on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..portable.candidate import Candidate, package_sources
from ..portable.marking import mark
from ..portable.paper import Paper
from ..portable.results import QuestionResult
from ..portable.source import imported_words
from ..portable.text import points
from .contents import contents
from .launcher import Launcher


@dataclass
class Sitting:
    questions: Sequence[str]
    paper: Callable[[str], Paper]
    candidate: Candidate
    locate: Callable[[str], Path]  # where a file that feedback names is on this machine
    launcher: Launcher | None  # None when the code is confined, and so cannot be debugged
    remarks: list[str] = field(default_factory=list)  # about the files
    footnote: Callable[[Sequence[QuestionResult]], str] = lambda results: ""

    @property
    def notes(self) -> list[str]:
        return self.remarks + self.candidate.notes


def mark_question(question: str, files: Mapping[str, str]) -> QuestionResult:
    """Marks one question on the public cases. `files` are texts, by names like "algorithms.py".

    The result has only the rubric lines that a public test checks, which may be none.
    """
    sitting = sitting_of(files, Path.cwd())
    return mark(sitting.paper(question), sitting.candidate)


def sitting_of(files: Mapping[str, str], root: Path) -> Sitting:
    kit = contents()
    texts = dict.fromkeys(kit.files.values(), "") | {Path(name).name: files[name] for name in files}
    sources = package_sources(kit.package, texts)
    launcher = Launcher(kit.allowed_imports)
    candidate = Candidate(kit.package, kit.given, sources, launcher.run)

    def locate(filename: str) -> Path:
        return root / filename if (root / filename).exists() else root / Path(filename).name

    return Sitting(list(kit.files), kit.paper, candidate, locate, launcher, footnote=_footnote)


def in_use(texts: dict[str, str], wanted: list[str]) -> dict[str, str]:
    """The wanted files and the helpers that they import, however indirectly."""
    used: dict[str, str] = {}
    while wanted:
        name = wanted.pop()
        if name in texts and name not in used:
            used[name] = texts[name]
            wanted += [f"{word}.py" for word in imported_words(texts[name])]
    return used


def _footnote(results: Sequence[QuestionResult]) -> str:
    said = "These are the public cases. Grading tries more, so your mark may be lower."
    unchecked = round(contents().points - sum(result.max_score for result in results), 6)
    if unchecked > 0 and len(results) == len(contents().files):
        said += f" Only grading checks the other {points(unchecked)} point(s)."
    return said
