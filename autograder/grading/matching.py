"""Works out which of a submission's files is which module."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from autograder.assignment.model import Assignment
from autograder.assignment.package import given_sources, student_sources, worker_sources
from autograder.notebooks.submitted import NotebookReader
from autograder.portable.candidate import SourceFile, package_sources
from autograder.portable.helpers import helper_sources
from autograder.portable.source import defined_names
from autograder.submissions.files import Files, Refused
from autograder.submissions.names import copy_number, uncopied

MAX_PASSED_OVER = 3  # notes, for one file


class _Merit(NamedTuple):
    """A file's claim to be one of the kit's. Earlier fields count for more."""

    worked_on: bool
    has_the_name: bool
    in_the_package: bool
    is_a_copy: bool
    copy_number: int
    questions_defined: int


@dataclass
class Submission:
    sources: dict[str, SourceFile] = field(default_factory=dict)  # by module name
    notes: list[str] = field(default_factory=list)
    exports: str = ""  # the package's `__init__.py`, if the sources can use what it exports


class Matcher:
    def __init__(self, assignment: Assignment) -> None:
        self.package = assignment.name
        self.questions = assignment.student_files
        self.given = given_sources(assignment)
        self.given_modules = {
            path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            for path in worker_sources(assignment)
        }
        self.stubs = student_sources(assignment)
        self.notebooks = NotebookReader(assignment)
        # Errs towards yes, which costs only a rerun when the set of questions changes.
        self._imports_package = re.compile(
            rf"from (\.+|{self.package}) ?import|import( .{{0,200}},)? {self.package}\b"
            r"|import_module|__import__|sys\.modules"
        )

    def match(self, handed_in: Files) -> Submission:
        notebook = self.notebooks.choose(handed_in)
        files = _python_files((notebook.written_files() if notebook else {}) | handed_in)
        submission = Submission()
        if not files and not notebook:
            submission.notes.append("No Python file was handed in.")
        folders, in_notebook = set(), []
        for name in self.questions:
            path = self._choose(name, files)
            text = files[path] if path else ""
            if notebook and self.notebooks.outdoes(notebook, name, path, text):
                in_notebook.append(name)
            elif path:
                folders.add(path.parent)
                self._add(submission, name, text)
                submission.notes += self._notes_on_choice(name, path, files)
            else:
                self._add(submission, name, self.stubs[name])
                submission.notes += [f"{name} was not handed in."] if files or notebook else []
        submission.notes += self._notes_on_given(files, folders)
        if notebook:
            submission.sources |= self.notebooks.sources(notebook, in_notebook)
            submission.notes += notebook.notes
            folders |= {notebook.path.parent, notebook.path.parent / self.package}
        submission.sources |= self._helpers(submission, files, folders)
        code = " ".join(" ".join(file.text for file in submission.sources.values()).split())
        if self._imports_package.search(code):
            submission.exports = self.given["__init__.py"]
        return submission

    def _add(self, submission: Submission, name: str, text: str) -> None:
        submission.sources |= package_sources(self.package, {name: text})

    def _choose(self, name: str, files: Files) -> PurePosixPath | None:
        """The file that holds the work for `name`, whatever a platform or a student called it."""

        def merit(path: PurePosixPath) -> _Merit:
            defined = len(set(self.questions[name]) & set(defined_names(files[path])))
            exact = path.name.lower() == name.lower()
            copy = bool(defined) and uncopied(path.name).lower() == name.lower()
            return _Merit(
                worked_on=bool(defined) and files[path].strip() != self.stubs[name].strip(),
                has_the_name=exact,
                in_the_package=exact and path.parent.name == self.package,
                is_a_copy=copy,
                copy_number=copy_number(path) if copy else 0,
                questions_defined=defined,
            )

        merits = {path: merit(path) for path in files if path.name not in self.given}
        best = max(merits.values(), default=())
        rivals = [path for path in merits if merits[path] == best]
        if not any(best):
            return None
        if len({files[path] for path in rivals}) > 1:
            raise Refused(f"Either {rivals[0]} or {rivals[1]} could be {name}. Remove one.")
        return rivals[0]

    def _notes_on_choice(self, name: str, chosen: PurePosixPath, files: Files) -> list[str]:
        same = {files[chosen].strip(), self.stubs[name].strip()}
        notes = [
            f"{path} was not graded, since {chosen} was."
            for path, text in files.items()
            if uncopied(path.name).lower() == name.lower() and text.strip() not in same
        ][:MAX_PASSED_OVER]
        if chosen.name != name:
            notes.append(f"{chosen} was graded as {self.package}/{name}.")
        return notes

    def _notes_on_given(self, files: Files, folders: set[PurePosixPath]) -> list[str]:
        return [
            f"{path.name} is given code, so its original was used."
            for path, text in files.items()
            if path.name in self.given and path.parent in folders
            if text.strip() not in ("", self.given[path.name].strip())
        ]

    def _helpers(
        self, submission: Submission, files: Files, folders: set[PurePosixPath]
    ) -> dict[str, SourceFile]:
        """The student's own modules that their files import, from beside them or the kit's top."""
        # Of the copies of one file the last stands: the exact name, or else the latest copy.
        paths = sorted(files, key=lambda p: (p.name == uncopied(p.name), copy_number(p), p))
        originals = {path.with_name(uncopied(path.name)): files[path] for path in paths}
        nearest = sorted(folders, key=lambda folder: (folder.name != self.package, folder))
        nearest += [folder.parent for folder in nearest]
        answers = submission.sources
        return helper_sources(self.package, answers, self.given_modules, originals, nearest)


def _python_files(files: Files) -> Files:
    return {
        path: text.replace("\r\n", "\n").replace("\r", "\n")
        for path, text in files.items()
        if path.suffix.lower() == ".py"
    }
