"""Works out which of a submission's files is which module."""

import functools
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from autograder.course.assignment import Assignment
from autograder.course.package import given_sources, student_sources, worker_sources
from autograder.portable.helpers import helper_sources
from autograder.portable.source import defined_names
from autograder.portable.student_code import SourceFile, package_sources

from .bounded import bounded
from .files import UNREAD, Files, Refused, of_kind
from .kinds import FileKind, kind_of, original_name
from .names import copy_number
from .notebooks.submitted import NotebookReader

MAX_PASSED_OVER = 3  # notes, for one file

_UNGRADED = (FileKind.TEXT, FileKind.OTHER)
_DEFINES = re.compile(r"\b(?:def|class)[ \t]+(\w+)")


class _Merit(NamedTuple):
    """The evidence that a file is one of the kit's. The earlier fields count for more."""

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
    # These three are by question. `blank` is filled in only where `unread` has files.
    absent: dict[str, str] = field(default_factory=dict)  # its file, if that was not handed in
    unread: dict[str, list[PurePosixPath]] = field(default_factory=dict)  # may hold its answer
    blank: list[str] = field(default_factory=list)  # what was graded has only a stub for it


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
        self.kit_names = _kit_names(assignment)
        self.notebooks = NotebookReader(assignment)
        # A wrong yes is safe: it only causes a rerun when the set of questions changes.
        self._imports_package = re.compile(
            rf"from (\.+|{self.package}) ?import|import( .{{0,200}},)? {self.package}\b"
            r"|import_module|__import__|sys\.modules"
        )

    def match(self, handed_in: Files) -> Submission:
        """Match files to modules.

        Notebooks must be parsed, so they get limits on time and memory.
        """
        if of_kind(handed_in, FileKind.NOTEBOOK):
            return bounded(functools.partial(self._match, handed_in))
        return self._match(handed_in)

    def _match(self, handed_in: Files) -> Submission:
        notebook = self.notebooks.choose(handed_in)
        files = _python_files((notebook.written_files() if notebook else {}) | handed_in)
        submission = Submission()
        if not files and not notebook:
            submission.notes.append("No Python file was handed in.")
        folders, in_notebook = set(), []
        graded: dict[str, PurePosixPath | None] = dict.fromkeys(self.questions)
        for name in self.questions:
            path = self._choose(name, files)
            text = files[path] if path else ""
            if notebook and self.notebooks.outdoes(notebook, name, path, text):
                in_notebook.append(name)
                graded[name] = notebook.path
            elif path:
                folders.add(path.parent)
                graded[name] = path
                self._add(submission, name, text)
                submission.notes += self._notes_on_choice(name, path, files)
            else:
                self._add(submission, name, self.stubs[name])
                submission.absent |= dict.fromkeys(self.questions[name], name)
                submission.notes += [f"{name} was not handed in."] if files or notebook else []
        submission.notes += self._notes_on_given(files, folders)
        if notebook:
            submission.sources |= self.notebooks.sources(notebook, in_notebook)
            submission.notes += notebook.notes
            folders |= {notebook.path.parent, notebook.path.parent / self.package}
        submission.sources |= self._helpers(submission, files, folders)
        self._find_unread(submission, handed_in | files, graded)
        code = " ".join(" ".join(file.text for file in submission.sources.values()).split())
        if self._imports_package.search(code):
            submission.exports = self.given["__init__.py"]
        return submission

    def _add(self, submission: Submission, name: str, text: str) -> None:
        submission.sources |= package_sources(self.package, {name: text})

    def _choose(self, name: str, files: Files) -> PurePosixPath | None:
        """Find the file that holds the work for `name`, even if it was renamed."""

        def merit(path: PurePosixPath) -> _Merit:
            defined = len(set(self.questions[name]) & set(defined_names(files[path])))
            exact = path.name.lower() == name.lower()
            copy = bool(defined) and original_name(path.name).lower() == name.lower()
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

    def _find_unread(
        self, submission: Submission, files: Files, graded: dict[str, PurePosixPath | None]
    ) -> None:
        """Note, for each question, the files that could answer it and were not graded for it."""
        has_code = any(graded.values())
        loaded = {file.text for file in submission.sources.values()}

        @functools.cache
        def may_answer(path: PurePosixPath) -> Collection[str]:
            text, kind = files[path], kind_of(path.name)
            if text == UNREAD or kind is FileKind.TEXT:
                if path.name in self.kit_names or not text.strip():
                    return ()
                could = text == UNREAD or not has_code or _DEFINES.search(text)
                return self.notebooks.files if could else ()
            if kind is FileKind.NOTEBOOK:
                return self.notebooks.answered_in_notebook(text)
            if kind is FileKind.SHEET:
                return _DEFINES.findall(text)
            if text in self.stubs.values():
                return ()
            return bounded(functools.partial(self.notebooks.answered, text))

        for name, questions in self.questions.items():
            chosen = graded[name]
            others = [p for p in sorted(files) if p != chosen and _may_hold(files[p], p, questions)]
            for question in questions:
                if paths := [path for path in others if question in may_answer(path)]:
                    submission.unread[question] = paths
                    is_imported = {files[path] for path in paths} <= loaded
                    if not (is_imported or (chosen and question in may_answer(chosen))):
                        submission.blank.append(question)

    def _notes_on_choice(self, name: str, chosen: PurePosixPath, files: Files) -> list[str]:
        same = {files[chosen].strip(), self.stubs[name].strip()}
        notes = [
            f"{path} was not graded, since {chosen} was."
            for path, text in files.items()
            if original_name(path.name).lower() == name.lower() and text.strip() not in same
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
        """Find the student's own modules that their files import, nearby or at the kit's top."""
        # Among copies of a file, the one with the exact name wins, or else the latest copy.
        paths = sorted(files, key=lambda p: (p.name == original_name(p.name), copy_number(p), p))
        originals = {path.with_name(original_name(path.name)): files[path] for path in paths}
        nearest = sorted(folders, key=lambda folder: (folder.name != self.package, folder))
        nearest += [folder.parent for folder in nearest]
        answers = submission.sources
        return helper_sources(self.package, answers, self.given_modules, originals, nearest)


def _may_hold(text: str, path: PurePosixPath, questions: list[str]) -> bool:
    """Test quickly whether a file might hold an answer, so that most need no close reading."""
    if text == UNREAD or kind_of(path.name) is not FileKind.PYTHON:
        return True
    return not set(questions).isdisjoint(_DEFINES.findall(text))


def _kit_names(assignment: Assignment) -> set[str]:
    """Return the names of the given files and of the handout's files, such as its pictures."""
    beside = [p for each in assignment.lineage for at in ("*", "*/*") for p in each.folder.glob(at)]
    own = {path.name for path in beside if path.parent.name not in ("samples", "hidden")}
    return {name for name in {*own, *assignment.given_files} if kind_of(name) in _UNGRADED}


def _python_files(files: Files) -> Files:
    return {
        path: text.replace("\r\n", "\n").replace("\r", "\n")
        for path, text in of_kind(files, FileKind.PYTHON).items()
    }
