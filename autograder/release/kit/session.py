"""One student's code and the questions that it is tried on."""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from autograder.portable.helpers import ENVIRONMENT_FOLDERS, helper_sources, is_litter
from autograder.portable.marking import mark
from autograder.portable.question import PreparedQuestion
from autograder.portable.repair.locator import Locator
from autograder.portable.results import QuestionResult
from autograder.portable.student_code import SourceFile, StudentCode, package_sources
from autograder.portable.text import points

from .contents import contents
from .launcher import Launcher


@dataclass
class LocalSession:
    questions: Sequence[str]
    prepared: Callable[[str], PreparedQuestion]
    student_code: StudentCode
    locate: Callable[[str], Path]  # where a file that feedback names is on this machine
    launcher: Launcher | None  # None when the code is confined, and so cannot be debugged
    remarks: list[str] = field(default_factory=list)  # about the files
    footnote: Callable[[Sequence[QuestionResult]], str] = lambda results: ""
    locator: Locator | None = None
    _results: dict[str, QuestionResult] = field(default_factory=dict)

    def mark(self, question: PreparedQuestion, *, with_runs: bool = False) -> QuestionResult:
        """The result points to the faulty lines, but never shows the edit."""
        result = mark(question, self.student_code, with_runs=with_runs)
        self._results[question.name] = result
        if not (self.locator and result.may_have_fault):
            return result
        if question.name not in self.locator.faults:
            related = self.locator.related(question.name)
            self.locator.search({name: self._result_of(name) for name in related})
        return self.locator.located(question, result).without_edit()

    def _result_of(self, name: str) -> QuestionResult:
        return self._results.get(name) or mark(self.prepared(name), self.student_code)

    @property
    def notes(self) -> list[str]:
        return self.remarks + self.student_code.notes


def mark_question(question: str, files: Mapping[str, str]) -> QuestionResult:
    """Marks one question on the public cases. `files` are texts, by names like "algorithms.py".

    The result has only the rubric lines that a public test checks, which may be none.
    """
    saved = {PurePosixPath(contents().package, Path(name).name): files[name] for name in files}
    session = session_of(answer_sources(saved), saved, Path.cwd())
    return session.mark(session.prepared(question))


def python_files(root: Path) -> dict[PurePosixPath, str]:
    """Return the text of each Python file in the kit at `root`, by its path there."""
    files = {}
    for folder, subfolders, names in os.walk(root):
        skipped = ENVIRONMENT_FOLDERS if "pyvenv.cfg" in names else ()
        subfolders[:] = sorted(n for n in subfolders if not is_litter(n) and n not in skipped)
        for path in (Path(folder, name) for name in sorted(names) if name.endswith(".py")):
            if path.is_file() and not is_litter(path.name):
                text = path.read_text("utf-8-sig", errors="replace")
                files[PurePosixPath(*path.relative_to(root).parts)] = text
    return files


def answer_sources(files: Mapping[PurePosixPath, str]) -> dict[str, SourceFile]:
    """Return the files that the student edits, from the package or else from the top of the kit."""
    kit = contents()
    texts = {
        name: files.get(PurePosixPath(kit.package, name), files.get(PurePosixPath(name), ""))
        for name in kit.files.values()
    }
    return package_sources(kit.package, texts)


def session_of(
    answers: Mapping[str, SourceFile], files: Mapping[PurePosixPath, str], root: Path
) -> LocalSession:
    """Make a session from `answers`, by module name, and the helpers that they import."""
    kit = contents()
    folders = [PurePosixPath(kit.package), PurePosixPath()]
    sources = {**answers, **helper_sources(kit.package, answers, kit.given, files, folders)}
    launcher = Launcher(kit.allowed_imports)
    student_code = StudentCode(kit.package, kit.given, sources, launcher.run)

    def locate(filename: str) -> Path:
        at_the_top = root / filename.removeprefix(f"{kit.package}/")
        return root / filename if (root / filename).exists() else at_the_top

    return LocalSession(
        list(kit.files),
        kit.prepared,
        student_code,
        locate,
        launcher,
        footnote=_footnote,
        locator=_locator(student_code),
    )


def _locator(student_code: StudentCode) -> Locator | None:
    kit = contents()
    if not kit.locates:
        return None
    efforts: dict[str, float] = {}
    return Locator(
        student_code,
        {name: f"{kit.package}.{file.removesuffix('.py')}" for name, file in kit.files.items()},
        functools.cache(kit.prepared),
        kit.given_sources.values(),
        kit.slip_percent,
        # Each failing question gets half the search of the one before, to keep the whole run short.
        effort=lambda name: efforts.setdefault(name, 0.5 ** len(efforts)),
    )


def _footnote(results: Sequence[QuestionResult]) -> str:
    said = "These are the public cases. Grading tries more, so your mark may be lower."
    unchecked = round(contents().points - sum(result.max_score for result in results), 6)
    if unchecked > 0 and len(results) == len(contents().files):
        said += f" Only grading checks the other {points(unchecked)} point(s)."
    return said
